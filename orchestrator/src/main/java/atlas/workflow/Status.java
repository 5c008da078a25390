package atlas.workflow;

import atlas.decisions.Finding;
import atlas.decisions.Question;
import atlas.journal.Event;
import atlas.journal.Journal;
import atlas.journal.Run;
import atlas.journal.Runs;
import atlas.journal.WorkspaceLock;
import atlas.openspec.Apply;
import atlas.openspec.OpenSpec;
import atlas.openspec.Task;
import atlas.platform.Overlap;
import atlas.platform.Problem;
import atlas.project.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where each open change stands. Finding out writes nothing, so it is safe beside a run.
 *
 * @param running the command that holds the workspace
 */
public record Status(String root, @Nullable String running, List<Change> changes) {
    /** Each is a Node process. */
    private static final int AT_ONCE = 4;

    /**
     * One open change.
     *
     * @param state OpenSpec's ready, blocked or all_done; unreadable where it fails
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
        Supplier<List<Journal>> journals =
                Overlap.start(() -> new Runs(workspace.runsFolder(), () -> {}).unfinished(run -> true));
        List<String> names = openSpec.changes();
        var changes = new ArrayList<Change>();
        for (int from = 0; from < names.size(); from += AT_ONCE) {
            changes.addAll(Overlap.map(
                    names.subList(from, Math.min(names.size(), from + AT_ONCE)),
                    name -> read(name, Item.naming(name, names), workspace, openSpec, journals)));
        }
        return new Status(
                workspace.root().toString(),
                WorkspaceLock.holder(workspace.runsFolder()).orElse(null),
                changes);
    }

    private static Change read(
            String name, String naming, Workspace workspace, OpenSpec openSpec, Supplier<List<Journal>> journals) {
        Apply apply;
        try {
            apply = openSpec.apply(name);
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
        Optional<Run> started = journals.get().stream()
                .map(Journal::run)
                .filter(each -> each.change().equals(name))
                .findFirst();
        Run run = started.orElseGet(Run::new);
        var pending = new Pending(workspace, openSpec.changesFolder().resolve(name), run, apply::tasks);
        List<Task> tasks = apply.tasks().all();
        return new Change(
                name,
                apply.state().name().toLowerCase(Locale.ROOT),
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
