package atlas.agents.loop;

import static atlas.agents.loop.Desk.DONE;
import static atlas.agents.loop.Desk.echo;
import static atlas.agents.loop.Desk.inTurn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import atlas.agents.testing.Format;
import atlas.agents.testing.Reply;
import atlas.agents.testing.Reply.End;
import atlas.agents.testing.Reply.Refused;
import atlas.platform.Problem;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each way in which a provider fails, on each wire format. */
@ParameterizedClass
@EnumSource(Format.class)
class ProviderFaultsTest {
    private final Format format;

    @TempDir
    Path folder;

    ProviderFaultsTest(Format format) {
        this.format = format;
    }

    @Test
    void aRateLimitIsWaitedOutForAsLongAsTheProviderAsks() {
        try (var desk = new Desk(folder, format, inTurn(Reply.rateLimited("17"), DONE))) {
            assertThat(desk.carryOut()).isInstanceOf(Ending.Finished.class);

            assertThat(desk.waits).containsExactly(Duration.ofSeconds(17));
            assertThat(desk.notices).singleElement().asString().contains("HTTP 429", "17 s", "try 2 of 7");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"EARLY", "DROPPED", "STALLED", "OVERLOADED"})
    void aBrokenStreamIsAskedForAgainAndNoneOfItsCallsRun(End end) {
        Reply broken = Reply.calls(echo("whole"), echo("half")).ending(end);
        try (var desk = new Desk(folder, format, inTurn(broken, DONE))) {
            if (end == End.STALLED) {
                // A server of one's own is given six times as long.
                desk.stall = Duration.ofMillis(format == Format.CHAT || format == Format.OLLAMA ? 35 : 200);
            }

            assertThat(desk.carryOut()).isInstanceOf(Ending.Finished.class);

            assertThat(desk.echoed).isEmpty();
            assertThat(desk.lastRequest().body())
                    .isEqualTo(desk.requests().get(0).body());
            assertThat(desk.notices.get(0))
                    .contains(
                            switch (end) {
                                case EARLY -> "ended early";
                                case DROPPED -> "failed connection";
                                case STALLED -> "no answer in time";
                                default -> "Overloaded";
                            });
        }
    }

    @Test
    void aCutOffReplyIsPaidForButNoneOfItsCallsRun() {
        Reply cutOff = Reply.calls(echo("whole"), echo("half")).ending(End.CUT_OFF);
        try (var desk = new Desk(folder, format, inTurn(cutOff, DONE))) {
            assertThat(desk.carryOut()).isInstanceOf(Ending.Finished.class);

            assertThat(desk.echoed).isEmpty();
            assertThat(desk.bills).hasSize(2).allMatch(usage -> usage.output() > 0);
            assertThat(desk.lastRequest().text()).contains("cut off", "none of its calls ran");
        }
    }

    @Test
    void withNoModelLeftTheRunStopsAndSaysHowToGoOn() {
        try (var desk = new Desk(folder, format, inTurn(Reply.error(500, "On fire")))) {
            assertThatThrownBy(desk::carryOut).isInstanceOfSatisfying(Problem.class, problem -> {
                assertThat(problem.why()).contains("HTTP 500", "On fire");
                assertThat(problem.next()).contains("atlas resume");
            });
            assertThat(desk.requests()).hasSize(7);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"BAD_KEY", "NO_QUOTA"})
    void aBadKeyOrASpentQuotaPausesAtOnceAndLosesNothing(Refused refused) {
        try (var desk = new Desk(folder, format, inTurn(Reply.calls(echo("once")), refused, DONE))) {
            desk.models = List.of(format.provider() + "/first", format.provider() + "/second");

            assertThatThrownBy(desk::carryOut).isInstanceOfSatisfying(Problem.class, problem -> {
                assertThat(problem.kind()).isEqualTo(Problem.Kind.WAITING);
                assertThat(problem.what()).contains(refused == Refused.BAD_KEY ? "key" : "quota");
                assertThat(problem.why()).doesNotContain(Format.KEY);
            });
            assertThat(desk.requests()).hasSize(2);

            assertThat(desk.carryOut()).isInstanceOf(Ending.Finished.class);
            assertThat(desk.echoed).containsExactly("once");
        }
    }

    @Test
    void aFullContextIsRecoveredByMaskingOldOutput() {
        Reply first = Reply.calls(echo("old ".repeat(200)));
        Reply second = Reply.calls(echo("new ".repeat(200)));
        try (var desk = new Desk(folder, format, inTurn(first, second, Refused.CONTEXT_FULL, DONE))) {
            assertThat(desk.carryOut()).isInstanceOf(Ending.Finished.class);

            assertThat(desk.lastRequest().text())
                    .contains(Context.REMOVED, "heard new")
                    .doesNotContain("heard old");
            assertThat(desk.waits).isEmpty();
        }
    }

    @Test
    void aModelThatTalksOfErrorsIsNotTakenForOne() {
        Reply talk = Reply.text("{\"error\": {\"code\": \"insufficient_quota\"}} 429 prompt is too long");
        try (var desk = new Desk(folder, format, inTurn(talk, DONE))) {
            assertThat(desk.carryOut()).isInstanceOf(Ending.Finished.class);

            assertThat(desk.notices).isEmpty();
        }
    }
}
