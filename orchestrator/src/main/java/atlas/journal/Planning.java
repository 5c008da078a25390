package atlas.journal;

import atlas.git.Snapshot;
import atlas.journal.Event.Amending;
import atlas.journal.Event.Routed;
import atlas.openspec.TaskKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How far a run has come with its plan. */
public final class Planning {
    private Event.@Nullable Named named;
    private boolean created;
    private int drafts;
    private String trouble = "";
    private @Nullable Amending amending;
    private @Nullable Snapshot beforeRepair;
    private boolean rootCommitted;
    private int approvedDrafts;
    private @Nullable Routed approvedRouting;
    private @Nullable Routed routing;
    private @Nullable Terms terms;
    private boolean approved;
    private boolean committed;
    private final List<String> wishes = new ArrayList<>();
    private int approvedWishes;

    /** Whether this run started the change, rather than finding it planned. */
    public boolean own() {
        return named != null;
    }

    public boolean small() {
        return named != null && named.small();
    }

    /** Whether this run made the OpenSpec root, whose config then belongs in the plan's first commit. */
    public boolean newRoot() {
        return named != null && named.newRoot() && !rootCommitted;
    }

    public boolean created() {
        return created;
    }

    public int drafts() {
        return drafts;
    }

    /** Why the last draft is unfinished, or empty. */
    public String trouble() {
        return trouble;
    }

    public Optional<Amending> amending() {
        return Optional.ofNullable(amending);
    }

    /** What the user has asked of the plan in their own words, which outranks the ticket. */
    public List<String> wishes() {
        return wishes;
    }

    /** How many drafts there had been at the latest approval. */
    public int approvedDrafts() {
        return approvedDrafts;
    }

    /** The files as they were before a repair that is not committed yet. */
    public Optional<Snapshot> beforeRepair() {
        return Optional.ofNullable(beforeRepair);
    }

    public Optional<List<Route>> routes() {
        return Optional.ofNullable(routing).map(Routed::routes);
    }

    public List<List<TaskKey>> groups() {
        return routing == null ? List.of() : routing.groups();
    }

    /** The tasks that triage has left to a person. */
    List<TaskKey> forAPerson() {
        return routes().orElse(List.of()).stream()
                .filter(route -> route.kind() == Route.Kind.PERSON)
                .map(Route::task)
                .toList();
    }

    /** The terms of the latest approval, also while an amended plan waits for the next. */
    public Optional<Terms> terms() {
        return Optional.ofNullable(terms);
    }

    public boolean approved() {
        return approved;
    }

    /** Whether an approved plan has been redrafted, and waits for approval again. */
    public boolean amended() {
        return terms != null && !approved;
    }

    public boolean committed() {
        return committed;
    }

    void apply(Event event) {
        if (event instanceof Event.Named name) {
            named = name;
        } else if (event instanceof Event.Created) {
            created = true;
        } else if (event instanceof Event.Answered answered
                && answered.effect() instanceof Amending wish
                && answered.answer().choice().needsText()) {
            wishes.add(wish.note());
        } else if (event instanceof Amending intent) {
            amending = intent;
        } else if (event instanceof Event.Repairing repairing) {
            beforeRepair = repairing.before();
        } else if (event instanceof Event.AmendmentDeclined) {
            approved = true;
            approvedDrafts = drafts;
            routing = approvedRouting;
            wishes.subList(approvedWishes, wishes.size()).clear();
            trouble = "";
            beforeRepair = null;
        } else if (event instanceof Event.Drafted drafted) {
            drafts++;
            trouble = drafted.trouble();
            amending = null;
            routing = null;
            approved = false;
        } else if (event instanceof Routed routed) {
            routing = routed;
        } else if (event instanceof Event.Reopened && routing != null) {
            routing = new Routed(
                    routing.routes().stream()
                            .filter(route -> route.kind() != Route.Kind.PERSON)
                            .toList(),
                    routing.groups());
        } else if (event instanceof Event.PlanApproved approval) {
            terms = approval.terms();
            approvedDrafts = drafts;
            approvedRouting = routing;
            approvedWishes = wishes.size();
            approved = true;
            committed = false;
        } else if (event instanceof Event.Committed commit && commit.purpose() == Event.Purpose.PLAN) {
            committed = true;
            rootCommitted = true;
            beforeRepair = null;
        }
    }
}
