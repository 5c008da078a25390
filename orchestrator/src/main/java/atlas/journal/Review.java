package atlas.journal;

import atlas.decisions.Decisions;
import atlas.decisions.Finding;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What Cerberus said of a plan, a task or a change. */
public record Review(Event.Verdict verdict, String summary, List<Finding> findings) {
    /** A rejection always has a blocking finding: where it names none, its summary is one. */
    public static Review of(String on, Event.Verdict verdict, String summary, List<Finding> findings) {
        boolean unnamed =
                verdict == Event.Verdict.NEEDS_REVISION && findings.stream().noneMatch(Finding::blocking);
        return unnamed
                ? new Review(
                        verdict,
                        "",
                        Stream.concat(Stream.of(new Finding(on, true, "", summary, "")), findings.stream())
                                .toList())
                : new Review(verdict, summary, findings);
    }

    /** Less what the user has waived, and then less the summary too, which may speak of that. */
    public Review given(Decisions decisions) {
        List<Finding> open = decisions.unwaived(findings);
        return open.equals(findings) ? this : new Review(verdict, "", open);
    }

    /** No verdict clears nothing, so the findings of the review before it stand. */
    Review after(Optional<Review> earlier) {
        return earlier.filter(before -> verdict == Event.Verdict.NONE)
                .map(before -> new Review(verdict, summary, before.findings))
                .orElse(this);
    }

    public boolean blocks() {
        return findings.stream().anyMatch(Finding::blocking);
    }

    /** A rejection passes only once nothing of it blocks, which takes a person's waivers. */
    public boolean passes() {
        return verdict != Event.Verdict.NONE && !blocks();
    }

    public String heading() {
        return "Cerberus: " + verdict
                + (verdict == Event.Verdict.NEEDS_REVISION && passes() ? ", but you waived what blocks" : "");
    }

    public String inWords() {
        return (summary + "\n" + Finding.listed(findings)).strip();
    }
}
