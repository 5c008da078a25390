package atlas.agents.loop;

import static atlas.agents.loop.Desk.DONE;
import static atlas.agents.loop.Desk.echo;
import static atlas.agents.loop.Desk.inTurn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import atlas.agents.testing.Format;
import atlas.agents.testing.Reply;
import atlas.agents.testing.Request;
import atlas.platform.Problem;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What Atlas does about a provider that is down, whatever its wire format. */
class OutageTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(ints = {500, 529})
    void sixServerErrorsAreRiddenOutWithGrowingWaits(int status) {
        Reply error = Reply.error(status);
        try (var desk = new Desk(folder, Format.ANTHROPIC, inTurn(error, error, error, error, error, error, DONE))) {
            assertThat(desk.carryOut()).isInstanceOf(Ending.Finished.class);

            assertThat(desk.waits).hasSize(6).isSorted();
            assertThat(desk.notices).hasSize(6);
        }
    }

    @Test
    void aModelThatStaysDownGivesWayToTheNextAndIsLeftAloneForAWhile() {
        var working = inTurn(Reply.calls(echo("one")), DONE);
        try (var desk = new Desk(
                folder,
                Format.ANTHROPIC,
                request -> request.model().equals("first") ? Reply.error(503) : working.apply(request))) {
            desk.models = List.of("anthropic/first", "anthropic/second");

            assertThat(desk.carryOut()).isInstanceOf(Ending.Finished.class);

            assertThat(desk.requests())
                    .map(Request::model)
                    .filteredOn("first"::equals)
                    .hasSize(7);
            assertThat(desk.notices).anyMatch(notice -> notice.endsWith("falls back to anthropic/second."));
        }
    }

    @ParameterizedTest
    @CsvSource({"OLLAMA, Run ollama serve", "CHAT, 'Start it, or correct CHAT_BASE_URL'"})
    void aStoppedServerOnThisMachineEndsTheRunWithinSecondsAndSaysWhatToType(Format format, String advice) {
        var desk = new Desk(folder, format, inTurn(DONE));
        String url = desk.url();
        desk.close();

        assertThatThrownBy(desk::carryOut).isInstanceOfSatisfying(Problem.class, problem -> {
            assertThat(problem.why()).startsWith("Nothing answers at " + url);
            assertThat(problem.next()).startsWith(advice).endsWith("atlas resume");
        });
        assertThat(desk.waits).hasSize(2).allMatch(wait -> wait.toSeconds() < 5);
    }
}
