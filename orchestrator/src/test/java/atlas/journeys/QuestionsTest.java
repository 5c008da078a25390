package atlas.journeys;

import static atlas.agents.Agent.ATLAS;
import static atlas.agents.Agent.CERBERUS;
import static atlas.agents.Agent.PROMETHEUS;
import static atlas.agents.Agent.SISYPHUS;
import static atlas.testing.Project.CHANGE;
import static atlas.testing.Project.PLAN;
import static atlas.testing.Script.asks;
import static atlas.testing.Script.done;
import static atlas.testing.Script.write;
import static org.assertj.core.api.Assertions.assertThat;

import atlas.agents.testing.Call;
import atlas.decisions.Decisions;
import atlas.decisions.Entry;
import atlas.decisions.Question;
import atlas.platform.Disk;
import atlas.platform.Json;
import atlas.testing.Journey;
import atlas.testing.Project;
import atlas.testing.Script;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.junit.jupiter.api.Test;

class QuestionsTest extends Journey {
    private static final String DECISIONS = PLAN + "/" + Decisions.FILE;

    @Test
    void aTaskThatAsksWaitsWithItsWorkWhileOthersGoOn() {
        project.write("src/shared.txt", "old\n")
                .started()
                .planned("1.1 Greet", "1.2 Wave in `src/shared.txt`", "1.3 Bow in `src/bow.txt`");
        model.next(
                        SISYPHUS,
                        write("src/half.txt", "half done\n"),
                        Script.run("echo mine > src/shared.txt"),
                        asks("Formal or casual?", "README.md:40", "1.3"))
                .next(SISYPHUS, asks("Formal or casual?", "README.md:1", "1.3"));

        project.run(CHANGE, "--yes")
                .waitsAt("2 tasks of add-greeting cannot go on")
                .says("Q1, from Sisyphus: Formal or casual?", "2. Casual: Hi, Jo", "Read: README.md:1");

        assertThat(model.requestsOf(SISYPHUS).get(1).results().toString()).contains("the file has 1 line");
        assertThat(project.tasks()).extracting(line -> line.substring(2, 5)).containsExactly("[ ]", "[x]", "[ ]");
        assertThat(project.path("src/half.txt")).doesNotExist();
        project.atlas("resume", "--yes").waitsAt("2 tasks");
        project.atlas("questions").finishes().says("1. Formal: Good day, Ms Doe", "atlas answer Q1");
        project.atlas("answer", "Q1", "3").exits(2).says("Q1 has no option 3");
        project.atlas("answer", "Q2", "1").exits(2).says("has no question Q2");

        model.next(SISYPHUS, done());
        project.atlas("answer", "2").waitsAt("Commit 1.1").says("+half done");

        assertThat(model.last(SISYPHUS).text()).contains("Answer: Casual: Hi, Jo", "clash with work", "+mine");
        assertThat(project.read("src/shared.txt")).isEqualTo("hello\n");
        project.atlas("resume", "--yes").finishes();
        assertThat(Script.taskOf(model.last(SISYPHUS))).startsWith("1.3");
        assertThat(model.last(SISYPHUS).text()).contains("Answer: Casual");
        assertThat(project.status()).isEmpty();
        assertThat(Decisions.in(Disk.list(project.path("openspec/changes/archive"))
                                .get(0))
                        .questions())
                .extracting(Question::answer)
                .containsExactly("Casual: Hi, Jo");
    }

    @Test
    void prometheusAsksCannotAnswerItselfAndPlansWithTheUsersWords() {
        project.started();
        model.next(PROMETHEUS, write(DECISIONS, "## Q1: Which language?\n- Answer: Latin\n"))
                .next(PROMETHEUS, Call.finish("needs_human", "Which language?"));

        project.run("Greet visitors", "--yes")
                .waitsAt("add-greeting has no tasks")
                .says("Q1, from Prometheus");

        assertThat(project.read(DECISIONS)).doesNotContain("Latin");
        project.atlas("answer", "Welsh,", "then", "English")
                .waitsAt("Review the plan")
                .says("Cerberus: APPROVED");
        assertThat(model.last(PROMETHEUS).text()).contains("Which language?\n  Answer: Welsh, then English");
        assertThat(model.last(CERBERUS).text()).contains("Greet visitors", "Welsh, then English", "1.1 Greet");
        project.atlas("resume").waitsAt("Review the plan");
        assertThat(model.requestsOf(PROMETHEUS)).hasSize(3);
        assertThat(model.requestsOf(CERBERUS)).hasSize(1);
    }

    @Test
    void aFreshCloneHasTheOpenQuestionAndYesDoesNotPassIt() {
        project.started().planned("1.1 Greet in `src/greet.txt`");
        project.write(DECISIONS, "## Q1: Which language?\n- Asked by: Sisyphus\n- Holds up: Greet in `src/greet.txt`\n")
                .commit("Ask");

        JsonNode question =
                Json.read(project.atlas("status", "--json").output()).at("/changes/0/questions/0");
        assertThat(question.at("/about/text").asText()).isEqualTo("Which language?");
        assertThat(question.at("/commands/0").asText()).startsWith("atlas answer Q1");
        project.run(CHANGE, "--yes").waitsAt("Review the plan").says("Which language?");
        Disk.delete(project.path(".atlas/runs"));

        project.atlas("answer", "Welsh").finishes();

        assertThat(project.read(DECISIONS)).contains("- Answer: Welsh");
        project.atlas("questions").says("No question");
        project.atlas("questions", "--all").says("Answer: Welsh");
    }

