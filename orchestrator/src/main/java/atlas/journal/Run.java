package atlas.journal;

import atlas.checks.Judgement;
import atlas.decisions.Entry;
import atlas.decisions.Finding;
import atlas.git.Position;
import atlas.git.Snapshot;
import atlas.git.Work;
import atlas.journal.Event.Box;
import atlas.journal.Event.Committing;
import atlas.journal.Event.Opened;
import atlas.journal.Event.Reason;
import atlas.journal.Event.Stopped;
import atlas.journal.Event.Undoing;
import atlas.openspec.TaskKey;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a journal's events add up to. It changes only by taking the next event. */
public final class Run {
    /**
     * A task that has been committed.
     *
     * @param work what its commit changed
     * @param own what it did to the files
     * @param advice what its reviews found that did not block
     */
    public record Landed(
            TaskKey task, String title, String summary, List<Box> boxes, Work work, Work own, List<Finding> advice) {}

    private static final int RECENT = 5;

    private final Planning planning = new Planning();
    private final Inspections inspections = new Inspections();
    private final Unkept unkept = new Unkept();
    private final Deferrals deferrals = new Deferrals();
    private final Baselines baselines = new Baselines();
    private final Closing closing = new Closing();
    private final Hosting hosting = new Hosting();
    private final Spending spending = new Spending();
    private final Scrutiny wholeChange = new Scrutiny();
    private final List<Landed> landed = new ArrayList<>();
    private final Set<String> touched = new HashSet<>();
    private final Set<String> knownTasks = new HashSet<>();
    private final Map<Integer, Event.Began> jobs = new LinkedHashMap<>();
    private final Map<Integer, List<Entry>> askedSince = new HashMap<>();
    private List<String> preceding = List.of();
    private Opened opened = new Opened("", "", "");
    private String change = "";
    private Settings settings = Settings.NONE;
    private int attempts;
    private int answers;
    private boolean justUndone;
    private @Nullable Position position;
    private @Nullable Attempt attempt;
    private @Nullable Stopped waiting;
    private @Nullable Answer lastAnswer;
    private @Nullable Committing committing;
    private @Nullable Snapshot firstTried;
    private @Nullable Undoing undoing;
    private @Nullable String ending;

    public Opened opened() {
        return opened;
    }

    /** Empty until triage has named it. */
    public String change() {
        return change;
    }

    public Settings settings() {
        return settings;
    }

    /** The approved terms, with what the command line has said since, for the repositories that are still there. */
    public Terms terms() {
        return planning.terms().orElseThrow().with(settings).within(position().orElseThrow());
    }

    /** Where HEAD was last seen; unknown until a plan is approved. */
    public Optional<Position> position() {
        return Optional.ofNullable(position);
    }

    public Planning planning() {
        return planning;
    }

    public Inspections inspections() {
        return inspections;
    }

    public Unkept unkept() {
        return unkept;
    }

    public Deferrals deferrals() {
        return deferrals;
    }

    /** The latest review of the task in flight, or else of the whole change, unless it has been sent back since. */
    public Optional<Review> review() {
        return scrutiny()
                .reviewed()
                .map(last -> last.review(
                        attempt == null ? Finding.CHANGE : attempt.task().words()));
    }

    public Baselines baselines() {
        return baselines;
    }

    public Closing closing() {
        return closing;
    }

    public Hosting hosting() {
        return hosting;
    }

    public Spending spending() {
        return spending;
    }

    public Optional<Attempt> attempt() {
        return Optional.ofNullable(attempt);
    }

    /** Of the task in flight, or else of the whole change. */
    public Scrutiny scrutiny() {
        return attempt == null ? wholeChange : attempt.scrutiny();
    }

    /** A check that failed, unless the user has accepted that. */
    public Optional<Event.Checked> failedCheck() {
        return scrutiny().checks().objection().filter(last -> last.judgement().kind() == Judgement.Kind.FAILED);
    }

    /** The checks that the task in flight must pass, or else the whole change. */
    public List<Check> checksDue() {
        var reached = new HashSet<>(attempt == null ? touched : attempt.work().repositories());
        scrutiny().checks().all().forEach(checked -> reached.add(checked.repository()));
        boolean anywhere = attempt == null || attempt.work().changesNothing();
        return terms().checks(
                        attempt == null,
                        suite -> (anywhere && suite.planned())
                                || reached.stream().anyMatch(new Check(suite.repository(), "")::covers));
    }

    public int attempts() {
        return attempts;
    }

    public List<Landed> landed() {
        return landed;
    }

    /** What the implementers of the latest tasks said. */
    public List<String> recent() {
        return landed.isEmpty()
                ? preceding
                : landed.subList(Math.max(0, landed.size() - RECENT), landed.size()).stream()
                        .map(Landed::summary)
                        .toList();
    }

    /** The jobs whose work has not been adopted, oldest first, by the number of their attempt. */
    public Map<Integer, Event.Began> jobs() {
        return jobs;
    }

    /** The questions that have been asked since a job began. */
    public List<Entry> askedSince(int job) {
        return askedSince.getOrDefault(job, List.of());
    }

    /** The start of a job's journal. */
    public Event seedOf(Event.Began job) {
        Stream<Event> run =
                Stream.of(new Opened("", change, ""), new Event.PlanApproved(terms()), new Event.Preceded(recent()));
        return new Event.Together(Stream.of(run, baselines.seeds(), Stream.<Event>of(job))
                .flatMap(events -> events)
                .toList());
    }

