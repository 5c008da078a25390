package atlas.agents.routing;

import static atlas.agents.Agent.CERBERUS;
import static atlas.agents.Agent.HERMES;
import static atlas.agents.Agent.ORACLE;
import static atlas.agents.Agent.SISYPHUS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import atlas.agents.Agent;
import atlas.agents.AgentFiles;
import atlas.agents.models.Model;
import atlas.agents.models.Usage;
import atlas.agents.testing.ModelServer;
import atlas.agents.testing.Reply;
import atlas.platform.Disk;
import atlas.platform.Environment;
import atlas.platform.Problem;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LineupTest {
    private final Map<Agent, String> pinned = new HashMap<>();
    private final Map<Agent, List<String>> configured = new HashMap<>();
    private final Map<String, String> variables = new HashMap<>();

    @TempDir
    Path home;

    @ParameterizedTest
    @CsvSource({
        "anthropic, ANTHROPIC_API_KEY",
        "openai, OPENAI_API_KEY",
        "gemini, GEMINI_API_KEY",
        "gemini, GOOGLE_API_KEY",
        "openrouter, OPENROUTER_API_KEY",
        "azure, AZURE_OPENAI_API_KEY AZURE_OPENAI_ENDPOINT"
    })
    void anyOneKeyIsEnoughForAllSevenAgents(String provider, String keys) {
        Lineup lineup = with(keys.split(" ", -1));

        assertThat(Agent.values()).allMatch(agent -> lineup.of(agent).stream().allMatch(Model::priced));
        assertThat(lineup.providersBut(Set.of())).containsExactly(provider);
        assertThat(Lineup.anyReachable(new Environment(variables))).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"ollama, OLLAMA_HOST, ''", "chat, CHAT_BASE_URL, /v1"})
    void aServerOfOnesOwnIsAskedWhichModelItHas(String provider, String variable, String path) {
        try (var server = new ModelServer(request -> Reply.error(500))) {
            variables.put(variable, server.url() + path);

            assertThat(names(with(), HERMES)).containsExactly(provider + "/" + ModelServer.LISTED);
        }
    }

    @Test
    void aServerIsNotAskedWhenItsModelIsNamed() {
        variables.putAll(Map.of("OLLAMA_HOST", "not a host", "OLLAMA_MODEL", "coder:7b"));

        assertThat(names(with(), HERMES)).containsExactly("ollama/coder:7b");
    }

    @Test
    void aServerThatListsNothingIsNamedAsTheCause() {
        try (var server = new ModelServer(request -> Reply.error(500))) {
            variables.put("CHAT_BASE_URL", server.url());
            Lineup lineup = with();

            assertThatThrownBy(() -> lineup.of(HERMES))
                    .hasMessageContainingAll("CHAT_BASE_URL did not list", "404")
                    .extracting(problem -> ((Problem) problem).next())
                    .asString()
                    .startsWith("Check that the server runs");
        }
    }

    @Test
    void soIsOneThatIsStopped() {
        try (var server = new ModelServer(request -> Reply.error(500))) {
            variables.put("OLLAMA_HOST", server.url());
        }

        assertThatThrownBy(() -> with().of(HERMES))
                .isInstanceOfSatisfying(
                        Problem.class, problem -> assertThat(problem.next()).startsWith("Run ollama serve"));
    }

    @Test
    void withNoModelAtAllTheErrorListsTheWaysToGetOne() {
        variables.put("OPENAI_API_KEY", " ");
        Lineup lineup = with();

        assertThat(Lineup.anyReachable(new Environment(variables))).isFalse();
        assertThatThrownBy(() -> lineup.of(ORACLE))
                .isInstanceOfSatisfying(
                        Problem.class,
                        problem -> assertThat(problem.next())
                                .contains("ANTHROPIC_API_KEY", "GEMINI_API_KEY", "CHAT_BASE_URL", "OLLAMA_HOST"));
    }

    @Test
    void withBothUsualKeysEveryAgentHasItsFirstChoiceAndTheRestAreFallbacks() {
        Lineup lineup = with("ANTHROPIC_API_KEY", "OPENAI_API_KEY");

        assertThat(names(lineup, SISYPHUS))
                .containsExactly("anthropic/claude-sonnet-5-5", "openai/gpt-5.3-codex", "openai/gpt-6.2-sol");
        assertThat(lineup.notices()).isEmpty();
    }

    @Test
    void passingOverAFirstChoiceIsAnnounced() {
        assertThat(with("OPENAI_API_KEY").notices())
                .contains(
                        "Atlas, Prometheus, Oracle run on openai/gpt-6.2-sol: Claude Opus 5.5 needs ANTHROPIC_API_KEY.");
    }

    @Test
    void aRetiredModelsSuccessorRunsAndOneThatIsStillServedRunsItself() {
        configured.put(SISYPHUS, List.of("GPT-5.2-Codex (copilot)"));
        configured.put(ORACLE, List.of("Some Future Model", "claude-opus-4.6"));

        Lineup lineup = with("ANTHROPIC_API_KEY", "OPENAI_API_KEY");

        assertThat(names(lineup, SISYPHUS)).startsWith("openai/gpt-5.3-codex");
        assertThat(names(lineup, ORACLE)).containsExactly("anthropic/claude-opus-4-6", "anthropic/claude-opus-5-5");
        assertThat(lineup.notices())
                .contains(
                        "Sisyphus runs on openai/gpt-5.3-codex: GPT-5.2-Codex (copilot) is retired.",
                        "Oracle runs on anthropic/claude-opus-4-6: Some Future Model is not in the catalogue.");
    }

    @Test
    void cerberusPrefersAnotherVendorThanTheImplementersUnlessTold() {
        assertThat(names(with("ANTHROPIC_API_KEY", "GEMINI_API_KEY"), CERBERUS))
                .containsExactly("gemini/gemini-3.1-pro-preview", "anthropic/claude-sonnet-5-5");

        pinned.put(SISYPHUS, "openai/gpt-6.2-sol");
        assertThat(names(with("OPENAI_API_KEY"), CERBERUS)).startsWith("anthropic/claude-sonnet-5-5");

        configured.put(CERBERUS, List.of("GPT-6.2 Sol", "Claude Sonnet 5.5"));
        assertThat(names(with(), CERBERUS)).startsWith("openai/gpt-6.2-sol");
    }

    @Test
    void aPinnedModelIsSentUnchangedAndHasNoFallback() {
        pinned.put(HERMES, "openrouter/Some/Odd:Id");
        pinned.put(ORACLE, "gemini/anything");

        Lineup lineup = with("OPENROUTER_API_KEY");

        assertThat(lineup.of(HERMES)).containsExactly(new Model("openrouter", "Some/Odd:Id", 128_000));
        assertThat(lineup.of(HERMES).get(0).cost(Usage.NONE)).isEmpty();
        assertThatThrownBy(() -> lineup.of(ORACLE)).hasMessageContaining("GEMINI_API_KEY");
    }

    @Test
    void aPinThatNamesNoProviderIsWrongUsage() {
        pinned.put(HERMES, "antropic/x");

        assertThatThrownBy(this::with).isInstanceOfSatisfying(Problem.class, problem -> {
            assertThat(problem.kind()).isEqualTo(Problem.Kind.USAGE);
            assertThat(problem.why()).contains("anthropic, openai");
        });
    }

    @Test
    void theUsersOwnCatalogueAddsModelsAndPrices() {
        Disk.write(home.resolve("models.yaml"), """
                models:
                  House Coder:
                    ids: {chat: house/coder}
                    context: 64_000
                    price: [1, 10, 0.1]
                tiers:
                  fast: House Coder
                """);
        variables.put("CHAT_MODEL", "other");

        Model model = with("CHAT_BASE_URL").of(HERMES).get(0);

        assertThat(model.name()).isEqualTo("chat/house/coder");
        assertThat(model.contextWindow()).isEqualTo(64_000);
        assertThat(model.cost(new Usage(1_000_000, 20_000_000, 4_000_000, 800_000)))
                .hasValue(1 + 2 + 4 + 8);
    }

    @Test
    void aMistakeInTheUsersCatalogueNamesTheLineAndTheNearestKey() {
        Disk.write(home.resolve("models.yaml"), "models:\n  Mine:\n    contxt: 9000\n");

        assertThatThrownBy(this::with).hasMessageContaining("line 3").hasMessageContaining("\"context\"");
    }

    @Test
    void itSaysWhyAnAgentHasItsModel() {
        configured.put(HERMES, List.of("openai/quick", "anthropic/mine"));
        configured.put(Agent.ORACLE, List.of("anthropic/mine"));

        Lineup lineup = with("ANTHROPIC_API_KEY");

        assertThat(lineup.why(HERMES)).startsWith("openai/quick needs OPENAI_API_KEY, so this stands in");
        assertThat(lineup.why(Agent.ORACLE)).isEqualTo("The first on its list in .atlas/config.yaml.");
    }

    private Lineup with(String... keys) {
        List.of(keys).forEach(key -> variables.put(key, "set"));
        variables.put("ATLAS_HOME", home.toString());
        return Lineup.resolve(
                AgentFiles.load(List.of()), pinned, configured, new Environment(variables), Optional.empty());
    }

    private static List<String> names(Lineup lineup, Agent agent) {
        return lineup.of(agent).stream().map(Model::name).toList();
    }
}
