package atlas.engine.actions;

import static org.assertj.core.api.Assertions.assertThat;

import atlas.journal.Check;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ReminderTest {
    @Test
    void aSlowCheckSaysAgainAndAgainHowLongItHasTakenAndMayTake() {
        // A timer may fire a little early.
        var times = Stream.iterate(Instant.EPOCH, time -> time.plusSeconds(119)).iterator();
        var notices = new CopyOnWriteArrayList<String>();
        var suite = new CompletableFuture<List<String>>().orTimeout(2, TimeUnit.MINUTES);
        var reminder = new Reminder(Duration.ofMillis(1), times::next, notice -> {
            notices.add(notice);
            if (notices.size() == 2) {
                suite.complete(List.copyOf(notices));
            }
        });

        assertThat(reminder.during(new Check("api", "make test"), Duration.ofMinutes(30), suite::join))
                .containsExactly(
                        "`make test` in api is still running after 2 minutes, of the 30 that it may take.",
                        "`make test` in api is still running after 4 minutes, of the 30 that it may take.");
    }
}
