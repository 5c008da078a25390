package atlas.engine.actions;

import atlas.engine.site.Pulse;
import atlas.journal.Check;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Says now and then that a check is still running, as a slow suite should not look like a hung Atlas. */
record Reminder(Duration interval, InstantSource clock, Consumer<String> notices) {
    Reminder(Consumer<String> notices) {
        this(Duration.ofMinutes(2), InstantSource.system(), notices);
    }

    <T> T during(Check check, Duration deadline, Supplier<T> running) {
        Instant started = clock.instant();
        Runnable remind = () -> notices.accept("%s is still running after %d minutes, of the %d that it may take."
                .formatted(
                        check.inWords(),
                        Math.round(Duration.between(started, clock.instant()).toSeconds() / 60.0),
                        deadline.toMinutes()));
        return new Pulse(interval, remind).during(running);
    }
}
