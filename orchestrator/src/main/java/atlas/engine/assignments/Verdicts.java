package atlas.engine.assignments;

import atlas.agents.loop.Ending;
import atlas.agents.loop.Finish;
import atlas.decisions.Evidence;
import atlas.decisions.Finding;
import atlas.engine.crew.Crew;
import atlas.engine.pending.CitedLines;
import atlas.engine.site.Site;
import atlas.journal.Event;
import atlas.journal.Review;
import atlas.openspec.Sections;
import atlas.platform.Disk;
import atlas.platform.Text;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Reads what Cerberus ends with. Only the word APPROVED, through finish, is an approval.
 *
 * @param on what is under review, as {@link Finding#on} has it
 * @param changed the files of the diff, whose deleted ones may be cited too
 */
record Verdicts(Site site, String on, Supplier<List<String>> changed) {
    static Event.Verdict verdict(Ending ending) {
        return switch (Crew.outcome(ending)) {
            case "APPROVED" -> Event.Verdict.APPROVED;
            case "NEEDS_REVISION" -> Event.Verdict.NEEDS_REVISION;
            default -> Event.Verdict.NONE;
        };
    }

    boolean ofThePlan() {
        return on.equals(Finding.PLAN);
    }

    Review review(Ending ending) {
        return Review.of(on, verdict(ending), Crew.summary(ending), findings(ending));
    }

    List<Finding> findings(Ending ending) {
        return ending instanceof Ending.Finished finished ? findings(finished.finish()) : List.of();
    }

    /** Each scenario of the specs, also those that it gave nothing for. None if it gave nothing at all. */
    List<Evidence> evidence(Ending ending) {
        var given = new ArrayList<>(Reports.argument(ending, "evidence")
                .valueStream()
                .map(each ->
                        new Evidence(text(each, "scenario").replaceFirst("(?i)^Scenario: *", ""), text(each, "proof")))
                .filter(each -> !each.scenario().isEmpty())
                .toList());
        var evidence = new ArrayList<Evidence>();
        for (String scenario : given.isEmpty() ? List.<String>of() : scenarios()) {
            Optional<Evidence> found = given.stream()
                    .filter(each -> each.scenario().equalsIgnoreCase(scenario))
                    .findFirst();
            found.ifPresent(given::remove);
            evidence.add(new Evidence(scenario, found.map(Evidence::proof).orElse("")));
        }
        evidence.addAll(given);
        return evidence;
    }

    List<String> faults(Finish finish) {
        List<Finding> findings = findings(finish);
        boolean approved = finish.outcome().equals("APPROVED");
        boolean blocks = findings.stream().anyMatch(Finding::blocking);
        var faults = new ArrayList<String>();
        if (Reports.misplaces(finish.arguments().path("findings"), "reason", "fix")) {
            faults.add("Give each finding its `reason`.");
        }
        if (approved && blocks) {
            faults.add("APPROVED cannot have a blocking finding. Change one or the other.");
        }
        if (!approved && !blocks && finish.summary().isBlank()) {
            faults.add(Reports.UNEXPLAINED);
        }
        var cited = new ArrayList<>(findings.stream().map(Finding::place).toList());
        finish.arguments().path("evidence").forEach(each -> cited.add(text(each, "proof")));
        if (!cited.isEmpty()) {
            faults.addAll(
                    new CitedLines(site.workspace, site.plan.folder()).faults(String.join("\n", cited), changed.get()));
        }
        return faults;
    }

    private List<Finding> findings(Finish finish) {
        return finish.arguments()
                .path("findings")
                .valueStream()
                .filter(each -> !(text(each, "reason") + text(each, "fix")).isEmpty())
                .map(each -> new Finding(
                        on,
                        each.path("blocking").asBoolean(!finish.outcome().equals("APPROVED")),
                        text(each, "place"),
                        text(each, text(each, "reason").isEmpty() ? "fix" : "reason"),
                        text(each, "fix")))
                .toList();
    }

    private List<String> scenarios() {
        return Disk.filesUnder(site.plan.folder().resolve("specs")).stream()
                .filter(file -> file.endsWith("spec.md"))
                .flatMap(file -> Sections.scenarios(Text.read(file)).stream())
                .toList();
    }

    private static String text(JsonNode node, String name) {
        return node.path(name).asText("").strip();
    }
}
