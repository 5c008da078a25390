package atlas.workflow;

import static java.util.function.Predicate.not;

import atlas.journal.Attempt;
import atlas.journal.Event;
import atlas.journal.Run;
import atlas.openspec.Task;
import atlas.openspec.TaskList;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The part of the {@link Workflow} for {@code --jobs}. A job takes a task as far as its review, in a private
 * worktree. Its work is then adopted as the task in flight, so tasks still land one at a time, by the same steps.
 */
public record JobRules(Run run, Facts facts) {
    /** For each job: how many finished ones may wait to land, and how far down the list a task is looked for. */
    private static final int BACKLOG = 2;

    private static final int REACH = 8;

    /** Another job to set going, if there is room and a task for it. */
    public Optional<Step> start() {
        int most = facts.jobsAtOnce();
        if (most < 2 || in(Facts.Job.RUNNING).count() >= most || facts.overBudget()) {
            return Optional.empty();
        }
        return in(Facts.Job.RESTING)
                .<Step>map(Step.StartJob::new)
                .findFirst()
                .or(() -> independent().map(Step.Fork::new));
    }

    /** With no task in flight: the job whose turn it is to land, or else a wait for one. */
    Optional<Step> gather() {
        if (run.jobs().isEmpty()) {
            return Optional.empty();
        }
        boolean anyRunning = in(Facts.Job.RUNNING).findAny().isPresent();
        // One that cannot go on as a job, as under a host, --jobs 1 or a spent budget, goes on in the user's tree.
        return Optional.of(
                Stream.concat(in(Facts.Job.OVER), in(Facts.Job.RESTING).filter(job -> !anyRunning))
                        .<Step>map(Step.Adopt::new)
                        .findFirst()
                        .orElse(Step.Act.AWAIT));
    }

    private Stream<Integer> in(Facts.Job state) {
        return run.jobs().keySet().stream().filter(job -> facts.job(job) == state);
    }

    private Optional<Task> independent() {
        int most = facts.jobsAtOnce();
        if (run.jobs().size() >= most * BACKLOG) {
            return Optional.empty();
        }
        TaskList tasks = facts.tasks();
        var agenda = new Agenda(tasks, run, facts.decisions());
        List<Task> busy = Stream.concat(
                        run.attempt().map(Attempt::task).stream(),
                        run.jobs().values().stream().map(Event.Began::task))
                .flatMap(key -> tasks.current(key, run.knownTasks()).stream())
                .toList();
        var independence = new Independence(run.planning().groups());
        var ahead = new ArrayList<>(busy);
        var free = new ArrayList<Task>();
        for (Task task : agenda.ready().stream()
                .filter(not(busy::contains))
                .limit((long) most * REACH)
                .toList()) {
            // A test that fails on purpose changes what every other task's checks are held to.
            if (agenda.meantToFail(task) || busy.stream().anyMatch(agenda::meantToFail)) {
                break;
            }
            if (isFresh(task, agenda)
                    && ahead.stream()
                            .allMatch(other -> other.line() < task.line()
                                    ? independence.holds(other, task)
                                    : independence.holds(task, other))) {
                free.add(task);
            }
            ahead.add(task);
        }
        // A task that nothing can run beside needs no worktree.
        return busy.isEmpty() && free.size() < 2
                ? Optional.empty()
                : free.stream().findFirst();
    }

    /** One that a person has had a say in goes on in their own tree. */
    private boolean isFresh(Task task, Agenda agenda) {
        return run.deferrals().reopenedWith(task.key()).isEmpty()
                && agenda.parked(task).isEmpty();
    }
}
