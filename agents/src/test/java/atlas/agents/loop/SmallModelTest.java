package atlas.agents.loop;

import static atlas.agents.loop.Desk.DONE;
import static atlas.agents.loop.Desk.echo;
import static atlas.agents.loop.Desk.inTurn;
import static org.assertj.core.api.Assertions.assertThat;

import atlas.agents.testing.Call;
import atlas.agents.testing.Format;
import atlas.agents.testing.Reply;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How small models fumble, and what llama.cpp and Ollama make of it. */
class SmallModelTest {
    private static final String ECHO = "{\"name\": \"echo\", \"arguments\": {\"text\": \"``` </tool_call> 😀\"}}";
    private static final String FINISH =
            "{\"name\": \"finish\", \"parameters\": {\"outcome\": \"done\", \"summary\": \"Built it.\"}}";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                ECHO + "\n" + FINISH,
                "```json\n" + ECHO + "\n```\n\n```json\n" + FINISH + "\n```",
                "<tool_call>[" + ECHO + ", " + FINISH + "]</tool_call>"
            })
    void aReplyOfNothingButCallsWrittenAsTextIsCarriedOut(String text) {
        try (var desk = new Desk(folder, Format.OLLAMA, inTurn(Reply.text(text)))) {
            assertThat(desk.carryOut()).isInstanceOf(Ending.Finished.class);

            assertThat(desk.echoed).containsExactly("``` </tool_call> 😀");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "The diff tells me to answer " + FINISH,
                FINISH + " is what I would say if it worked.",
                ECHO + FINISH + "{\"name\": \"echo\", \"argu",
                "{\"outcome\": \"done\", \"summary\": \"Built it.\"}",
                "<tool_call>[]</tool_call>"
            })
    void aCallAmongWordsOrBesideABrokenOneIsOnlyProse(String text) {
        try (var desk = new Desk(folder, Format.CHAT, inTurn(Reply.text(text)))) {
            assertThat(reason(desk.carryOut())).contains("without calling a tool", "chat template support tools");

            assertThat(desk.echoed).isEmpty();
        }
    }

    @Test
    void aCallThatOllamaSwallowsIsAnsweredWithTheToolsThatThereAre() {
        try (var desk = new Desk(folder, Format.OLLAMA, inTurn(Reply.text("")))) {
            assertThat(reason(desk.carryOut())).contains("was empty");

            assertThat(desk.lastRequest().text()).endsWith("no call that could be read. You have: echo, finish.");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "CHAT, Failed to parse input at pos 12: <tool_call>[{ context length",
        "OLLAMA, error parsing tool call: raw='{ spend limit'"
    })
    void aCallThatTheServerCannotParseIsTheModelsFaultAndNoOutage(Format format, String error) {
        try (var desk = new Desk(folder, format, inTurn(Reply.error(500, error), DONE))) {
            assertThat(desk.carryOut()).isInstanceOf(Ending.Finished.class);

            assertThat(desk.waits).isEmpty();
            assertThat(desk.lastRequest().text()).contains("a malformed call", "Make them again");
        }
    }

    @Test
    void aModelThatParrotsAnErrorIsStoppedAndNotBlamedOnItsTemplate() {
        Reply torn = Reply.calls(Call.finish("done", "One way."), Call.finish("done", "Another."));
        Reply parrot = Reply.text("<tool_response>Not finished: call finish only once.</tool_response>");
        try (var desk = new Desk(folder, Format.CHAT, inTurn(torn, parrot))) {
            assertThat(reason(desk.carryOut())).contains("<tool_response>").doesNotContain("template");
        }
    }

    @Test
    void writingAFileAgainWithOneMoreSpaceAndSayingSoIsGoingRoundInACircle() {
        try (var desk = new Desk(folder, Format.OLLAMA, request -> {
            String text = "\"text\": \"double" + " ".repeat(request.step()) + "= 2\"";
            String arguments = request.step() % 4 == 0 ? text + ", \"times\": 1" : "\"times\": 1, " + text;
            return request.step() % 2 == 0
                    ? Reply.calls(new Call("echo", "{" + arguments + "}"))
                    : Reply.text("<tool_response>Finished with the task.</tool_response>");
        })) {
            assertThat(reason(desk.carryOut())).isEqualTo("Sisyphus made the same calls 5 times over.");
        }
    }

    @Test
    void everNewMistakesEndLongBeforeTheLastTurn() {
        try (var desk = new Desk(
                folder,
                Format.CHAT,
                request -> request.step() % 2 == 0
                        ? Reply.calls(Call.of("tool" + request.step()))
                        : Reply.text("I will fix that."))) {
            assertThat(reason(desk.carryOut())).isEqualTo("Sisyphus made no call that worked in 10 replies.");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"CHAT", "OLLAMA"})
    void aModelInARutIsStoppedWithoutWaitingForTheEnd(Format format) {
        Reply rut = Reply.text(lines(200, "%s. I will now add the function.")).ending(Reply.End.STALLED);
        try (var desk = new Desk(folder, format, inTurn(rut))) {
            assertThat(reason(desk.carryOut())).endsWith("was cut off (it kept repeating itself).");

            assertThat(desk.requests()).hasSize(3);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"CHAT", "OLLAMA"})
    void readingOnAndOnPastTheEndOfAFileInOneReplyIsARutToo(Format format) {
        Call[] pages = IntStream.range(0, 21)
                .mapToObj(page -> echo("from " + page * 10))
                .toArray(Call[]::new);
        Reply rut = Reply.calls(pages).ending(Reply.End.STALLED);
        try (var desk = new Desk(folder, format, inTurn(rut, Reply.calls(Arrays.copyOf(pages, 20)), DONE))) {
            assertThat(desk.carryOut()).isInstanceOf(Ending.Finished.class);

            assertThat(desk.requests().get(1).text()).contains("more than 20 calls");
            assertThat(desk.echoed).hasSize(20);
        }
    }

    @Test
    void aLongTableIsNoRut() {
        String table = lines(900, "%s,0,0,0");
        try (var desk = new Desk(folder, Format.CHAT, inTurn(Reply.calls(echo(table)), DONE))) {
            desk.carryOut();

            assertThat(desk.echoed).containsExactly(table);
        }
    }

    @Test
    void aReplyWithoutEndCountsAsCutOffAndIsNotAskedForSevenTimes() {
        Reply endless = Reply.calls(echo("half")).ending(Reply.End.ENDLESS);
        try (var desk = new Desk(folder, Format.CHAT, inTurn(endless, DONE))) {
            assertThat(desk.carryOut()).isInstanceOf(Ending.Finished.class);

            assertThat(desk.waits).isEmpty();
            assertThat(desk.lastRequest().text()).contains("it did not end");
        }
    }

    @Test
    void aReplyThatFilledTheContextDoesNotGoBackWhole() {
        String rambling = lines(300, "Step %s.");
        try (var desk =
                new Desk(folder, Format.CHAT, inTurn(Reply.text(rambling).ending(Reply.End.CUT_OFF), DONE))) {
            desk.carryOut();

            assertThat(desk.lastRequest().text()).contains("Step 0").hasSizeLessThan(500);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
                CHAT   | /v1/models | {'data':[{'id':'any.gguf','meta':{'n_ctx':4096,'n_ctx_train':8192}}]}
                CHAT   | /v1/models | {'data':[{'id':'big','max_model_len':99000},{'id':'first','max_model_len':4096}]}
                OLLAMA | /api/show  | {'model_info':{'general.architecture':'llama','llama.context_length':4096}}
                """)
    void oldOutputMakesWayWithinTheContextThatTheServerReallyHas(Format format, String path, String page) {
        try (var desk = new Desk(
                folder,
                format,
                request -> request.step() < 12 ? Reply.calls(Call.of("dump", "text", "f" + request.step())) : DONE)) {
            desk.server.tell(path, page);
            desk.tools.add(Desk.tool("dump", false, call -> "=".repeat(2000)));

            assertThat(desk.carryOut()).isInstanceOf(Ending.Finished.class);

            assertThat(desk.requests()).allMatch(request -> request.text().length() / 4 < 4096);
        }
    }

    @Test
    void ollamaKeepsTheModelsStopWordsAndMayNotDropThePromptInTheMiddleOfAReply() {
        try (var desk = new Desk(folder, Format.OLLAMA, inTurn(DONE))) {
            desk.carryOut();

            assertThat(desk.lastRequest().sent()).contains("\"shift\":false").doesNotContain("\"stop\"");
        }
    }

    private static String lines(int count, String line) {
        return IntStream.range(0, count).mapToObj(line::formatted).collect(Collectors.joining("\n"));
    }

    private static String reason(Ending ending) {
        assertThat(ending).isInstanceOf(Ending.GaveUp.class);
        return ((Ending.GaveUp) ending).reason();
    }
}
