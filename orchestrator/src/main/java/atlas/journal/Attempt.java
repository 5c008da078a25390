package atlas.journal;

import atlas.agents.Agent;
import atlas.decisions.Decisions;
import atlas.git.Snapshot;
import atlas.git.Work;
import atlas.journal.Event.Began;
import atlas.journal.Event.Box;
import atlas.journal.Event.CommitApproved;
import atlas.journal.Event.Implemented;
import atlas.journal.Event.Leaving;
import atlas.journal.Event.Requested;
import atlas.journal.Event.Revising;
import atlas.journal.Event.Touching;
import atlas.openspec.TaskKey;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** One go at a task, from its snapshot to its commit. */
public final class Attempt {
    /** Repeated rejections often mean an unclear task, which only a person can put right. */
    public static final int ROUNDS = 3;

    private final int number;
    private final Began began;
    private final Scrutiny scrutiny = new Scrutiny();
    private final Set<String> entangled = new TreeSet<>();
    private final Set<String> ignored = new TreeSet<>();
    private final List<String> wishes = new ArrayList<>();
    private final Map<String, Boolean> permits = new HashMap<>();
    private final List<Event> course = new ArrayList<>();
    private final List<Box> boxes = new ArrayList<>();
    private final Set<String> summaries = new LinkedHashSet<>();
    private String message = "";
    private TaskKey task;
    private String title;
    private Work work;
    private int round = 1;
    private int lastRound = ROUNDS;
    private String feedback = "";
    private boolean rewritten;
    private boolean recalling;
    private List<String> displaced = List.of();
    private Deferrals.@Nullable Parked earlier;
    private @Nullable String refusal;
    private @Nullable Touching touching;
    private @Nullable Requested request;
    private @Nullable Implemented implemented;
    private @Nullable CommitApproved approval;
    private @Nullable Leaving leaving;

    Attempt(int number, Began began) {
        this.number = number;
        this.began = began;
        this.task = began.task();
        this.title = began.title();
        this.work = began.work();
    }

    public int number() {
        return number;
    }

    public TaskKey task() {
        return task;
    }

    public String title() {
        return title;
    }

    public Agent implementer() {
        return began.implementer();
    }

    public boolean meantToFail() {
        return began.meantToFail();
    }

    /** Where HEAD stood at the start. */
    public Snapshot startCommit() {
        return began.commit();
    }

    public Work work() {
        return work;
    }

    public Scrutiny scrutiny() {
        return scrutiny;
    }

    public int round() {
        return round;
    }

    public boolean hasRoundsLeft() {
        return round < lastRound;
    }

    /** Why the checks, the reviewer or a hook sent the work back. */
    public String feedback() {
        return feedback;
    }

    /** What stands against this round's work; empty when nothing does. */
    public String objection(Decisions decisions) {
        if (implemented != null && implemented.outcome() == Event.Outcome.BLOCKED) {
            return "The round ended unfinished: " + implemented.summary();
        }
        if (refusal != null) {
            return "A git hook refused the commit:\n" + refusal;
        }
        return scrutiny.checks()
                .objection()
                .map(checked -> checked.inWords() + "\n" + checked.run().excerpt())
                .or(() -> scrutiny.reviewed()
                        .map(reviewed -> reviewed.review(task.words()).given(decisions))
                        .filter(review -> !review.passes())
                        .map(review -> "The review:\n" + review.inWords()))
                .orElse("");
    }

    /** What the user has asked for at this task's stops. */
    public List<String> wishes() {
        return wishes;
    }

    /** Files in which someone else's edits have become part of the task's changes. */
    public Set<String> entangled() {
        return entangled;
    }

    /** Files that the implementer wrote and git ignores. */
    public Set<String> ignored() {
        return ignored;
    }

    public Optional<Touching> touching() {
        return Optional.ofNullable(touching);
    }

    public Optional<Requested> request() {
        return Optional.ofNullable(request);
    }

    public Optional<Boolean> permit(String call) {
        return Optional.ofNullable(permits.get(call));
    }

    /** Empty while this round's implementer is at work. */
    public Optional<Implemented> implemented() {
        return Optional.ofNullable(implemented);
    }

