package atlas.board;

import atlas.board.Overview.Phase;
import atlas.decisions.Finding;
import atlas.decisions.Question;
import atlas.engine.pending.Elsewhere;
import atlas.engine.pending.Pending;
import atlas.engine.pending.WaitingStop;
import atlas.front.Failure;
import atlas.front.Item;
import atlas.journal.Attempt;
import atlas.journal.Event;
import atlas.journal.Journal;
import atlas.journal.Run;
import atlas.openspec.Task;
import atlas.openspec.TaskKey;
import atlas.openspec.TaskList;
import atlas.platform.Problem;
import atlas.project.Workspace;
import atlas.workflow.Agenda;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One change on the {@link Board}: all that its files and its journal say. It holds until one of them changes. */
final class Card {
    private final Path folder;
    private final String title;
    private final Optional<Journal> journal;
    private final Run run;
    private final Optional<WaitingStop> stop;
    private final Map<TaskKey, ChangeView.Mark> marks = new HashMap<>();
    private TaskList tasks = TaskList.read(List.of());
    private List<Item<Question>> questions = List.of();
    private List<Item<Finding>> findings = List.of();
    private List<Item<Item.ManualStep>> steps = List.of();
    private Optional<Phase> settled = Optional.empty();
    private @Nullable Failure unreadable;

    private Card(Path folder, String title, Optional<Journal> journal) {
        this.folder = folder;
        this.title = title;
        this.journal = journal;
        this.run = journal.map(Journal::run).orElseGet(Run::new);
        this.stop = journal.flatMap(WaitingStop::of);
    }

    static Card open(Workspace workspace, Path folder, Optional<Journal> journal, Supplier<TaskList> read) {
        var card = new Card(folder, folder.getFileName().toString(), journal);
        try {
            TaskList tasks = read.get();
            var pending = new Pending(workspace, folder, card.run, () -> tasks);
            card.tasks = tasks;
            card.questions = pending.questions().stream().map(Item::of).toList();
            card.findings = pending.findings().stream().map(Item::of).toList();
            card.steps = pending.steps().stream().map(Item::of).toList();
            card.mark(pending.waiting());
        } catch (Problem problem) {
            card.unreadable = Failure.of(problem);
        }
        return card;
    }

    static Card archived(Path folder, String title, Optional<Journal> journal, Supplier<TaskList> read) {
        var card = new Card(folder, title, journal);
        try {
            card.tasks = read.get();
        } catch (Problem tooLarge) {
            card.unreadable = Failure.of(tooLarge);
        }
        card.tasks.all().stream()
                .filter(task -> !task.done())
                .forEach(task -> card.mark(task.key(), ChangeView.State.SKIPPED, "It was archived open."));
        // Its run may have the archive still to commit.
        card.settled = Optional.of(Phase.ARCHIVED).filter(phase -> journal.isEmpty());
        return card;
    }

    static Card elsewhere(Elsewhere there, Journal journal) {
        var card = new Card(there.folder(), there.change(), Optional.of(journal));
        card.tasks = there.tasks();
        card.questions = there.questions(false);
        card.settled = Optional.of(Phase.ELSEWHERE);
        return card;
    }

    TaskList tasks() {
        return tasks;
    }

    Optional<WaitingStop> stop() {
        return stop;
    }

    /** A task in flight is ticked before its commit, and is not done until that. */
    ChangeView.Mark markOf(Task task) {
        return marks.getOrDefault(
                task.key(),
                new ChangeView.Mark(task.done() ? ChangeView.State.DONE : ChangeView.State.OPEN, null, null));
    }

    /** {@code asks} is false while a stop's answer is on its way into the journal. */
    Overview.Summary summary(boolean live, boolean here, boolean asks, @Nullable Failure failure) {
        Optional<WaitingStop> waiting = stop.filter(each -> asks && settled.isEmpty());
        return new Overview.Summary(
                folder.getFileName().toString(),
                title,
                settled.orElseGet(() -> waiting.isPresent() ? Phase.WAITING : phase(live, failure != null)),
                tasks.all().size(),
                count(ChangeView.State.DONE),
                count(ChangeView.State.SKIPPED),
                journal.map(Journal::id).orElse(null),
                here,
                run.attempt().map(Attempt::title).orElse(null),
                run.jobs().values().stream().map(Event.Began::title).toList(),
                waiting.map(each -> new Overview.Waiting(each.id(), each.kind(), each.title()))
                        .orElse(null),
                failure == null ? unreadable : failure,
                questions,
                findings,
                steps);
    }

    private Phase phase(boolean live, boolean failed) {
        if (live) {
            return run.planning().approved() ? Phase.RUNNING : Phase.PLANNING;
        }
        if (failed || unreadable != null) {
            return failed ? Phase.FAILED : Phase.UNREADABLE;
        }
        return journal.isEmpty() ? Phase.IDLE : run.hosting().hosted() ? Phase.HOSTED : Phase.PAUSED;
    }

    private int count(ChangeView.State state) {
        return (int) tasks.all().stream()
                .filter(task -> markOf(task).state() == state)
                .count();
    }

    private void mark(List<Agenda.Waiting> waiting) {
        for (Agenda.Waiting each : waiting) {
            boolean skipped = run.deferrals().aside().stream()
                    .anyMatch(
                            aside -> aside.task().equals(each.task().key()) && aside.reason() == Event.Reason.SKIPPED);
            mark(
                    each.task().key(),
                    skipped
                            ? ChangeView.State.SKIPPED
                            : each.manual() ? ChangeView.State.FOR_PERSON : ChangeView.State.HELD,
                    each.why());
        }
        run.jobs().values().forEach(job -> now(job.task()).ifPresent(key -> mark(key, ChangeView.State.IN_JOB, null)));
        run.attempt()
                .ifPresent(attempt -> now(attempt.task())
                        .ifPresent(key -> marks.put(
                                key, new ChangeView.Mark(ChangeView.State.IN_FLIGHT, null, attempt.round()))));
    }

    private Optional<TaskKey> now(TaskKey key) {
        return tasks.current(key, run.knownTasks()).map(Task::key);
    }

    private void mark(TaskKey task, ChangeView.State state, @Nullable String why) {
        marks.put(task, new ChangeView.Mark(state, why, null));
    }
}
