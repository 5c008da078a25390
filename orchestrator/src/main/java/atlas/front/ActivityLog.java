package atlas.front;

import atlas.agents.Agent;
import atlas.front.Activity.AtWork;
import atlas.front.Activity.Checking;
import atlas.journal.Answer;
import atlas.journal.Journal;
import atlas.journal.WorkspaceLock;
import atlas.platform.Disk;
import atlas.platform.Json;
import atlas.platform.Problem;
import atlas.platform.Text;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Stands before a front, and keeps the {@link Activity} that its progress adds up to where other fronts see it. */
public final class ActivityLog implements Front, AutoCloseable {
    private static final int NOTICES = 20;

    /** Quicker than the eye needs, and off the run's own thread. */
    private static final long DELAY_MILLIS = 150;

    private record Stored(long process, Activity activity) {}

    private final Front front;
    private final Journal journal;
    private final Activity earlier;
    private final Timer timer = new Timer(true);
    private final List<AtWork> agents = new ArrayList<>();
    private final List<Checking> checks = new ArrayList<>();
    private final List<String> notices = new ArrayList<>();
    private @Nullable String task;
    private @Nullable String finished;
    private @Nullable Failure problem;
    private boolean live = true;
    private boolean due;
    private boolean accepted;
    private boolean refused;

    public ActivityLog(Front front, Journal journal) {
        this.front = front;
        this.journal = journal;
        earlier = read(runs()).live(false);
        write();
    }

    /** A killed process leaves one that says it is live. */
    public static Activity read(Path runs) {
        try {
            Stored stored = Json.read(Text.read(file(runs)), Stored.class);
            return stored.activity.live(
                    stored.activity.live() && WorkspaceLock.process(runs).equals(Optional.of(stored.process)));
        } catch (UncheckedIOException none) {
            return Activity.NONE;
        }
    }

    @Override
    public void show(Progress progress) {
        note(progress);
        front.show(progress);
    }

    @Override
    public boolean attended() {
        return front.attended();
    }

    @Override
    public Optional<Answer> answer(Stop stop, BooleanSupplier answeredElsewhere) {
        return front.answer(stop, answeredElsewhere);
    }

    @Override
    public void underWay(String run) {
        synchronized (this) {
            accepted = true;
        }
        front.underWay(run);
    }

    /** What fails before the run is under way, such as a mistyped answer, is the command's problem alone. */
    public synchronized void failed(RuntimeException failure) {
        refused = !accepted;
        problem = failure instanceof CancellationException ? null : Failure.of(Problem.of(failure));
    }

    @Override
    public synchronized void close() {
        timer.cancel();
        live = false;
        write();
    }

    private synchronized void note(Progress progress) {
        if (progress instanceof Progress.InJob job) {
            add(job.job(), job.title(), job.progress());
        } else {
            add(null, task, progress);
        }
        if (live && !due) {
            due = true;
            timer.schedule(
                    new TimerTask() {
                        @Override
                        public void run() {
                            writeIfLive();
                        }
                    },
                    DELAY_MILLIS);
        }
    }

    private void add(@Nullable Integer job, @Nullable String title, Progress progress) {
        if (progress instanceof Progress.Notice notice) {
            notices.add(job == null ? notice.text() : title + ": " + notice.text());
            notices.subList(0, Math.max(0, notices.size() - NOTICES)).clear();
        } else if (progress instanceof Progress.TaskStarted started && job == null) {
            task = started.title();
        } else if (progress instanceof Progress.AgentStarted started) {
            start(job, title, started.agent(), started.model(), started.work());
        } else if (progress instanceof Progress.Assigned assigned) {
            start(job, title, assigned.agent(), "the host's model", assigned.work());
        } else if (progress instanceof Progress.Asking asking) {
            update(job, asking.agent(), agent -> agent.asking(asking));
        } else if (progress instanceof Progress.ToolStarted tool) {
            update(job, tool.agent(), agent -> agent.using(tool));
        } else if (progress instanceof Progress.AgentFinished end) {
            update(job, end.agent(), agent -> agent.ended(end));
        } else if (progress instanceof Progress.CheckStarted check) {
            checks.removeIf(each -> each.passed() != null);
            checks.add(new Checking(job, check.command(), check.baseline(), null, null));
        } else if (progress instanceof Progress.CheckFinished end) {
            checks.replaceAll(each -> each.passed() == null && Objects.equals(each.job(), job)
                    ? new Checking(job, each.command(), each.baseline(), end.passed(), end.summary())
                    : each);
        } else if (progress instanceof Progress.Stopped && job == null) {
            // Such as one whose command waits for permission.
            agents.removeIf(agent -> agent.job() == null && agent.outcome() == null);
        } else if (progress instanceof Progress.Committed) {
            task = null;
            agents.removeIf(agent -> agent.outcome() != null);
        } else if (progress instanceof Progress.Finished end) {
            finished = end.message();
        }
    }

    private void start(@Nullable Integer job, @Nullable String title, Agent agent, String model, String work) {
        Predicate<AtWork> here = each -> Objects.equals(each.job(), job);
        agents.removeIf(each -> each.outcome() == null
                ? here.test(each) && each.agent() == agent && each.work().equals(work)
                : here.test(each) || !each.failed());
        agents.add(new AtWork(agent, job, title, model, work, null, null, 0, null, null, false));
    }

    private void update(@Nullable Integer job, Agent agent, UnaryOperator<AtWork> change) {
        agents.stream()
                .filter(each -> Objects.equals(each.job(), job) && each.agent() == agent && each.outcome() == null)
                .findFirst()
                .ifPresent(each -> agents.set(agents.indexOf(each), change.apply(each)));
    }

    private synchronized void writeIfLive() {
        if (live) {
            write();
        }
    }

    private synchronized void write() {
        due = false;
        var activity = new Activity(
                journal.id(),
                journal.run().change().isEmpty() ? null : journal.run().change(),
                live,
                journal.run().spending().dollars(),
                agents,
                checks,
                notices,
                finished,
                problem);
        try {
            // A folder that the user has deleted must not come back without the file that has git ignore it.
            if (Files.isDirectory(journal.folder())) {
                Disk.write(
                        file(runs()),
                        Json.write(new Stored(ProcessHandle.current().pid(), refused ? earlier : activity)));
            }
        } catch (UncheckedIOException ignored) {
            // It is only for show. The journal says so if the disk is full.
        }
    }

    private Path runs() {
        return journal.folder().resolveSibling("");
    }

    private static Path file(Path runs) {
        return runs.resolve("activity.json");
    }
}
