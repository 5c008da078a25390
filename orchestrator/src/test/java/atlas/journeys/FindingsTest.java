package atlas.journeys;

import static atlas.agents.Agent.CERBERUS;
import static atlas.agents.Agent.PROMETHEUS;
import static atlas.agents.Agent.SISYPHUS;
import static atlas.testing.Project.CHANGE;
import static atlas.testing.Project.PLAN;
import static atlas.testing.Project.SPEC;
import static atlas.testing.Project.TASKS;
import static atlas.testing.Script.done;
import static atlas.testing.Script.edit;
import static atlas.testing.Script.finds;
import static atlas.testing.Script.rejects;
import static atlas.testing.Script.write;
import static org.assertj.core.api.Assertions.assertThat;

import atlas.agents.testing.Call;
import atlas.agents.testing.Reply;
import atlas.decisions.Decisions;
import atlas.decisions.Entry;
import atlas.decisions.Evidence;
import atlas.platform.Disk;
import atlas.testing.Journey;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FindingsTest extends Journey {
    private static final String BASELINE = "openspec/specs/greeting/spec.md";

    @Test
    void aBlockingFindingOnThePlanOutlastsYesUntilItIsFixedOrWaived() {
        project.started();
        model.next(CERBERUS, finds("NEEDS_REVISION", TASKS + ":3", "No task says goodbye."))
                .next(CERBERUS, rejects("Nothing is logged."))
                .next(CERBERUS, rejects("Nothing is logged."));

        project.run("Greet visitors, and say goodbye", "--yes")
                .waitsAt("Review the plan")
                .says("blocking, at " + TASKS + ":3: No task says goodbye.", "Fix: Put it right.");

        project.atlas("status").says("No task says goodbye.", "atlas waive F");
        model.next(PROMETHEUS, edit(TASKS, "1.1 Greet", "1.1 As in `README.md:9`, greet"), done())
                .next(PROMETHEUS, edit(TASKS, "README.md:9", "README.md:1"), done());
        project.atlas("fix").waitsAt("Review the plan").says("Nothing is logged.");
        assertThat(model.last(PROMETHEUS).text())
                .contains("No task says goodbye.", "read each relevant spec in full", "### Modified Capabilities")
                .doesNotContain("--store", "<!-- Existing capabilities", "Create new module structure");
        assertThat(model.last(CERBERUS).text()).containsSubsequence("Your last review's", "No task says goodbye.");
        assertThat(model.last(PROMETHEUS).results().toString()).contains("README.md:9 is cited");

        project.atlas("fixed").waitsAt("Review the plan").says("Nothing is logged.");
        assertThat(model.requestsOf(CERBERUS)).hasSize(3);
        assertThat(model.last(CERBERUS).text()).contains("Nothing is logged.").doesNotContain("No task says goodbye.");
        project.atlas("waive", "F0000", "No").exits(2).says("has no open finding F0000");
        assertThat(project.atlas("waive", "The proxy logs it")
                        .waitsAt("Review the plan")
                        .output())
                .doesNotContain("Nothing is logged.");
        project.atlas("approve").waitsAt("Commit");
        assertThat(project.git("show", "HEAD:" + PLAN + "/" + Decisions.FILE)).contains("Because: The proxy logs it");
    }

    @Test
    void aTaskIsTickedOnlyWhenEveryBlockingFindingIsWaivedAndTheyDoNotComeBack() {
        project.started().planned("1.1 Greet in `src/greet.txt`");
        var empty = Map.of("place", "src/greet.txt:1", "reason", "An empty name is not handled.", "fix", "Handle it.");
        var loud = Map.of("place", "src/greet.txt:1", "reason", "It is too loud.", "fix", "Hush.");
        model.always(
                CERBERUS,
                request -> Reply.calls(Call.of(
                        "finish",
                        Map.of(
                                "outcome",
                                "NEEDS_REVISION",
                                "summary",
                                "Two faults.",
                                "findings",
                                List.of(empty, loud),
                                "evidence",
                                List.of(Map.of("scenario", "a visitor arrives", "proof", "src/greet.txt:1"))))));
        String first = project.run(CHANGE, "--yes")
                .waitsAt("3 rounds did not settle")
                .output()
                .replaceFirst("(?s).*(F\\d{4})[^\\n]*An empty name.*", "$1");

        project.atlas("waive", "Fine").exits(2).says("Which finding");
        project.atlas("waive", first).exits(2).says("needs a reason");
        project.atlas("waive", first, "F0000 showed that names are never empty").waitsAt("3 rounds did not settle");
        assertThat(project.tasks()).singleElement().asString().contains("[ ]");
        project.atlas("fix").waitsAt("6 rounds did not settle");
        assertThat(model.last(SISYPHUS).text().split("Fix this", -1)[1])
                .contains("too loud")
                .doesNotContain("empty name");
        assertThat(model.last(CERBERUS).text()).contains("Waived because: F0000 showed that names are never empty");

        project.atlas("waive", "We like it loud").waitsAt("Commit 1.1").says("you waived");
        project.atlas("approve").waitsAt("Archive").says("A visitor arrives: src/greet.txt:1", "We like it loud");
        project.atlas("approve").finishes();

        Path archived = Disk.list(project.path("openspec/changes/archive")).get(0);
        assertThat(Decisions.in(archived).waivers())
                .extracting(Entry.Waiver::why)
                .containsExactly("F0000 showed that names are never empty", "We like it loud");
        assertThat(Evidence.in(archived)).containsExactly(new Evidence("A visitor arrives", "src/greet.txt:1"));
        assertThat(project.status()).isEmpty();
    }

    @Test
    void adviceOutlastsTheApprovalAndIsGatheredAtTheArchiveEvenUnderYes() {
        project.started().planned("1.1 Greet in `src/greet.txt`");
        var terse = Map.of("place", "src/greet.txt:1", "reason", "It is terse.", "blocking", false);
        model.next(
                        CERBERUS,
                        Call.of(
                                "finish",
                                Map.of("outcome", "NEEDS_REVISION", "summary", "No name.", "findings", List.of(terse))))
                .next(CERBERUS, finds("APPROVED", "src/greet.txt:1", "A comma would help."));

        assertThat(project.run(CHANGE, "--yes").finishes().output())
                .containsSubsequence(
                        "advice from earlier rounds",
                        "- src/greet.txt:1: It is terse.",
                        "Committed",
                        "advice on the tasks",
                        "- src/greet.txt:1: It is terse.",
                        "- src/greet.txt:1: A comma would help.");
    }

    @Test
    void aQuestionOrAFindingUnderAnotherNameGoesBackAndTicksNothing() {
        project.started().planned("1.1 Greet in `src/greet.txt`");
        var question = List.of(Map.of("question", "Formal or casual?"));
        var finding = List.of(Map.of("issues", List.of("It greets nobody."), "blocking", true));
        model.next(SISYPHUS, Call.of("finish", Map.of("outcome", "done", "summary", "Done.", "questions", question)))
                .always(
                        CERBERUS,
                        request -> Reply.calls(Call.of(
                                "finish", Map.of("outcome", "APPROVED", "summary", "Fine.", "findings", finding))));

        project.run(CHANGE, "--yes").waitsAt("Cerberus gave no verdict");

        assertThat(model.last(SISYPHUS).results().toString()).contains("Give each question in `ask`.");
        assertThat(model.last(CERBERUS).results().toString()).contains("Give each finding its `reason`.");
        assertThat(project.tasks()).singleElement().asString().contains("[ ]");
    }

    @Test
    void reviewReadsAnyPlanOrTheWorkSoFarAndBuildsNothing() {
        project.started().planned("1.1 Greet in `src/greet.txt`");
        project.atlas("review", "--model", "anthropic/cerberus").finishes().says("Cerberus: APPROVED");
        assertThat(model.asked()).containsExactly(CERBERUS);

        model.next(CERBERUS, finds("APPROVED", "src/greet.txt:1", "It is terse."));
        project.begin().waitsAt("Commit 1.1").says("advisory, at src/greet.txt:1: It is terse.");
        model.next(SISYPHUS, write("src/more.txt", "and welcome\n"), done());
        project.atlas("fix").waitsAt("Commit 1.1").says("+and welcome");
        assertThat(model.last(SISYPHUS).text()).contains("It is terse.");

        model.next(CERBERUS, finds("NEEDS_REVISION", "src/more.txt:1", "Nothing shows it."));
        project.atlas("review").waitsAt("add-greeting has 1 finding");
        assertThat(model.last(CERBERUS).text()).contains("work so far", "+and welcome");
        project.atlas("resume", "--yes").waitsAt("add-greeting has 1 finding");
        project.atlas("fix").waitsAt("Commit 1.1");
        project.atlas("approve").waitsAt("Commit");
        assertThat(project.tasks().get(1)).contains("Close this gap at src/more.txt:1: Nothing shows it.");
    }

    @Test
    void aRequirementThatMovesUnderThePlanIsNotOverwritten() {
        String baseline =
                "# Greeting\n\n## Purpose\nTo make every visitor feel welcome from the moment that they arrive.\n\n"
                        + SPEC.replace("ADDED ", "").replace(" by name", "");
        project.write(BASELINE, baseline).started().planned("1.1 Greet in `src/greet.txt`");
        project.edit(PLAN + "/specs/greeting/spec.md", "ADDED", "MODIFIED").commit("Plan more");
        project.edit(BASELINE, "each visitor", "each adult").commit("A colleague's change");

        project.run(CHANGE, "--yes").waitsAt("Review the plan").says("changed since planning, in \"Greeting\"");
        project.atlas("waive", "Children count too").waitsAt("Review the plan");
        project.atlas("approve").waitsAt("Commit 1.1");
        project.atlas("approve").waitsAt("Archive");

        project.edit(BASELINE, "each adult", "each member").commit("Another");
        project.atlas("approve").waitsAt("add-greeting has 1 finding");
        assertThat(project.read(BASELINE)).contains("each member");
        project.edit(PLAN + "/specs/greeting/spec.md", "each visitor", "each member");
        project.atlas("fixed").waitsAt("Archive");
    }
}
