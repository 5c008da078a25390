package atlas.agents.models;

import atlas.platform.Environment;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The services that Atlas calls over HTTP. One with a usual address needs its key; one without needs its address.
 * A wire is made in a lambda, since a constructor reference would load its class at start-up.
 */
final class Provider {
    static final String AZURE = "azure";
    static final String OPENROUTER = "openrouter";
    static final String CHAT = "chat";
    static final String OLLAMA = "ollama";

    static final List<Provider> ALL = List.of(
            new Provider(
                    "anthropic",
                    "ANTHROPIC_BASE_URL",
                    "https://api.anthropic.com",
                    () -> new AnthropicWire(),
                    "ANTHROPIC_API_KEY"),
            new Provider(
                    "openai",
                    "OPENAI_BASE_URL",
                    "https://api.openai.com/v1",
                    () -> new ResponsesWire(),
                    "OPENAI_API_KEY"),
            new Provider(
                    "gemini",
                    "GEMINI_BASE_URL",
                    "https://generativelanguage.googleapis.com",
                    () -> new GeminiWire(),
                    "GEMINI_API_KEY",
                    "GOOGLE_API_KEY"),
            new Provider(AZURE, "AZURE_OPENAI_ENDPOINT", "", () -> new ResponsesWire(), "AZURE_OPENAI_API_KEY"),
            new Provider(
                    OPENROUTER,
                    "OPENROUTER_BASE_URL",
                    "https://openrouter.ai/api/v1",
                    () -> new ChatWire(),
                    "OPENROUTER_API_KEY"),
            new Provider(CHAT, "CHAT_BASE_URL", "", () -> new ChatWire(), "CHAT_API_KEY"),
            new Provider(OLLAMA, "OLLAMA_HOST", "", () -> new OllamaWire(), "OLLAMA_API_KEY"));

    final String id;
    final String urlVariable;
    final String usualUrl;
    final Supplier<Wire> wire;
    final List<String> keyVariables;

    private Provider(String id, String urlVariable, String usualUrl, Supplier<Wire> wire, String... keyVariables) {
        this.id = id;
        this.urlVariable = urlVariable;
        this.usualUrl = usualUrl;
        this.wire = wire;
        this.keyVariables = List.of(keyVariables);
    }

    static Optional<Provider> named(String name) {
        return ALL.stream()
                .filter(provider -> provider.id.equalsIgnoreCase(name))
                .findFirst();
    }

    static List<String> ids() {
        return Stream.concat(ALL.stream().map(provider -> provider.id), Stream.of(Copilot.ID))
                .toList();
    }

    static boolean anyConfigured(Environment environment) {
        return ALL.stream().anyMatch(provider -> provider.configured(environment));
    }

    /** The variables that the user has to set. */
    List<String> needs() {
        if (id.equals(AZURE)) {
            return List.of(urlVariable, keyVariables.get(0));
        }
        return List.of(usualUrl.isEmpty() ? urlVariable : keyVariables.get(0));
    }

    boolean configured(Environment environment) {
        return needs().stream()
                .allMatch(name -> (name.equals(urlVariable) ? environment.get(name) : key(environment)).isPresent());
    }

    /** Whether a model of this provider can be asked for by name. Ollama needs no set-up for that. */
    boolean usable(Environment environment) {
        return id.equals(OLLAMA) || configured(environment);
    }

    Optional<String> key(Environment environment) {
        return keyVariables.stream()
                .flatMap(name -> environment.get(name).stream())
                .map(String::strip)
                .findFirst();
    }

    /** Whether the server may be the user's own, with a small model on a slow machine. */
    static boolean selfHosted(String id) {
        return id.equals(CHAT) || id.equals(OLLAMA);
    }

    /** What to assume of a model that the catalogue does not know. Ollama sets aside memory for all of it. */
    static long usualContext(String id) {
        return id.equals(OLLAMA) ? 32_768 : 128_000;
    }
}
