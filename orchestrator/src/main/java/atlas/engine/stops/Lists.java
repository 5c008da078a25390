package atlas.engine.stops;

import atlas.decisions.Finding;
import atlas.platform.Text;
import java.util.List;

/** Lists for a stop, kept to what a person will read. */
final class Lists {
    private static final int ADVICE = 30;

    private Lists() {}

    static String shortened(List<String> lines, int most, String noun) {
        return lines.size() <= most
                ? String.join("\n", lines)
                : String.join("\n", lines.subList(0, most)) + "\n… and "
                        + Text.count(lines.size() - most, "more " + noun);
    }

    /** Findings of reviews that are over. Empty if there are none. */
    static String advice(String heading, List<Finding> findings) {
        List<String> lines = findings.stream()
                .map(finding -> "- " + Text.line(finding.withoutId(), 300)
                        + (finding.fix().isEmpty() ? "" : "\n  Fix: " + Text.line(finding.fix(), 300)))
                .distinct()
                .toList();
        return lines.isEmpty() ? "" : heading + ":\n" + shortened(lines, ADVICE, "finding");
    }
}
