package atlas.agents.routing;

import atlas.agents.models.Fault;
import atlas.agents.models.Line;
import atlas.agents.models.Model;
import atlas.agents.models.ModelReply;
import atlas.agents.models.Outgoing;
import atlas.platform.Secrets;
import io.github.resilience4j.core.IntervalFunction;
import io.github.resilience4j.retry.Retry;
import io.github.resilience4j.retry.RetryConfig;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** Rides out the faults that pass, waiting as long as the provider asks. */
final class Retries {
    private static final int TRIES = 7;
    // Six seconds are enough for a restart, and only a person starts a server that was stopped.
    private static final int TRIES_IF_NOT_RUNNING = 3;
    // A provider that asks for more than this is, for now, not there.
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(10);

    private final Consumer<Duration> sleeper;
    private final Secrets secrets;
    private final Map<String, Throttle> throttles = new ConcurrentHashMap<>();

    Retries(Consumer<Duration> sleeper, Secrets secrets) {
        this.sleeper = sleeper;
        this.secrets = secrets;
    }

    /** The same line, which fails only when no more tries are worth making. */
    Line persistent(Line once, Consumer<String> notices) {
        return outgoing -> persistently(once, outgoing, notices);
    }

    private ModelReply persistently(Line once, Outgoing outgoing, Consumer<String> notices) {
        var tried = new AtomicInteger();
        RetryConfig config = RetryConfig.custom()
                .maxAttempts(TRIES)
                .retryOnException(error -> error instanceof Fault fault && tried.incrementAndGet() < triesFor(fault))
                // Resilience4j has one sleeper for the whole JVM, so the wait is made here instead.
                .intervalBiFunction((tries, outcome) -> {
                    pause(outgoing.model(), (Fault) outcome.getLeft(), tries, notices);
                    return 0L;
                })
                .build();
        String provider = outgoing.model().provider();
        return Retry.of(provider, config).executeSupplier(() -> {
            throttle(provider)
                    .pass(() -> notices.accept(provider + " told another request to wait, so this one waits."));
            return once.ask(outgoing);
        });
    }

    private static int triesFor(Fault fault) {
        return switch (fault.kind()) {
            case PASSING -> fault.retryAfter().orElse(Duration.ZERO).compareTo(LONGEST_WAIT) <= 0 ? TRIES : 1;
            case NOT_RUNNING -> TRIES_IF_NOT_RUNNING;
            default -> 1;
        };
    }

    private void pause(Model model, Fault fault, int tries, Consumer<String> notices) {
        var backoff = IntervalFunction.ofExponentialRandomBackoff(Duration.ofSeconds(2), 2, 0.2, Duration.ofMinutes(1));
        Duration wait = fault.retryAfter()
                .filter(asked -> !asked.isZero())
                .orElseGet(() -> Duration.ofMillis(backoff.apply(tries)));
        notices.accept("%s failed with %s. Waiting %s s before try %s of %s."
                .formatted(
                        model.name(),
                        fault.describe(secrets),
                        (wait.toMillis() + 999) / 1000,
                        tries + 1,
                        triesFor(fault)));
        if (fault.retryAfter().isPresent()) {
            throttle(model.provider()).hold(wait);
        } else {
            sleeper.accept(wait);
        }
    }

    private Throttle throttle(String provider) {
        return throttles.computeIfAbsent(provider, key -> new Throttle(sleeper));
    }
}
