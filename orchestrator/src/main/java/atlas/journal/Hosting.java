package atlas.journal;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Whether a host does a run's assignments, and how far it is with the latest. */
public final class Hosting {
    private boolean hosted;
    private boolean out;
    private boolean edits;
    private int discarded;
    private String leased = "";
    private String lastSubmitted = "";
    private Event.@Nullable Submitted submitted;
    private String handedBack = "";
    private int handBacks;

    public boolean hosted() {
        return hosted;
    }

    /** Whether a host's agent may be at work right now. */
    public boolean out() {
        return out;
    }

    /** How many results in a row were about work that had changed by the time they came. */
    public int discarded() {
        return discarded;
    }

    /** Whether a host's implementer may be changing files right now. */
    public boolean edits() {
        return out && edits;
    }

    /** Whether this assignment is out, and has no result yet. */
    public boolean holds(String id) {
        return hosted && leased.equals(id) && submitted == null;
    }

    public boolean knows(String id) {
        return hosted && !id.isEmpty() && (leased.equals(id) || lastSubmitted.equals(id));
    }

    public Optional<String> result(String id) {
        return Optional.ofNullable(submitted)
                .filter(result -> result.id().equals(id))
                .map(Event.Submitted::result);
    }

    /** Whether a result came in that no assignment has taken. */
    public boolean resultUnused() {
        return submitted != null;
    }

    /** What was wrong with this assignment's last result, or empty. */
    public String handedBack(String id) {
        return leased.equals(id) ? handedBack : "";
    }

    public int handBacks() {
        return handBacks;
    }

    void apply(Event event) {
        if (event instanceof Event.Hosted change) {
            hosted = change.hosted();
        } else if (event instanceof Event.Leased lease) {
            if (!lease.id().equals(leased)) {
                discarded += submitted == null ? 0 : 1;
                close();
            }
            leased = lease.id();
            out = true;
            edits = lease.edits();
        } else if (event instanceof Event.Submitted result) {
            submitted = result;
            lastSubmitted = result.id();
            out = false;
        } else if (event instanceof Event.HandedBack back) {
            submitted = null;
            handedBack = back.problem();
            handBacks++;
        } else if (event instanceof Event.Answered) {
            // After a branch switch, what differs in the files is no agent's work.
            out = false;
        } else if (event instanceof Event.Resumed) {
            discarded = 0;
        } else if (event instanceof Event.Named
                || event instanceof Event.Drafted
                || event instanceof Event.Routed
                || event instanceof Event.Implemented
                || event instanceof Event.Reviewed
                || event instanceof Event.Inspected
                || event instanceof Event.Leaving
                || event instanceof Event.Released) {
            discarded = 0;
            close();
        }
    }

    private void close() {
        leased = "";
        out = false;
        submitted = null;
        handedBack = "";
        handBacks = 0;
    }
}
