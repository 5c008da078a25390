package atlas.agents.loop;

import static atlas.agents.loop.Desk.DONE;
import static atlas.agents.loop.Desk.echo;
import static org.assertj.core.api.Assertions.assertThat;

import atlas.agents.testing.Format;
import atlas.agents.testing.Reply;
import atlas.agents.testing.Request;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A provider's cache matches exact bytes, from the start of the prompt to a marker. */
class CachedPrefixTest {
    private static final String STABLE = "The project's rules.";
    private static final String CLAUDES = "\"cache_control\":{\"type\":\"ephemeral\"}";
    private static final String OPENAIS = "\"prompt_cache_breakpoint\":{\"mode\":\"explicit\"}";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "ANTHROPIC | anthropic/claude-sonnet-5-5            | " + CLAUDES + " | false",
                "RESPONSES | openai/gpt-6.2-sol                     | " + OPENAIS + " | true",
                "CHAT      | openrouter/anthropic/claude-sonnet-5.5 | " + CLAUDES + " | true",
                "CHAT      | openrouter/openai/gpt-6.2-sol          | " + CLAUDES + " | true",
                "CHAT      | chat/first                             | ''              | false",
                "GEMINI    | gemini/first                           | ''              | false",
                "OLLAMA    | ollama/first                           | ''              | false"
            })
    void twoTasksSendTheSameBytesButForTheTaskWhichComesAfterTheMarker(
            Format format, String model, String marker, boolean keyed) {
        List<Request> one = requests(format, model, "Task: Add");
        List<Request> two = requests(format, model, "Task: Subtract");

        for (int turn = 0; turn < 2; turn++) {
            String sent = one.get(turn).sent();
            assertThat(two.get(turn).sent()).isEqualTo(sent.replace("Task: Add", "Task: Subtract"));
            assertThat(sent.substring(0, sent.indexOf("Task: Add")))
                    .contains(marker.isEmpty() ? STABLE : STABLE + "\"," + marker);
            assertThat(one.get(turn).body().has("prompt_cache_key")).isEqualTo(keyed);
        }
    }

    private List<Request> requests(Format format, String model, String task) {
        Path own = folder.resolve(task.substring("Task: ".length()));
        try (var desk = new Desk(own, format, request -> request.step() == 0 ? Reply.calls(echo("one")) : DONE)) {
            desk.variables.putAll(Map.of("OPENROUTER_BASE_URL", desk.url(), "OPENROUTER_API_KEY", Format.KEY));
            desk.models = List.of(model);
            desk.brief = new Brief(STABLE, task);
            desk.carryOut();
            return desk.requests();
        }
    }
}
