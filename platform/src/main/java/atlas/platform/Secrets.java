package atlas.platform;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The secret values that Atlas knows of, so that it can keep them out of prompts, logs and commits. */
public final class Secrets {
    public static final String MASK = "[secret]";
    /** Starts the name under which Atlas keeps any other secret as one of its keys. */
    public static final String GUARDED = "ATLAS_GUARDED_";

    private static final Set<String> ATLAS_KEYS = Set.of(
            "ANTHROPIC_API_KEY",
            "ANTHROPIC_AUTH_TOKEN",
            "OPENAI_API_KEY",
            "AZURE_OPENAI_API_KEY",
            "OPENROUTER_API_KEY",
            "GEMINI_API_KEY",
            "GOOGLE_API_KEY",
            "OLLAMA_API_KEY",
            "CHAT_API_KEY",
            "COPILOT_GITHUB_TOKEN",
            "COPILOT_PROVIDER_API_KEY",
            "COPILOT_PROVIDER_BEARER_TOKEN",
            "ATLAS_STATE_KEY");
    private static final Set<String> TRACKER_KEYS = Set.of(
            "JIRA_API_TOKEN",
            "JIRA_PERSONAL_TOKEN",
            "GH_TOKEN",
            "GITHUB_TOKEN",
            "GH_ENTERPRISE_TOKEN",
            "GITHUB_ENTERPRISE_TOKEN",
            "SYSTEM_ACCESSTOKEN",
            "AZURE_DEVOPS_EXT_PAT");
    private static final Pattern SECRET_NAME =
            Pattern.compile("(?i)(^|_)(API_?KEY|ACCESS_KEY|PRIVATE_KEY|SECRET(_KEY)?|TOKEN|PASSWORD|PASSWD|PAT)$");
    // Shorter values, such as "true" or "postgres", would mask ordinary words.
    private static final int SHORTEST = 12;

    private final List<String> values;

    /** Longest first, so that a value that holds another is masked whole. */
    private Secrets(Stream<String> values) {
        this.values = values.map(String::strip)
                .filter(value -> value.length() >= SHORTEST)
                .distinct()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList();
    }

    public static Secrets of(Environment environment) {
        return new Secrets(environment.variables().entrySet().stream()
                .flatMap(variable -> secretsIn(variable.getKey(), variable.getValue())));
    }

    private static Stream<String> secretsIn(String name, String value) {
        if (looksSecret(name)) {
            return Stream.of(value);
        }
        return value.contains("@") && Network.namesProxy(name)
                ? new ProxySetting(name, value.strip()).secrets()
                : Stream.empty();
    }

    public Secrets plus(Collection<String> more) {
        return new Secrets(Stream.concat(values.stream(), more.stream()));
    }

    /** Whether a variable holds a model's or a tracker's key. */
    public static boolean isAtlasKey(String name) {
        return isModelKey(name) || TRACKER_KEYS.contains(name);
    }

    /** Whether it is a key that not even a server of the user's own may be given. */
    public static boolean isModelKey(String name) {
        return ATLAS_KEYS.contains(name) || name.startsWith(GUARDED);
    }

    public static boolean looksSecret(String name) {
        return isAtlasKey(name) || SECRET_NAME.matcher(name).find();
    }

    public String mask(String text) {
        String masked = text;
        for (String value : values) {
            masked = masked.replace(value, MASK);
        }
        return masked;
    }

    /** Whether one of them is in a line that a diff adds. */
    public boolean addedBy(String diff) {
        return diff.lines().anyMatch(line -> line.startsWith("+") && appearIn(line));
    }

    public boolean appearIn(String text) {
        return values.stream().anyMatch(text::contains);
    }

    /** What kind of secret a line holds, such as "a GitHub token". Never the value. */
    public Optional<String> kindIn(String line) {
        return KeyFormat.kindIn(line)
                .or(() ->
                        appearIn(line) ? Optional.of("a secret from your environment or settings") : Optional.empty());
    }
}
