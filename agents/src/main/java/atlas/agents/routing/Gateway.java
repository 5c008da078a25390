package atlas.agents.routing;

import atlas.agents.Agent;
import atlas.agents.copilot.Copilot;
import atlas.agents.copilot.CopilotLine;
import atlas.agents.models.Fault;
import atlas.agents.models.Line;
import atlas.agents.models.Model;
import atlas.agents.models.Models;
import atlas.agents.models.Prompt;
import atlas.agents.models.StopReasons;
import atlas.agents.providers.Provider;
import atlas.platform.Environment;
import atlas.platform.Problem;
import atlas.platform.Secrets;
import io.github.resilience4j.circuitbreaker.CallNotPermittedException;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;

/** Gets a reply from an agent's models: rides out what passes, falls back, and stops where only a person can help. */
public final class Gateway implements Models {
    private static final Duration REST = Duration.ofMinutes(5);
    private static final String THEN_RESUME = ", then run: atlas resume";

    private final Lineup lineup;
    private final Environment environment;
    private final Patience patience;
    private final Secrets secrets;
    private final Retries retries;
    private final Concessions concessions;
    private final Map<Model, Model> served = new ConcurrentHashMap<>();
    private final Map<String, CircuitBreaker> breakers = new ConcurrentHashMap<>();

    public Gateway(Lineup lineup, Environment environment, Patience patience) {
        this.lineup = lineup;
        this.environment = environment;
        this.patience = patience;
        this.secrets = Secrets.of(environment);
        this.retries = new Retries(patience.sleeper(), secrets);
        this.concessions = new Concessions(secrets);
    }

    @Override
    public long contextWindow(Agent agent) {
        return asServed(lineup.of(agent).get(0)).contextWindow();
    }

    @Override
    public <T> T converse(Function<Models, T> conversation) {
        var copilot = new CopilotLine(lineup::copilot, patience.stall());
        boolean over = false;
        try {
            T result = conversation.apply(new Models() {
                @Override
                public long contextWindow(Agent agent) {
                    return Gateway.this.contextWindow(agent);
                }

                @Override
                public Answer ask(Agent agent, Prompt prompt, Consumer<Model> asking, Consumer<String> notices) {
                    return firstToAnswer(copilot, agent, prompt, asking, notices);
                }
            });
            over = true;
            return result;
        } finally {
            copilot.hangUp(over);
        }
    }

    @Override
    public Answer ask(Agent agent, Prompt prompt, Consumer<Model> asking, Consumer<String> notices) {
        return converse(models -> models.ask(agent, prompt, asking, notices));
    }

    private Answer firstToAnswer(
            CopilotLine copilot, Agent agent, Prompt prompt, Consumer<Model> asking, Consumer<String> notices) {
        List<Model> models = lineup.of(agent);
        for (int at = 0; at < models.size() - 1; at++) {
            Model model = models.get(at);
            String fallback =
                    agent.title() + " falls back to " + models.get(at + 1).name() + ".";
            try {
                Answer answer = breaker(model).executeSupplier(() -> askOne(copilot, model, prompt, asking, notices));
                if (!StopReasons.declined(answer.reply().cutOff())) {
                    return answer;
                }
                notices.accept("%s declined to go on (%s). %s"
                        .formatted(model.name(), answer.reply().cutOff(), fallback));
            } catch (Fault fault) {
                notices.accept(model.name() + " failed with " + fault.describe(secrets) + ". " + fallback);
            } catch (CallNotPermittedException resting) {
                notices.accept(model.name() + " failed a moment ago. " + fallback);
            }
        }
        Model last = models.get(models.size() - 1);
        try {
            return askOne(copilot, last, prompt, asking, notices);
        } catch (Fault fault) {
            if (fault.kind() == Fault.Kind.NOT_RUNNING) {
                throw Provider.named(last.provider()).orElseThrow().notRunning(environment, THEN_RESUME);
            }
            throw Problem.failed(
                    agent.title() + " got no reply from " + last.name() + ", and has no other model to try.",
                    "It failed with " + fault.describe(secrets) + ".",
                    fault.kind() == Fault.Kind.PASSING
                            ? "Wait for the provider or the network" + THEN_RESUME
                            : "Check the model's id, or run the same command with another --model.");
        }
    }

    /** Throws a {@link Fault} only where another model might do better. */
    private Answer askOne(
            CopilotLine copilot, Model listed, Prompt prompt, Consumer<Model> asking, Consumer<String> notices) {
        Model model = asServed(listed);
        Optional<Provider> provider = Provider.named(model.provider());
        Line once = provider.map(service -> service.line(environment, patience.stallAt(service)))
                .orElse(copilot);
        asking.accept(model);
        try {
            return new Answer(model, concessions.ask(retries.persistent(once, notices), model, prompt, notices));
        } catch (Fault fault) {
            String why = "It answered " + fault.describe(secrets) + ".";
            throw switch (fault.kind()) {
                case BAD_KEY ->
                    provider.isEmpty()
                            ? Copilot.notSignedIn(why)
                            : Problem.waiting(
                                    "The key for " + model.name() + " was refused.",
                                    why,
                                    "Set " + provider.get().keyVariable() + " to a working key" + THEN_RESUME);
                case BLOCKED ->
                    Problem.waiting(
                            "Atlas cannot reach " + model.name() + ".",
                            fault.describe(secrets) + ".",
                            "Put that right" + THEN_RESUME);
                case NO_QUOTA ->
                    Problem.waiting(
                            "The quota for " + model.name() + " is spent.",
                            why,
                            "Add credit or wait for the quota to renew" + THEN_RESUME);
                case CONTEXT_FULL -> new ContextFull(model.name() + " answered " + fault.describe(secrets));
                case PASSING, NOT_RUNNING, GARBLED, INVALID, DECLINED, UNAVAILABLE -> fault;
            };
        }
    }

    /** Asked once for each model, and only when that model is needed. */
    private Model asServed(Model model) {
        return Provider.named(model.provider())
                .map(provider -> served.computeIfAbsent(model, listed -> provider.fit(listed, environment)))
                .orElse(model);
    }

    /** Once a model has used up its tries, later requests go straight to the next for a while. */
    private CircuitBreaker breaker(Model model) {
        return breakers.computeIfAbsent(
                model.name(),
                name -> CircuitBreaker.of(
                        name,
                        CircuitBreakerConfig.custom()
                                .slidingWindowSize(1)
                                .minimumNumberOfCalls(1)
                                .permittedNumberOfCallsInHalfOpenState(1)
                                .slowCallDurationThreshold(Duration.ofDays(1))
                                .waitDurationInOpenState(REST)
                                .recordException(error -> error instanceof Fault fault && !fault.ofThisRequest())
                                .build()));
    }
}
