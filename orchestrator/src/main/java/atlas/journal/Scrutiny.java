package atlas.journal;

import atlas.checks.TestChanges;
import atlas.decisions.Finding;
import atlas.journal.Event.Reviewed;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The checks and reviews of one piece of work: a task, or the whole change. */
public final class Scrutiny {
    private final Checking checks = new Checking();
    private final List<Finding> earlierAdvice = new ArrayList<>();
    private @Nullable Reviewed reviewed;
    private @Nullable Reviewed lastVerdict;

    private boolean reviewOverruled;

    private int reviewsInARow;
    private int reviews;

    public Checking checks() {
        return checks;
    }

    /** The latest review, unless the work has been sent back since. */
    public Optional<Reviewed> reviewed() {
        return Optional.ofNullable(reviewed);
    }

    /** The latest review that came to a verdict, which the next one starts from. */
    public Optional<Reviewed> lastVerdict() {
        return Optional.ofNullable(lastVerdict);
    }

    /** The advisory findings of reviews that sent the work back, which no later review has repeated. */
    public List<Finding> earlierAdvice() {
        return earlierAdvice;
    }

    /** Those, and the last review's own. */
    List<Finding> advice() {
        return Stream.concat(earlierAdvice.stream(), lastVerdict().stream().flatMap(Scrutiny::advisory))
                .toList();
    }

    private static Stream<Finding> advisory(Reviewed review) {
        return review.found().stream().filter(finding -> !finding.blocking());
    }

    /** What a reader of this diff should look into: weakened tests, and whatever the checks noticed. */
    public List<String> concerns(String diff) {
        var concerns = new ArrayList<>(TestChanges.in(diff).concerns());
        checks.all().forEach(last -> concerns.addAll(last.judgement().concerns()));
        return concerns;
    }

    public boolean reviewOverruled() {
        return reviewOverruled;
    }

    /** How often it has been reviewed since an implementer or a person last had a turn. */
    public int reviewsInARow() {
        return reviewsInARow;
    }

    public int reviews() {
        return reviews;
    }

    void apply(Event event) {
        checks.apply(event);
        if (event instanceof Reviewed latest) {
            reviewed = latest;
            if (latest.verdict() != Event.Verdict.NONE) {
                supersede(latest);
            }
            reviewOverruled = false;
            reviews++;
            reviewsInARow++;
        } else if (event instanceof Event.HookRewrote rewrote && reviewed != null) {
            reviewed = reviewed.about(rewrote.work());
        } else if (event instanceof Event.Overruled overruled) {

            reviewOverruled |= !overruled.checks();

        } else if (event instanceof Event.Revising
                || event instanceof Event.Retrying
                || (event instanceof Event.Committed commit && commit.purpose() == Event.Purpose.TASK)) {
            reviewed = null;
        }
        if (isATurn(event)) {
            reviewsInARow = 0;
        }
    }

    private void supersede(Reviewed latest) {
        lastVerdict()
                .filter(last -> last.verdict() == Event.Verdict.NEEDS_REVISION)
                .ifPresent(last -> advisory(last).forEach(earlierAdvice::add));
        earlierAdvice.removeIf(earlier -> latest.found().stream().anyMatch(now -> now.repeats(earlier)));
        lastVerdict = latest;
    }

    static boolean isATurn(Event event) {
        return event instanceof Event.Resumed
                || event instanceof Event.Revising
                || event instanceof Event.Answered
                || event instanceof Event.Committed;
    }
}
