package atlas.web;

import atlas.board.Board;
import atlas.logbook.Filter;
import atlas.logbook.Logbook;
import atlas.logbook.ModelRun;
import atlas.logbook.Steering;
import atlas.logbook.Totals;
import atlas.platform.Problem;
import atlas.project.Workspace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/** Model runs, their totals, and notes to agents. */
final class LogbookRoutes {
    /** About a megabyte, and all of a change of several hundred tasks. */
    private static final int MOST_RUNS = 2_000;

    /** {@code totals} covers every run that fits, also those beyond {@code runs}. */
    private record Overview(List<ModelRun> runs, Totals totals, Choices choices, List<String> unreadable) {}

    /** What there is to filter by. */
    private record Choices(List<String> changes, List<String> agents, List<String> models) {}

    record NewNote(String text, String change, String to) {
        NewNote {
            text = Objects.requireNonNullElse(text, "");
            change = Objects.requireNonNullElse(change, "");
            to = Objects.requireNonNullElse(to, "");
        }
    }

    private LogbookRoutes() {}

    static void addTo(Routes routes, Workspace workspace, Board board) {
        var logbook = new Logbook(workspace.runsFolder(), board::formerChanges);
        var steering = new Steering(workspace, logbook);
        routes.get("/api/model-runs", call -> overview(logbook, call));
        routes.get("/api/model-runs/{id}", call -> detail(logbook, call.path("id")));
        routes.get("/api/notes", call -> Map.of("notes", steering.deliveries()));
        routes.get("/api/notes/audiences", call -> Map.of("audiences", steering.audiences("")));
        routes.post("/api/notes", call -> {
            NewNote note = call.body(NewNote.class);
            return Map.of("receipts", steering.send(note.text(), note.change(), note.to()));
        });
    }

    private static Overview overview(Logbook logbook, Call call) {
        Function<String, String> given = name -> call.query(name).orElse("");
        Filter filter =
                Filter.of(given.apply("change"), given.apply("agent"), given.apply("model"), given.apply("task"));
        Logbook.Listing all = logbook.list(Filter.ALL);
        var runs = new ArrayList<>(all.runs().stream().filter(filter::fits).toList());
        Totals totals = Totals.of(runs);
        Collections.reverse(runs);
        return new Overview(
                runs.subList(0, Math.min(MOST_RUNS, runs.size())),
                totals,
                new Choices(
                        distinct(all.runs().stream().map(ModelRun::change)),
                        distinct(all.runs().stream().map(run -> run.agent().name())),
                        distinct(all.runs().stream().flatMap(run -> run.spentByModel().keySet().stream()))),
                all.unreadable());
    }

    private static Logbook.Detail detail(Logbook logbook, String id) {
        try {
            return logbook.show(id);
        } catch (Problem problem) {
            throw problem.kind() == Problem.Kind.USAGE ? new Refusal(404, problem) : problem;
        }
    }

    private static List<String> distinct(Stream<String> names) {
        return names.filter(name -> !name.isEmpty()).distinct().sorted().toList();
    }
}