    /** What the implementer has said of the whole task: a later round speaks only of what it put right. */
    public String summary() {
        return String.join(" Then: ", summaries);
    }

    /** The latest commit message that the implementer has proposed, or empty. */
    public String message() {
        return message;
    }

    /** The boxes that Atlas has ticked for this attempt. */
    public List<Box> boxes() {
        return boxes;
    }

    public Optional<CommitApproved> approval() {
        return Optional.ofNullable(approval);
    }

    /** Whether a hook has had its one rewrite of this round. */
    public boolean rewritten() {
        return rewritten;
    }

    /** What a hook said when it refused the commit. */
    public Optional<String> refusal() {
        return Optional.ofNullable(refusal);
    }

    /** What the agents have said and asked, which holds in any place. Checks do not. */
    public List<Event> course() {
        return course;
    }

    public Optional<Leaving> leaving() {
        return Optional.ofNullable(leaving);
    }

    /** The attempt that stopped to ask, which this one goes on from. */
    public Optional<Deferrals.Parked> earlier() {
        return Optional.ofNullable(earlier);
    }

    /** Whether that attempt's work has yet to be put back in the files. */
    public boolean recalling() {
        return recalling;
    }

    /** The files in which other work has taken the place of some of that attempt's. */
    public List<String> displaced() {
        return displaced;
    }

    void recall(Deferrals.Parked parked, List<String> clashes) {
        earlier = parked;
        displaced = clashes;
        wishes.addAll(parked.wishes());
        recalling = true;
    }

    void apply(Event event) {
        scrutiny.apply(event);
        if (event instanceof Implemented
                || event instanceof Event.Reviewed
                || event instanceof Revising
                || event instanceof Requested) {
            course.add(event);
        }
        if (event instanceof Touching intent) {
            touching = intent;
        } else if (event instanceof Event.Worked worked) {
            work = worked.work();
            entangled.addAll(worked.entangled());
            touching = null;
        } else if (event instanceof Event.Adopting) {
            recalling = true;
        } else if (event instanceof Event.Recalled) {
            recalling = false;
        } else if (event instanceof Event.WroteIgnored wrote) {
            ignored.add(wrote.path());
        } else if (event instanceof Requested requested) {
            request = requested;
        } else if (event instanceof Event.Permitted permitted) {
            permits.put(permitted.call(), permitted.allowed());
            request = null;
        } else if (event instanceof Implemented result) {
            implemented = result;
            message = result.message().isBlank() ? message : result.message();
            if (result.outcome() == Event.Outcome.DONE && !result.summary().isBlank()) {
                summaries.add(result.summary());
            }
        } else if (event instanceof Revising revising) {
            revise(revising);
        } else if (event instanceof Event.Reworded reworded) {
            boxes.replaceAll(box -> box.task().equals(task) ? new Box(reworded.task(), box.marker()) : box);
            task = reworded.task();
            title = reworded.title();
        } else if (event instanceof Event.HookRewrote rewrote) {
            work = rewrote.work();
            approval =
                    new CommitApproved(work.digest(), approval().orElseThrow().message());
            rewritten = true;
        } else if (event instanceof Event.HookRefused refused) {
            refusal = refused.output();
        } else if (event instanceof Event.Resumed) {
            // The user may have put the hook right.
            refusal = null;
        } else if (event instanceof Event.Ticking ticking) {
            ticking.boxes().stream().filter(box -> !boxes.contains(box)).forEach(boxes::add);
        } else if (event instanceof Event.Unticked) {
            boxes.clear();
        } else if (event instanceof CommitApproved approved) {
            approval = approved;
        } else if (event instanceof Leaving intent) {
            leaving = intent;
        }
    }

    private void revise(Revising revising) {
        if (revising.byUser()) {
            lastRound = round + ROUNDS;
            if (!revising.wish().isEmpty()) {
                wishes.add(revising.wish());
            }
        }
        feedback = revising.feedback();
        round++;
        implemented = null;
        approval = null;
        refusal = null;
        rewritten = false;
        request = null;
    }
}
