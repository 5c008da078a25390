package atlas.agents.loop;

import static atlas.agents.loop.Desk.DONE;
import static atlas.agents.loop.Desk.echo;
import static org.assertj.core.api.Assertions.assertThat;

import atlas.agents.testing.Call;
import atlas.agents.testing.FakeCopilot;
import atlas.agents.testing.Format;
import atlas.agents.testing.Reply;
import atlas.agents.testing.Request;
import atlas.platform.Disk;
import atlas.platform.Text;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ImagesTest {
    private static final String PNG = "iVBORw0KGgoAAAANSUhEUg==";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "ANTHROPIC, /messages/0/content/3/source/data, ''",
        "RESPONSES, /input/1/content/3/image_url, 'data:image/png;base64,'",
        "CHAT, /messages/1/content/3/image_url/url, 'data:image/png;base64,'",
        "GEMINI, /contents/0/parts/3/inlineData/data, ''",
        "OLLAMA, /messages/1/images/0, ''"
    })
    void anImageReachesTheModelInEveryTurn(Format format, String where, String prefix) {
        try (var desk = new Desk(folder, format, Desk.inTurn(Reply.calls(echo("one")), DONE))) {
            desk.brief = illustrated();

            assertThat(desk.carryOut()).isInstanceOf(Ending.Finished.class);

            assertThat(desk.requests())
                    .map(request -> request.body().at(where).asText())
                    .containsExactly(prefix + PNG, prefix + PNG);
            assertThat(desk.lastRequest().text())
                    .contains("Task: Build it", "The image form.png:", "they show: gone.png");
            assertThat(Text.read(desk.transcript)).doesNotContain(PNG);
        }
    }

    @ParameterizedTest
    @CsvSource({"400, image_url is not supported", "404, No endpoints found that support image input", "413, Too large"
    })
    void aModelThatRefusesImagesGoesOnAndIsToldWhatItHasNotSeen(int status, String message) {
        Reply refusal = Reply.error(status, message);
        try (var desk = new Desk(
                folder,
                Format.CHAT,
                request -> shows(request) ? refusal : request.step() == 0 ? Reply.calls(echo("one")) : DONE)) {
            desk.brief = illustrated();

            assertThat(desk.carryOut()).isInstanceOf(Ending.Finished.class);

            assertThat(desk.requests()).map(ImagesTest::shows).containsExactly(true, false, false);
            assertThat(desk.lastRequest().text()).contains("do not guess at what they show: form.png");
            assertThat(desk.notices).singleElement().asString().contains(message, "Left out: form.png");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void copilotIsHandedAnImageIfItListsTheModelAsSeeing(boolean vision) {
        var model =
                Map.of("id", "first", "name", "First", "capabilities", Map.of("supports", Map.of("vision", vision)));
        FakeCopilot copilot = new FakeCopilot(folder.resolve("bin"))
                .with("models", List.of(model))
                .replies(FakeCopilot.calls(Call.finish("done", "Built it.")));
        try (var desk = new Desk(folder, Format.ANTHROPIC, request -> DONE)) {
            desk.models = List.of("copilot/first");
            desk.variables.put("PATH", copilot.path());
            desk.brief = illustrated();

            assertThat(desk.carryOut()).isInstanceOf(Ending.Finished.class);

            assertThat(copilot.heard("session.send", "/attachments/0/data")).containsExactly(vision ? PNG : "");
            assertThat(copilot.heard("session.send", "/prompt").get(0)).endsWith(vision ? "gone.png" : "form.png");
        }
    }

    private static boolean shows(Request request) {
        return request.body().toString().contains(PNG);
    }

    private Brief illustrated() {
        Disk.write(folder.resolve("form.png"), Base64.getDecoder().decode(PNG));
        return new Brief("Rules.", "Task: Build it", List.of(folder.resolve("form.png"), folder.resolve("gone.png")));
    }
}
