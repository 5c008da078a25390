package atlas.journeys;

import static atlas.agents.Agent.*;
import static atlas.testing.Project.*;
import static atlas.testing.Script.*;
import static org.assertj.core.api.Assertions.assertThat;

import atlas.agents.testing.Reply;
import atlas.platform.Json;
import atlas.platform.Text;
import atlas.testing.Journey;
import atlas.testing.Result;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class HostTest extends Journey {
    private static final String DONE = "{\"outcome\": \"done\", \"summary\": \"It is done.\"}";
    private static final String APPROVED = "```json\n{\"outcome\": \"APPROVED\", \"summary\": \"Good.\"}\n```";

    @Test
    void aHostWithNoKeyTakesASentenceToItsArchive() {
        project.started().with("ANTHROPIC_API_KEY", "").write("notes.txt", "mine\n");

        JsonNode reply = next("Greet each visitor by name", "--name", CHANGE);
        assertThat(reply.get("brief").asText()).contains("submit one JSON").doesNotContain("last message");
        assertThat(reply.has("warnings")).isFalse();
        reply = submit(reply, "Atlas", DONE);
        project.write(PLAN + "/proposal.md", PROPOSAL).write(TASKS, taskFile("1.1 Greet in `src/greet.txt`"));
        reply = submit(reply, "Prometheus", DONE);
        assertThat(reply.get("handedBack").asText()).contains("specs");
        project.write(PLAN + "/specs/greeting/spec.md", SPEC);
        reply = submit(submit(reply, "Prometheus", DONE), "Cerberus", APPROVED);
        reply = submit(reply, "Atlas", DONE);
        assertThat(reply.get("stop").asText()).isEqualTo("PLAN");

        project.atlas("approve").exits(3).says("Tell Atlas in your host to go on");
        project.write("notes.txt", "still mine\n");
        reply = next("--short");
        assertThat(reply.has("brief")).isFalse();
        assertThat(Text.read(Path.of(reply.get("briefFile").asText())))
                .contains("SHALL greet", "Task: 1.1 Greet", "one JSON object");
        project.write("src/greet.txt", "BROKEN\n").edit(TASKS, "[ ]", "[x]");
        JsonNode first = reply;
        reply = submit(reply, "Sisyphus", DONE);
        assertThat(project.tasks()).containsExactly("- [ ] 1.1 Greet in `src/greet.txt`");
        assertThat(reply.get("brief").asText()).contains("src/greet.txt:BROKEN");
        assertThat(submit(first, "Sisyphus", DONE).get("id"))
                .as("the same result twice")
                .isEqualTo(reply.get("id"));

        project.write("src/greet.txt", "hello\n");
        reply = submit(submit(reply, "Sisyphus", DONE), "Cerberus", "APPROVED");
        assertThat(reply.get("handedBack").asText()).contains("JSON object");
        assertThat(submit(reply, "Cerberus", APPROVED).get("diff").asText()).contains("+hello");
        project.atlas("approve").exits(3);
        submit(next(), "Cerberus", APPROVED);
        project.atlas("approve").finishes();

        assertThat(project.filesIn("HEAD~")).containsExactly(TASKS, "src/greet.txt");
        assertThat(project.status()).isEqualTo("?? notes.txt");
        assertThat(model.asked()).isEmpty();
        assertThat(next().get("message").asText()).contains("atlas next").doesNotContain("atlas run");
    }

    @Test
    void aTaskMovesBetweenAHostAndAtlasHalfDone() {
        project.started().planned("1.1 Greet in `src/greet.txt`", "1.2 Wave");
        model.next(SISYPHUS, write("src/begun.txt", "by Atlas\n")).next(SISYPHUS, request -> Reply.Refused.BAD_KEY);
        project.run(CHANGE, "--yes").exits(3);

        JsonNode reply = next();
        assertThat(reply.get("brief").asText()).contains("+by Atlas");
        project.write("src/middle.txt", "by the host\n");
        project.atlas("resume").waitsAt("Commit 1.1").says("Taking over from the host");
        assertThat(project.atlas("submit", reply.get("id").asText(), DONE, "--json")
                        .exits(2)
                        .output())
                .contains("has moved on");
        project.atlas("approve").waitsAt("Commit 1.2");

        assertThat(project.filesIn("HEAD")).containsExactly(TASKS, "src/begun.txt", "src/greet.txt", "src/middle.txt");
    }

    @Test
    void otherTicksAreQuestionedAndAVerdictOnOtherCodeDoesNotCount() {
        project.started().planned("1.1 Greet in `src/greet.txt`", "1.2 Wave");
        submit(next(CHANGE), "Atlas", DONE);
        project.atlas("approve").exits(3);

        JsonNode reply = next();
        project.write("src/greet.txt", "hello\n")
                .commit("By the agent")
                .edit(TASKS, "[ ]", "[x]")
                .edit(TASKS, "Wave", "Wave (done)");
        assertThat(submit(reply, "Sisyphus", DONE).get("stop").asText()).isEqualTo("PLAN_TOUCHED");
        project.atlas("decline").exits(3);
        assertThat(project.read(TASKS)).doesNotContain("[x]");

        JsonNode review = next();
        assertThat(review.get("brief").asText()).contains("+hello");
        project.write("src/greet.txt", "hello again\n");
        reply = submit(review, "Cerberus", APPROVED);

        assertThat(reply.get("agent").asText()).isEqualTo("Cerberus");
        assertThat(reply.get("warnings").toString()).contains("does not count");
        assertThat(reply.get("brief").asText()).contains("+hello again");
    }

    @Test
    void whileAnImplementerHoldsTheTreeNothingElseIsTakenForItsWork() {
        project.started().git("branch", "older");
        project.planned("1.1 Greet in `src/greet.txt`");
        submit(next(CHANGE), "Atlas", DONE);
        project.atlas("approve").exits(3);
        JsonNode reply = next();
        project.write("src/greet.txt", "hello\n");

        project.run("Build something else").exits(3).says("is working on add-greeting");
        project.git("switch", "-q", "older");
        project.atlas("submit", reply.get("id").asText(), DONE).exits(3).says("git switch main");
        project.git("switch", "-q", "main");
        project.with("ANTHROPIC_API_KEY", "").atlas("resume").exits(1);
        project.write("mine.txt", "mine\n");

        assertThat(next().get("brief").asText()).contains("+hello").doesNotContain("mine.txt");
    }

    private JsonNode next(String... arguments) {
        return only(project.atlas(
                Stream.concat(Stream.of("next", "--json"), Stream.of(arguments)).toArray(String[]::new)));
    }

    private JsonNode submit(JsonNode assignment, String agent, String result) {
        assertThat(assignment.path("agent").asText()).as("%s", assignment).isEqualTo(agent);
        return only(project.piping(result).atlas("submit", assignment.get("id").asText(), "--json"));
    }

    private static JsonNode only(Result result) {
        assertThat(result.output().lines()).hasSize(1);
        JsonNode reply = Json.read(result.output());
        result.exits(reply.get("kind").asText().equals("stop") ? 3 : 0);
        return reply;
    }
}
