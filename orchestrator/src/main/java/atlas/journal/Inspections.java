package atlas.journal;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The reviews outside the task loop, of the plan and of the work so far, and what the plan was written against. */
public final class Inspections {
    private final Map<String, Map<String, String>> specs = new HashMap<>();
    private Event.@Nullable ReviewAsked asked;
    private @Nullable Review ofPlan;
    private @Nullable Review ofEarlierDraft;
    private @Nullable Review ofApprovedPlan;
    private @Nullable Review ofWork;
    private @Nullable Review reported;
    private boolean planWatched;
    private boolean planDue;
    private boolean repairing;
    private int count;

    public Optional<Event.ReviewAsked> asked() {
        return Optional.ofNullable(asked);
    }

    /** Whether Prometheus has left a draft that Cerberus has yet to read. */
    public boolean planDue() {
        return planDue;
    }

    public Optional<Review> ofPlan() {
        return Optional.ofNullable(ofPlan);
    }

    /** The review that the next one of the plan follows, of this draft or of one since the last approval. */
    public Optional<Review> lastOfPlan() {
        return ofPlan().or(() -> Optional.ofNullable(ofEarlierDraft));
    }

    public Optional<Review> ofWork() {
        return Optional.ofNullable(ofWork);
    }

    /** The review that the user just asked for. The run rests on it, since they did not ask to build. */
    public Optional<Review> reported() {
        return Optional.ofNullable(reported);
    }

    public int count() {
        return count;
    }

    /** For each baseline spec, a digest of each requirement as the plan knew it. */
    public Map<String, Map<String, String>> specs() {
        return specs;
    }

    void apply(Event event, Planning planning) {
        if (event instanceof Event.ReviewAsked request) {
            asked = request;
        } else if (event instanceof Event.Inspected inspected) {
            take(inspected, planning);
        } else if (event instanceof Event.Amending amending) {
            repairing = amending.repair();
        } else if (event instanceof Event.Drafted drafted && !repairing) {
            planDue = drafted.trouble().isEmpty() && (planning.own() || planWatched);
            ofEarlierDraft = lastOfPlan().orElse(null);
            // An unfinished draft gets no review, so nothing shows that it has put a finding right.
            ofPlan = drafted.trouble().isEmpty() ? null : ofPlan;
        } else if (event instanceof Event.PlanApproved || event instanceof Event.AmendmentDeclined) {
            ofApprovedPlan = event instanceof Event.PlanApproved ? null : ofApprovedPlan;
            ofPlan = ofApprovedPlan;
            ofEarlierDraft = null;
            planDue = false;
        } else if (event instanceof Event.AddingTasks) {
            ofWork = null;
        } else if (event instanceof Event.SpecsSeen seen) {
            specs.putAll(seen.specs());
        } else if (event instanceof Event.Resumed || event instanceof Event.Answered) {
            reported = null;
        }
    }

    private void take(Event.Inspected inspected, Planning planning) {
        reported = asked != null && asked.thenRest() ? inspected.review() : null;
        asked = null;
        count++;
        if (inspected.plan()) {
            ofPlan = inspected.review().after(ofPlan());
            ofApprovedPlan = planning.approved() ? ofPlan : ofApprovedPlan;
            planWatched = true;
            planDue = false;
        } else {
            ofWork = inspected.review().after(ofWork());
        }
    }
}