    /** The tasks that triage or an implementer has left to a person. */
    public List<TaskKey> forAPerson() {
        return Stream.concat(
                        planning.forAPerson().stream(),
                        deferrals.aside().stream()
                                .filter(each -> each.reason() == Reason.NEEDS_PERSON)
                                .map(Deferrals.Aside::task))
                .toList();
    }

    public Set<String> knownTasks() {
        return knownTasks;
    }

    public Optional<Stopped> waiting() {
        return Optional.ofNullable(waiting);
    }

    /** How many stops have been answered. */
    public int answers() {
        return answers;
    }

    public Optional<Answer> lastAnswer() {
        return Optional.ofNullable(lastAnswer);
    }

    public Optional<Committing> committing() {
        return Optional.ofNullable(committing);
    }

    /** Where HEAD stood at the first try of a commit that some of the repositories may still lack. */
    public Optional<Snapshot> firstTried() {
        return Optional.ofNullable(firstTried);
    }

    public Optional<Undoing> undoing() {
        return Optional.ofNullable(undoing);
    }

    /** After an undo the run rests, or it would do the same task again at once. */
    public boolean justUndone() {
        return justUndone;
    }

    public Optional<String> ending() {
        return Optional.ofNullable(ending);
    }

    public void apply(Event event) {
        if (event instanceof Event.Spent spent) {
            // It comes from any thread, so it touches nothing else.
            spending.add(spent);
            return;
        }
        if (event instanceof Event.Together together) {
            together.events().forEach(this::apply);
            return;
        }
        if (event instanceof Event.Reopened again) {
            // Before the routes forget which tasks were a person's.
            deferrals.reopen(planning.forAPerson(), again.note());
        }
        planning.apply(event);
        inspections.apply(event, planning);
        unkept.apply(event);
        baselines.apply(event, !landed.isEmpty());
        closing.apply(event);
        hosting.apply(event);
        if (attempt == null) {
            wholeChange.apply(event);
        } else {
            attempt.apply(event);
        }
        if (!(event instanceof Event.Resumed
                || event instanceof Event.Forked
                || event instanceof Event.Worked
                || event instanceof Event.Followed
                || event instanceof Event.Hosted)) {
            waiting = event instanceof Stopped stopped ? stopped : null;
        }

        applyToRun(event);
        applyToTasks(event);
        applyToCommits(event);
        if (event instanceof Event.Answered answered) {
            answers++;
            lastAnswer = answered.answer();
            apply(answered.effect());
        }
    }

    private void applyToRun(Event event) {
        if (event instanceof Opened first) {
            opened = first;
            change = first.change();
        } else if (event instanceof Event.Named named) {
            change = named.change();
        } else if (event instanceof Event.Resumed resumed) {
            settings = settings.overriddenBy(resumed.settings());
            justUndone = false;
        } else if (event instanceof Event.Ended ended) {
            ending = ended.how();
        }
    }

    private void applyToTasks(Event event) {
        if (event instanceof Event.Began began) {
            int number = Objects.requireNonNullElse(began.attempt(), attempts + 1);
            attempt = new Attempt(number, began);
            attempts = Math.max(attempts, number);
            jobs.remove(number);
            knownTasks.addAll(began.newTasks());
        } else if (event instanceof Event.Recalling recalling) {
            Objects.requireNonNull(attempt).recall(deferrals.recall(recalling.attempt()), recalling.displaced());
        } else if (event instanceof Event.Left left) {
            Attempt given = Objects.requireNonNull(attempt);
            deferrals.add(given, left.kept());
            justUndone = given.leaving().orElseThrow().reason() == Reason.UNDONE;
            firstTried = null;
            attempt = null;
        } else if (event instanceof Event.Forked forked) {
            jobs.put(++attempts, forked.began());
            knownTasks.addAll(forked.began().newTasks());
        } else if (event instanceof Event.Decided decided) {
            for (int job : jobs.keySet()) {
                decided.entries().stream()
                        .filter(Entry.Asked.class::isInstance)
                        .forEach(askedSince.computeIfAbsent(job, first -> new ArrayList<>())::add);
            }
        } else if (event instanceof Event.Preceded earlier) {
            preceding = earlier.summaries();
        } else if (event instanceof Event.Dropped dropped) {
            jobs.remove(dropped.attempt());
        }
    }

    private void applyToCommits(Event event) {
        if (event instanceof Event.PlanApproved approval && position == null) {
            position = approval.terms().start();
        } else if (event instanceof Event.Followed followed) {
            position = followed.position();
        } else if (event instanceof Undoing intent) {
            undoing = intent;
        } else if (event instanceof Committing intent) {
            committing = intent;
            firstTried = firstTried().orElse(intent.intent().parent());
        } else if (event instanceof Event.NotCommitted
                || event instanceof Event.HookRewrote
                || event instanceof Event.HookRefused) {
            committing = null;
        } else if (event instanceof Event.Committed commit) {
            committed(commit);
        }
    }

    private void committed(Event.Committed commit) {
        committing = null;
        firstTried = null;
        position = commit.position();
        switch (commit.purpose()) {
            case TASK -> {
                Attempt done = Objects.requireNonNull(attempt);
                landed.add(new Landed(
                        done.task(),
                        done.title(),
                        done.summary(),
                        done.boxes(),
                        commit.work(),
                        done.work(),
                        done.scrutiny().advice()));
                touched.addAll(done.work().repositories());
                done.scrutiny().checks().all().forEach(baselines::rollForward);
                wholeChange.apply(commit);
                attempt = null;
            }
            case UNDO -> {
                landed.remove(landed.size() - 1);
                undoing = null;
                justUndone = true;
            }
            case ARCHIVE -> ending = "%s is finished and archived.".formatted(change);
            case PLAN, PLAN_EDITS -> {}
        }
    }
}
