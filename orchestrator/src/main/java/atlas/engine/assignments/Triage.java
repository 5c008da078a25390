package atlas.engine.assignments;

import atlas.agents.Agent;
import atlas.agents.loop.Brief;
import atlas.agents.loop.Ending;
import atlas.briefs.PlanBriefs;
import atlas.dossier.Dossier;
import atlas.engine.crew.Crew;
import atlas.engine.crew.ModelCrew;
import atlas.engine.site.Changes;
import atlas.engine.site.Site;
import atlas.journal.Event;
import atlas.journal.Route;
import atlas.openspec.OpenSpec;
import atlas.openspec.Task;
import atlas.openspec.TaskKey;
import atlas.platform.Text;
import atlas.project.Ticket;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Names a ticket and routes a plan's tasks. Whatever the model leaves unsaid is derived. */
public record Triage(Site site, Crew crew) {
    private static final int LONGEST_NAME = 60;

    public void name() {
        // Planning reads code before there is a plan stop to show where it goes.
        if (crew instanceof ModelCrew) {
            site.notice("Models:\n" + crew.models().indent(2).stripTrailing());
        }
        String typed = site.run.opened().ticket();
        Dossier dossier = Dossier.unnamed(site.workspace, typed);
        String fetched = dossier.entries().stream()
                .filter(entry -> entry.kind() == Dossier.Kind.TICKET)
                .map(entry -> Text.read(dossier.file(entry)))
                .collect(Collectors.joining("\n"));
        // A tracker's title says more than the key that was typed.
        String ticket = site.run.opened().source() == null ? typed : fetched;
        Ending ending = crew.carryOut(
                Agent.ATLAS,
                "name",
                "sizes the ticket",
                shelf -> new Crew.Kit(() -> PlanBriefs.name(typed, fetched), List.of(), Reports.name()));
        String wanted = Stream.of(
                        site.run.opened().wantedName(),
                        Reports.argument(ending, "name").asText(""))
                .filter(name -> OpenSpec.isValidName(name)
                        && (name.length() <= LONGEST_NAME
                                || name.equals(site.run.opened().wantedName())))
                .findFirst()
                .orElseGet(new Ticket.Words(ticket)::slug);
        var taken = new ArrayList<>(new Changes(site.openSpec).names());
        taken.addAll(site.branching().names());
        String name = wanted;
        for (int number = 2; taken.contains(name); number++) {
            name = wanted + "-" + number;
        }
        boolean small = Reports.argument(ending, "size")
                .asText(ticket.length() < 300 ? "small" : "large")
                .equals("small");
        Dossier.local(site.workspace, name).delete();
        site.record(new Event.Named(name, small, !Files.exists(site.workspace.openSpecFolder())));
    }

    public void route() {
        List<Task> open =
                site.plan.tasks().all().stream().filter(task -> !task.done()).toList();
        // The answer counts tasks by position, so it holds only for this very list.
        boolean grouped = site.run.settings().jobsAtOnce() > 1;
        Brief brief = PlanBriefs.route(open, grouped);
        String id = "route-" + Text.digest(brief.rest());
        Ending ending = crew.carryOut(
                Agent.ATLAS,
                id,
                "routes the tasks",
                shelf -> new Crew.Kit(() -> brief, List.of(), Reports.routes(grouped))
                        .meanwhile(site.plan::rehearseAhead));

        Map<TaskKey, Route> routes = new LinkedHashMap<>();
        if (Reports.argument(ending, "gui").isArray()) {
            open.forEach(task -> routes.put(task.key(), new Route(task.key(), Route.Kind.BACKEND, null, "")));
        }
        for (Route.Kind kind : List.of(Route.Kind.GUI, Route.Kind.FAILING_TEST)) {
            keys(Reports.argument(ending, kind.name().toLowerCase(Locale.ROOT)).valueStream(), open)
                    .forEach(key -> routes.put(key, new Route(key, kind, null, "")));
        }
        for (JsonNode person : Reports.argument(ending, "person")) {
            List<TaskKey> holds =
                    person.path("holds").isArray() ? keys(person.path("holds").valueStream(), open) : null;
            keys(Stream.of(person.path("task")), open)
                    .forEach(key -> routes.put(
                            key,
                            new Route(
                                    key,
                                    Route.Kind.PERSON,
                                    holds,
                                    person.path("do").asText(""))));
        }
        site.record(new Event.Routed(
                List.copyOf(routes.values()),
                Reports.argument(ending, "groups")
                        .valueStream()
                        .map(group -> keys(group.valueStream(), open))
                        .toList()));
    }

    private static List<TaskKey> keys(Stream<JsonNode> numbers, List<Task> open) {
        return numbers.map(JsonNode::asInt)
                .filter(number -> number >= 1 && number <= open.size())
                .map(number -> open.get(number - 1).key())
                .toList();
    }
}