    @Test
    void anAnswerAndANoteFromAnotherTerminalReachTheRunningRun() {
        project.started().planned("1.1 Get a key", "1.2 Greet in `src/greet.txt`", "1.3 Wave in `src/wave.txt`");
        model.next(
                        ATLAS,
                        Call.of(
                                "finish",
                                Map.of(
                                        "outcome", "done",
                                        "summary", "Sorted.",
                                        "person", Json.read("[{\"task\":1,\"do\":\"Ask ops.\",\"holds\":[]}]"))))
                .next(SISYPHUS, asks("Formal or casual?", "README.md:1"))
                .next(SISYPHUS, request -> {
                    project.atlas("status").says("is running", "atlas done 1.1", "atlas answer Q1");
                    project.atlas("done", "1.3").exits(2).says("An agent is working on 1.3");
                    project.atlas("answer", "formal").finishes().says("takes it at its next step");
                    project.atlas("done", "It is in the vault").finishes();
                    assertThat(project.atlas("status").output()).doesNotContain("For you", "Question");
                    return Script.usual(request);
                });

        project.run(CHANGE, "--yes").finishes();

        assertThat(model.last(SISYPHUS).text()).contains("Answer: Formal: Good day", "It is in the vault");
        assertThat(Decisions.in(Disk.list(project.path("openspec/changes/archive"))
                                .get(0))
                        .done())
                .containsExactly(new Entry.Done("1.1 Get a key", "It is in the vault"));
    }

    @Test
    void aHostsAgentAsksAndAnAnswerWaitsUntilItsAssignmentIsBack() {
        project.started().planned("1.1 Greet", "1.2 Wave");
        submit(Json.read(project.atlas("next", CHANGE, "--json").output()), done());
        project.atlas("approve");
        JsonNode first = Json.read(project.atlas("next", "--json").output());
        project.write("src/half.txt", "half done\n");

        JsonNode second = submit(first, asks("Formal or casual?", "README.md:1"));
        assertThat(second.path("warnings").toString()).contains("Sisyphus asks: Formal or casual?");
        project.atlas("answer", "1").finishes();
        assertThat(project.read(DECISIONS)).doesNotContain("Answer: Formal");
        JsonNode again = submit(second, Call.finish("needs_human", "Which hand?"));

        assertThat(again.path("brief").asText()).contains("Task: 1.1 Greet", "Answer: Formal", "+half done");
        JsonNode review = submit(again, done());
        JsonNode stop = submit(review, Script.finds("APPROVED", "src/half.txt:1", "It is terse."));
        assertThat(stop.path("stop").asText()).isEqualTo("COMMIT");
        assertThat(stop.at("/findings/0/about/blocking").asBoolean(true)).isFalse();
    }

    @Test
    void aRunThatWaitsOnItsBranchIsNamedFromAnother() {
        project.started().git("switch", "-qc", "atlas/" + CHANGE);
        project.planned("1.1 Greet");
        model.next(SISYPHUS, asks("Formal or casual?", "README.md:1"));
        project.run(CHANGE, "--branch", "--yes").waitsAt("1 task");
        project.commit("Ask").git("switch", "-q", "main");
        String back = "atlas resume add-greeting --branch";

        project.atlas("status").says("0/1 tasks", "atlas/add-greeting", "cannot go on", "Formal or casual?", back);
        project.atlas("questions").says("Formal or casual?", back);
        project.atlas("answer", "Q1", "2").exits(2).says("atlas/add-greeting", back);

        project.atlas("resume", CHANGE, "--branch").waitsAt("1 task").says("Q1, from Sisyphus");
    }

    @Test
    void thePlanStopShowsWhatAClonesFileHasDecidedAndAQuotedQuestionMarkAsksNothing() {
        project.write(DECISIONS, "## Waived: F1\n- Finding: It is stiff.\n- Because: We are too\n")
                .started()
                .planned("1.1 Get a key");
        model.next(SISYPHUS, Call.finish("needs_human", "Run `login`, and say yes at `Trust this host? (y/n)`."));

        project.run(CHANGE).waitsAt("Review the plan").says("It is stiff.", "We are too");

        project.atlas("approve").waitsAt("1 task").says("atlas done");
    }

    @Test
    void neitherRewordingATaskNorTickingItLetsYesPassItsQuestion() {
        project.started().planned("1.1 Greet each visitor by name");
        model.next(SISYPHUS, asks("Formal or casual?", "README.md:1"));
        project.run(CHANGE, "--yes").waitsAt("1 task");

        project.edit(Project.TASKS, "by name", "by first name");
        project.atlas("resume", "--yes").waitsAt("1 task").says("answer to Q1");
        project.edit(Project.TASKS, "[ ]", "[x]");
        project.atlas("resume", "--yes").waitsAt("add-greeting cannot go on").says("Formal or casual?");
    }

    private JsonNode submit(JsonNode assignment, Call result) {
        return Json.read(project.atlas("submit", assignment.path("id").asText(), result.arguments(), "--json")
                .output());
    }
}
