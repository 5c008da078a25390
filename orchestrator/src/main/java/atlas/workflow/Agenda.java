package atlas.workflow;

import atlas.agents.Agent;
import atlas.decisions.Decisions;
import atlas.journal.Deferrals;
import atlas.journal.Event;
import atlas.journal.Route;
import atlas.journal.Run;
import atlas.openspec.Task;
import atlas.openspec.TaskKey;
import atlas.openspec.TaskList;
import atlas.project.NamedFiles;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The open tasks, sorted into those for an agent, those that wait, and those that the archive ticks. */
public final class Agenda {
    private static final Pattern GUI_FILE = Pattern.compile(
            "\\.(?:[jt]sx|vue|svelte|astro|s?css|less|html?|a?xaml|fxml|storyboard|razor|cshtml|erb|hbs|qml)$");
    private static final Pattern FAILING_TEST = Pattern.compile(
            "^\\W*RED\\b|[(\\[]RED[)\\]]|(?i:^(?:write|add|create)\\b.{0,30}\\bfailing (?:\\w+ )?tests?\\b)");

    /** An open task that no agent will take, with what it waits for. A {@code manual} one waits for nothing else. */
    public record Waiting(Task task, String why, boolean manual) {}

    private final Map<TaskKey, Route> routes = new HashMap<>();
    private final Map<TaskKey, Deferrals.Parked> parked = new HashMap<>();
    private final List<Task> ready = new ArrayList<>();
    private final List<Waiting> waiting = new ArrayList<>();
    private final List<Task> withArchive = new ArrayList<>();

    public Agenda(TaskList tasks, Run run, Decisions decisions) {

        run.planning().routes().orElse(List.of()).forEach(route -> routes.put(route.task(), route));
        Map<TaskKey, Deferrals.Aside> aside = new HashMap<>();
        run.deferrals().aside().forEach(each -> aside.put(each.task(), each));
        for (Deferrals.Parked earlier : run.deferrals().parked()) {
            tasks.current(earlier.task(), run.knownTasks()).ifPresent(now -> parked.putIfAbsent(now.key(), earlier));
        }
        Map<TaskKey, Task> held = new HashMap<>();
        Map<String, Task> heldHeadings = new HashMap<>();

        for (Task task : tasks.all()) {
            if (task.done()) {
                continue;
            }
            Deferrals.Aside left = aside.get(task.key());
            Route route = routes.get(task.key());
            Task holder = held.getOrDefault(task.key(), heldHeadings.get(section(task)));
            if (ticksWithArchive(task, tasks)) {
                withArchive.add(task);
                continue;
            }
            if (tasks.children(task).stream().anyMatch(child -> !child.done())) {
                // A parent ticks with its last child.
                continue;
            }
            // A question names its task by the words that it had then.
            Optional<String> question = questionHolding(task, tasks, decisions)
                    .or(() -> parked(task)
                            .flatMap(earlier -> decisions.holding(earlier.task().words())));
            if (question.isPresent()) {
                waiting.add(new Waiting(task, "It waits for your answer to %s.".formatted(question.get()), false));
            } else if (left != null && left.reason() == Event.Reason.SKIPPED) {
                waiting.add(new Waiting(task, ("You skipped it. " + left.kept()).strip(), true));
            } else if (left != null || is(task, Route.Kind.PERSON)) {
                String why = left != null ? left.note() + " " + left.kept() : route == null ? "" : route.note();
                waiting.add(new Waiting(task, why.isBlank() ? "It needs a person." : why.strip(), true));
                if (route != null && route.holds() != null) {
                    route.holds().forEach(key -> held.put(key, task));
                } else {
                    heldHeadings.putIfAbsent(section(task), task);
                }
            } else if (holder != null) {
                waiting.add(new Waiting(task, "It waits for: " + holder.title(), false));
            } else {
                ready.add(task);
            }
        }
    }

    /** The open question that holds up a task or one of its parents. */
    public static Optional<String> questionHolding(Task task, TaskList tasks, Decisions decisions) {
        return Stream.iterate(Optional.of(task), Optional::isPresent, box -> box.flatMap(tasks::parent))
                .flatMap(box -> box.map(Task::words).flatMap(decisions::holding).stream())
                .findFirst();
    }

    /** The attempt that was set aside for a question, also where the user has reworded the task since. */
    public Optional<Deferrals.Parked> parked(Task task) {
        return Optional.ofNullable(parked.get(task.key()));
    }

    Optional<Task> next() {
        return ready.stream().findFirst();
    }

    List<Task> ready() {
        return ready;
    }

    public List<Waiting> waiting() {
        return waiting;
    }

    public List<Task> withArchive() {
        return withArchive;
    }

    /** By triage, or else by the files that the task names. */
    public Agent implementer(Task task) {
        List<String> files = NamedFiles.names(task.text() + "\n" + task.notes());
        long gui = files.stream().filter(GUI_FILE.asPredicate()).count();
        return is(task, Route.Kind.GUI) || (!is(task, Route.Kind.BACKEND) && gui > 0 && gui * 2 >= files.size())
                ? Agent.VITRUVIUS
                : Agent.SISYPHUS;
    }

    public boolean meantToFail(Task task) {
        // Triage may be a weak model, and its word here would let a red test be ticked.
        boolean plausible = ready.stream().anyMatch(later -> later.line() > task.line())
                && NamedFiles.names(task.text()).stream()
                        .filter(NamedFiles::isPath)
                        .allMatch(NamedFiles::isAboutCode);
        return (plausible && is(task, Route.Kind.FAILING_TEST))
                || FAILING_TEST.matcher(task.words()).find();
    }

    private static boolean ticksWithArchive(Task task, TaskList tasks) {
        List<Task> open =
                tasks.children(task).stream().filter(child -> !child.done()).toList();
        if (!open.isEmpty()) {
            return open.stream().allMatch(child -> ticksWithArchive(child, tasks));
        }
        // Such a task gets no review, so no model's word can make one.
        return task.asksToArchive();
    }

    private boolean is(Task task, Route.Kind kind) {
        Route route = routes.get(task.key());
        return route != null && route.kind() == kind;
    }

    private static String section(Task task) {
        return task.file() + "#" + task.heading();
    }
}
