package atlas.engine.pending;

import atlas.decisions.Finding;
import atlas.decisions.Question;
import atlas.front.Item;
import atlas.journal.Event;
import atlas.journal.Journal;
import atlas.journal.Run;
import atlas.journal.Runs;
import atlas.journal.WorkspaceLock;
import atlas.openspec.OpenSpec;
import atlas.openspec.Standing;
import atlas.openspec.Task;
import atlas.platform.Problem;
import atlas.project.Workspace;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where each open change stands. Finding out writes nothing, so it is safe beside a run.
 *
 * @param running the command that holds the workspace
 */
public record Status(String root, @Nullable String running, List<Change> changes) {
    public static final String ELSEWHERE = "on_its_branch";

    /**
     * One open change.
     *
     * @param state OpenSpec's ready, blocked or all_done; unreadable where it fails; or {@link #ELSEWHERE}
     * @param task the one in flight
     * @param jobs the tasks that jobs have, whose work is not in the user's tree yet
     * @param forYou the open tasks that no agent will take
     * @param steps those of them that wait for nothing but a person's own work
     * @param next the commands that carry on
     */
    public record Change(
            String name,
            String state,
            int total,
            int complete,
            @Nullable String task,
            List<String> jobs,
            @Nullable String waiting,
            List<String> forYou,
            List<Item<Question>> questions,
            List<Item<Finding>> findings,
            List<Item<Item.ManualStep>> steps,
            List<String> next) {}

    public static Status of(Workspace workspace, Consumer<String> notices) {
        OpenSpec openSpec = workspace.openSpec(notices);
        List<String> names = openSpec.changes();
        // First, so that the journals are read while OpenSpec starts.
        Function<String, Standing> standings = openSpec.standings();
        List<Journal> journals = new Runs(workspace.runsFolder(), () -> {}).unfinished(run -> true);
        List<Elsewhere> elsewhere = Elsewhere.among(journals, workspace, openSpec.changesFolder());
        List<Change> open = Elsewhere.here(names, elsewhere)
                .map(name -> read(name, Item.naming(name, names), workspace, openSpec, standings, journals))
                .toList();
        return new Status(
                workspace.root().toString(),
                WorkspaceLock.holder(workspace.runsFolder()).orElse(null),
                Stream.concat(open.stream(), elsewhere.stream().map(Elsewhere::status))
                        .toList());
    }

    private static Change read(
            String name,
            String naming,
            Workspace workspace,
            OpenSpec openSpec,
            Function<String, Standing> standings,
            List<Journal> journals) {
        Optional<Run> started = journals.stream()
                .map(Journal::run)
                .filter(each -> each.change().equals(name))
                .findFirst();
        Run run = started.orElseGet(Run::new);
        Standing standing;
        Pending pending;
        try {
            standing = standings.apply(name);
            pending = new Pending(workspace, openSpec.changesFolder().resolve(name), run, standing::tasks);
        } catch (Problem problem) {
            return new Change(
                    name,
                    "unreadable",
                    0,
                    0,
                    null,
                    List.of(),
                    problem.what() + " " + problem.why(),
                    List.of(),
                    List.of(),
                    List.of(),
                    List.of(),
                    List.of(problem.next()));
        }
        List<Task> tasks = standing.tasks().all();
        return new Change(
                name,
                standing.state().name().toLowerCase(Locale.ROOT),
                tasks.size(),
                (int) tasks.stream().filter(Task::done).count(),
                run.attempt().map(attempt -> attempt.title()).orElse(null),
                run.jobs().values().stream().map(Event.Began::title).toList(),
                run.waiting().map(Event.Stopped::title).orElse(null),
                pending.waiting().stream()
                        .map(waiting -> waiting.task().title() + ": " + waiting.why())
                        .toList(),
                pending.questions().stream()
                        .map(each -> Item.of(each).with(naming))
                        .toList(),
                pending.findings().stream()
                        .map(each -> Item.of(each).with(naming))
                        .toList(),
                pending.steps().stream().map(each -> Item.of(each).with(naming)).toList(),
                run.waiting()
                        .map(stop -> stop.choices().stream()
                                .map(choice -> "atlas " + choice.command() + naming)
                                .distinct()
                                .toList())
                        .orElse(List.of((started.isPresent() ? "atlas resume " : "atlas run ") + name)));
    }
}
