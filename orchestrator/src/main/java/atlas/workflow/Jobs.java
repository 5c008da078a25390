package atlas.workflow;

import atlas.journal.Attempt;
import atlas.journal.Event;
import atlas.journal.Journal;
import atlas.openspec.Apply;
import atlas.platform.Overlap;
import atlas.platform.Text;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/**
 * Runs the jobs, each on a thread and a journal of its own, so a kill costs a job no more than it does the run.
 * Only the engine's thread calls this.
 */
final class Jobs {
    private final Site site;
    private final Optional<ModelCrew> crew;
    private final Worktrees worktrees;
    private final Map<Integer, Journal> journals = new HashMap<>();
    private final Map<Integer, Supplier<Boolean>> running = new HashMap<>();
    private final Set<Integer> ended = ConcurrentHashMap.newKeySet();
    private final Semaphore news = new Semaphore(0);
    private volatile boolean halted;

    Jobs(Site site, Crew crew) {
        this.site = site;
        this.crew = crew instanceof ModelCrew own ? Optional.of(own) : Optional.empty();
        this.worktrees = new Worktrees(site);
    }

    /** A host does one assignment at a time, in the user's tree. */
    int atOnce() {
        return crew.isEmpty() ? 0 : site.run.settings().jobsAtOnce();
    }

    Facts.Job state(int job) {
        if (running.containsKey(job)) {
            return Facts.Job.RUNNING;
        }
        return journal(job).run().ending().isPresent() ? Facts.Job.OVER : Facts.Job.RESTING;
    }

    /** Empty if it never got as far as starting. */
    Optional<Attempt> attempt(int job) {
        return journal(job).run().attempt();
    }

    boolean anyRunning() {
        return !running.isEmpty();
    }

    void start(int job) {
        Event.Began began = Objects.requireNonNull(site.run.jobs().get(job));
        Journal journal = journal(job);
        if (journal.run().attempt().isEmpty()) {
            journal.append(site.run.seedOf(began));
        }
        Apply apply = site.plan.apply();
        Supplier<Site> place =
                worktrees.take(job, journal, progress -> new Progress.InJob(job, began.title(), progress));
        running.put(job, Overlap.start(() -> {
            try {
                Site there = place.get();
                there.plan.startFrom(apply);
                return new Engine(there, false, new JobCrew(crew.orElseThrow(), there, () -> halted))
                        .driveJob(() -> halted);
            } finally {
                ended.add(job);
                news.release();
            }
        }));
    }

    /** Notes the jobs that have ended, and throws what one of them threw. */
    void collect() {
        for (int job : List.copyOf(ended)) {
            ended.remove(job);
            if (Objects.requireNonNull(running.remove(job)).get()) {
                worktrees.free(job);
            }
        }
    }

    /** Returns when a job may have ended. */
    void await() {
        if (ended.isEmpty()) {
            news.acquireUninterruptibly();
        }
        collect();
    }

    /** Waits for a person, and runs {@code more} whenever a job has ended in the meantime. */
    <T> T during(Supplier<T> waiting, Runnable more) {
        if (running.isEmpty()) {
            return waiting.get();
        }
        var over = new AtomicBoolean();
        Supplier<T> answer = Overlap.start(() -> {
            try {
                return waiting.get();
            } finally {
                over.set(true);
                news.release();
            }
        });
        while (!over.get()) {
            await();
            more.run();
        }
        return answer.get();
    }

    /** Its work is in the run's own journal by now. */
    void forget(int job) {
        worktrees.free(job);
        Sweeper.remove(journal(job).folder());
        journals.remove(job);
    }

    /** Lets each job finish the request or command that it is in, which would otherwise be paid for twice. */
    void halt() {
        halted = true;
        if (running.size() > ended.size()) {
            site.notice("Waiting for %s to pause. Ctrl-C loses nothing.".formatted(Text.count(running.size(), "job")));
        }
        while (!running.isEmpty()) {
            try {
                await();
            } catch (RuntimeException | Error alsoFailed) {
                continue;
            }
        }
        worktrees.tidy();
    }

    private Journal journal(int job) {
        return journals.computeIfAbsent(job, site.journal::ofJob);
    }
}
