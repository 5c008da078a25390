package atlas.agents.servers;

import atlas.agents.sandbox.SecretValues;
import atlas.platform.Environment;
import atlas.platform.Network;
import atlas.platform.Problem;
import atlas.platform.Secrets;
import atlas.platform.Text;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes the servers' secrets Atlas's own keys, which are masked everywhere and reach no child process. */
public final class ServerSecrets {
    /** As Claude Code writes it, with or without a default, and as VS Code and Cursor do. */
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{(?:env:)?(\\w+)(?::-([^}]*))?}");

    /** A URL's password, a name with its value, or a header's credential. */
    private static final Pattern WITHIN = Pattern.compile("(?i)://[^/\\s:@]*:([^/\\s@]+)@"
            + "|(?:key|token|secret|password)\"?[=:] ?\"?([^\\s&\"]+)|\\b(?:bearer|basic|token) ([^\\s\"]+)");

    private final Environment environment;
    private final Set<String> names = new HashSet<>();
    private final Set<String> values = new HashSet<>();

    private ServerSecrets(Environment environment) {
        this.environment = environment;
    }

    /** The environment with each such secret moved under a name that marks it as a key. */
    public static Environment guard(Environment environment) {
        var file = new ServerFile(environment);
        if (!file.exists()) {
            return environment;
        }
        var found = new ServerSecrets(environment);
        try {
            file.entries().values().forEach(found::look);
        } catch (Problem | UncheckedIOException unreadable) {
            // A run stops at it, and the doctor names it. Other commands need not.
            return environment;
        }
        Environment guarded = environment.without(found.names::contains);
        for (String name : found.names) {
            guarded = guarded.with(Secrets.GUARDED + name, environment.get(name).orElseThrow());
        }
        for (String value : found.values) {
            guarded = guarded.with(Secrets.GUARDED + Text.digest(value), value);
        }
        return guarded;
    }

    /** A setting with its variables filled in. */
    static String expand(String text, String server, Environment environment) {
        var file = new ServerFile(environment);
        return VARIABLE.matcher(text).replaceAll(variable -> {
            String name = variable.group(1);
            if (Secrets.isModelKey(name)) {
                throw file.wrong("%s asks for %s, and no server gets a model's key.".formatted(server, name));
            }
            return Matcher.quoteReplacement(environment
                    .get(name)
                    .or(() -> environment.get(Secrets.GUARDED + name))
                    .or(() -> Optional.ofNullable(variable.group(2)))
                    .orElseThrow(() -> Problem.usage(
                            "The MCP server %s needs %s.".formatted(server, name),
                            "%s names that variable, and it is not set.".formatted(file.file()),
                            "export %s=…, then run the same command".formatted(name))));
        });
    }

    private void look(JsonNode server) {
        server.path("env").forEachEntry((name, value) -> look(name, value.asText()));
        server.path("headers").forEachEntry((name, value) -> look(name, value.asText()));
        look("", server.path("url").asText());
        String before = "";
        for (JsonNode argument : server.path("args")) {
            look(before.startsWith("-") && !before.contains("=") ? before : "", argument.asText());
            before = argument.asText();
        }
    }

    private void look(String slot, String text) {
        VARIABLE.matcher(text).results().map(variable -> variable.group(1)).forEach(name -> {
            List<String> within = within(environment.get(name).orElse(""));
            values.addAll(within);
            if (!within.isEmpty() || SecretValues.named(name)) {
                withhold(name);
            }
        });
        List<String> within = within(text);
        for (String secret : within.isEmpty() && SecretValues.named(slot) ? List.of(text) : within) {
            Matcher variable = VARIABLE.matcher(secret);
            if (variable.matches()) {
                withhold(variable.group(1));
                Optional.ofNullable(variable.group(2)).ifPresent(values::add);
            } else if (isSecret(secret) && !secret.contains("${")) {
                values.add(secret);
            }
        }
    }

    private void withhold(String name) {
        // Atlas and the checks need the proxy too, with its password.
        if (!Secrets.isAtlasKey(name)
                && !Network.namesProxy(name)
                && environment.get(name).filter(ServerSecrets::isSecret).isPresent()) {
            names.add(name);
        }
    }

    /** What follows an option such as --no-auth may be the next option. */
    private static boolean isSecret(String value) {
        return !SecretValues.isPath(value) && !value.matches("--?[a-z-]+(=.*)?");
    }

    private static List<String> within(String text) {
        return WITHIN.matcher(text).results().map(ServerSecrets::captured).toList();
    }

    private static String captured(MatchResult match) {
        return match.group(match.group(1) != null ? 1 : match.group(2) != null ? 2 : 3);
    }
}
