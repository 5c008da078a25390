package atlas.decisions;

import java.nio.file.Path;
import java.util.List;

/**
 * What shows that a scenario is met, by the review of the whole change.
 *
 * @param proof the code and tests that the reviewer pointed to; empty where it gave none
 */
public record Evidence(String scenario, String proof) {
    public static final String FILE = "atlas-evidence.md";

    private static final String PREFACE = """
            # Evidence

            Where each scenario is met, as the reviewing model found it. Each review of the whole change rewrites
            the "Evidence:" lines.
            """;
    private static final String SCENARIO = "Scenario: ";

    /** From a change's folder, open or archived. Empty until the whole change has been reviewed. */
    public static List<Evidence> in(Path folder) {
        return Sheet.read(folder.resolve(FILE), PREFACE).cards().stream()
                .filter(card -> card.heading().startsWith(SCENARIO))
                .map(card -> new Evidence(card.heading().substring(SCENARIO.length()), card.get("Evidence")))
                .toList();
    }

    /** Replaces the earlier review's evidence. Other items that people have added stay. */
    public static void write(Path folder, List<Evidence> evidence) {
        Sheet sheet = Sheet.read(folder.resolve(FILE), PREFACE);
        sheet.cards().forEach(card -> card.remove("Evidence"));
        for (Evidence each : evidence) {
            String heading = Question.oneLine(SCENARIO + each.scenario());
            sheet.cards().stream()
                    .filter(card -> card.heading().equals(heading)
                            && card.all("Evidence").isEmpty())
                    .findFirst()
                    .orElseGet(() -> sheet.append(heading))
                    .add("Evidence", each.proof());
        }
        sheet.cards().removeIf(card -> card.heading().startsWith(SCENARIO) && card.isBare());
        sheet.write(folder.resolve(FILE));
    }
}
