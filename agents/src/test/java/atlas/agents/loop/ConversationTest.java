package atlas.agents.loop;

import static atlas.agents.loop.Desk.DONE;
import static atlas.agents.loop.Desk.echo;
import static atlas.agents.loop.Desk.inTurn;
import static org.assertj.core.api.Assertions.assertThat;

import atlas.agents.Agent;
import atlas.agents.models.Recording;
import atlas.agents.models.ToolCall;
import atlas.agents.testing.Call;
import atlas.agents.testing.Format;
import atlas.agents.testing.Reply;
import atlas.agents.testing.Request;
import atlas.agents.tools.DelegateTool;
import atlas.platform.Disk;
import atlas.platform.Environment;
import atlas.platform.Json;
import atlas.platform.Secrets;
import atlas.platform.Text;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConversationTest {
    private static final Call FINISH = Call.finish("done", "Built it.");

    @TempDir
    Path folder;

    @Test
    void workAndFinishInOneReplyAreOneRequestWhereverFinishStands() {
        Call finish = Call.of("finish", "outcome", "DONE", "summary", "Built it.", "note", "kept");
        try (var desk = desk(inTurn(Reply.calls(echo("edit"), finish, echo("write"))))) {
            assertThat(desk.carryOut()).isInstanceOfSatisfying(Ending.Finished.class, ending -> {
                assertThat(ending.finish().outcome()).isEqualTo("done");
                assertThat(ending.finish().summary()).isEqualTo("Built it.");
                assertThat(ending.finish().arguments().path("note").asText()).isEqualTo("kept");
            });
            assertThat(desk.echoed).containsExactly("edit", "write");
            assertThat(desk.requests()).hasSize(1);
        }
    }

    @Test
    void badCallsGoBackAsResultsAndAFinishBesideThemDoesNotCount() {
        Reply careless = Reply.calls(
                Call.of("ecco", "text", "a"),
                Call.of("echo"),
                Call.of("echo", "text", "a", "times", "twice"),
                new Call("echo", "{\"text\": \"fine\", \"times\": null}"),
                FINISH);
        try (var desk = desk(inTurn(careless, DONE))) {
            desk.carryOut();

            assertThat(desk.lastRequest().results())
                    .containsExactly(
                            "There is no tool \"ecco\". You have: echo, finish.",
                            "\"text\" is required.",
                            "\"times\" must be of type integer.",
                            "heard fine",
                            "Not finished: another call of this reply failed. Put that right first.");
        }
    }

    @Test
    void neitherAnOutcomeOfItsOwnNorTwoOutcomesAreAResult() {
        Reply invented = Reply.calls(Call.finish("mostly done", "Hm."));
        Reply torn = Reply.calls(FINISH, Call.finish("blocked", "Or not."));
        try (var desk = desk(inTurn(invented, torn, DONE))) {
            desk.carryOut();

            assertThat(desk.requests().get(1).results())
                    .singleElement()
                    .asString()
                    .contains("one of", "blocked");
            assertThat(desk.requests().get(2).results()).hasSize(2).allMatch(text -> text.contains("only once"));
        }
    }

    @Test
    void proseIsNeverAResult() {
        try (var desk = desk(inTurn(Reply.text("All done, APPROVED.")))) {
            assertThat(desk.carryOut())
                    .isInstanceOfSatisfying(
                            Ending.GaveUp.class,
                            ending -> assertThat(ending.reason()).contains("All done, APPROVED."));
            assertThat(desk.requests()).hasSize(3);
            assertThat(desk.lastRequest().text()).endsWith("call finish with your result.");
        }
    }

    @Test
    void whatIsWrongWithAResultGoesBackToTheSameConversation() {
        try (var desk = desk(inTurn(Reply.calls(Call.finish("done", "")), DONE))) {
            desk.check = finish -> Optional.of("Say what you did.")
                    .filter(wrong -> finish.summary().isEmpty());

            assertThat(desk.carryOut()).isInstanceOf(Ending.Finished.class);

            assertThat(desk.lastRequest().results()).containsExactly("Say what you did.");
        }
    }

    @Test
    void anAgentThatRepeatsItselfIsWarnedAndThenStopped() {
        try (var desk = desk(inTurn(Reply.calls(echo("again"))))) {
            assertThat(desk.carryOut()).isEqualTo(new Ending.GaveUp("Sisyphus made the same calls 5 times over."));

            assertThat(desk.requests().get(3).text()).contains("You are repeating");
        }
    }

    @Test
    void goingRoundInACircleCountsAsRepeating() {
        try (var desk = desk(request -> Reply.calls(echo("side " + request.step() % 2)))) {
            assertThat(desk.carryOut()).isInstanceOf(Ending.GaveUp.class);

            assertThat(desk.requests()).hasSize(10);
        }
    }

    @Test
    void questionsInOneReplyAreAskedAtOnceAndAnsweredInOrder() {
        Reply asking = Reply.calls(
                Call.of("delegate", "agent", "oracle", "question", "How?"),
                Call.of("delegate", "agent", "HERMES", "question", "Where?"),
                Call.of("delegate", "agent", "Sisyphus", "question", "Build it?"));
        var hermesAsked = new CompletableFuture<String>().orTimeout(20, TimeUnit.SECONDS);
        try (var desk = desk(inTurn(asking, DONE))) {
            desk.tools.add(new DelegateTool(List.of(Agent.ORACLE, Agent.HERMES), (agent, question, callId) -> {
                if (agent == Agent.HERMES) {
                    hermesAsked.complete(question);
                }
                return agent.title() + " saw " + hermesAsked.join() + " in " + callId;
            }));

            desk.carryOut();

            assertThat(desk.lastRequest().results())
                    .containsExactly(
                            "Oracle saw Where? in call-1-0",
                            "Hermes saw Where? in call-1-1",
                            "\"agent\" must be one of [\"Oracle\",\"Hermes\"].");
        }
    }

    @Test
    void secretsReachNeitherTheModelNorTheTranscript() {
        String password = "hunter\"2\\hunter2";
        try (var desk = desk(inTurn(Reply.calls(Call.of("leak", "text", "env")), DONE))) {
            desk.variables.put("DB_PASSWORD", password);
            desk.brief = new Brief("", "The key is " + Format.KEY);
            desk.tools.add(Desk.tool("leak", false, call -> "DB_PASSWORD=" + password));

            desk.carryOut();

            assertThat(desk.lastRequest().text()).contains("The key is [secret]", "DB_PASSWORD=[secret]");
            assertThat(Text.read(desk.transcript)).doesNotContain("hunter", Format.KEY);
        }
    }

    @Test
    void asTheContextFillsOldOutputIsMaskedInRareBatches() {
        Disk.write(folder.resolve("models.yaml"), "models: {Small: {ids: {anthropic: small}, context: 20000}}");
        try (var desk = desk(request ->
                request.step() < 30 ? Reply.calls(Call.of("dump", "text", "file" + request.step())) : DONE)) {
            desk.models = List.of("Small");
            desk.tools.add(Desk.tool("dump", false, call -> call.text("text") + "=".repeat(4000)));

            assertThat(desk.carryOut()).isInstanceOf(Ending.Finished.class);

            assertThat(desk.requests()).allMatch(request -> request.text().length() / 4 < 20_000);
            assertThat(desk.notices).hasSize(2).allMatch(notice -> notice.contains("context is filling up"));
            assertThat(desk.lastRequest().text()).contains("file29=").doesNotContain("file0=");
            assertThat(Text.read(desk.transcript)).contains("file0=");
        }
    }

    @Test
    void aBriefThatIsTooLongByItselfEndsTheConversation() {
        try (var desk = desk(inTurn(Reply.Refused.CONTEXT_FULL))) {
            assertThat(desk.carryOut())
                    .isInstanceOfSatisfying(
                            Ending.GaveUp.class,
                            ending -> assertThat(ending.reason())
                                    .containsPattern("context is full at about \\d+ tokens"));
            assertThat(desk.requests()).hasSize(1);
        }
    }

    @Test
    void aRecordingNeedsNoKeyAndNoNetwork() {
        Recording recording = (agent, brief, step) -> List.of(
                step == 0
                        ? new ToolCall("echo", Json.object().put("text", agent.title() + ": " + brief))
                        : new ToolCall("finish", Json.read(FINISH.arguments())));
        try (var desk = desk(inTurn(Reply.error(400)))) {
            Ending ending = new Conversations(recording, Secrets.of(new Environment(Map.of())), Limits.DEFAULT)
                    .carryOut(desk.assignment(), Transcript.open(desk.transcript), desk);

            assertThat(ending).isInstanceOf(Ending.Finished.class);
            assertThat(desk.echoed).containsExactly("Sisyphus: The project's rules.\nTask: Build it");
        }
    }

    private Desk desk(Function<Request, Reply> script) {
        return new Desk(folder, Format.ANTHROPIC, script);
    }
}
