package atlas.agents.servers;

import atlas.agents.Agent;
import atlas.platform.Environment;
import atlas.platform.Json;
import atlas.platform.Problem;
import atlas.platform.Text;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Reads mcp.json in the user's config folder. Keys that other programs keep in such a file are passed over. */
record ServerFile(Path file) {
    private static final int USUAL_SECONDS = 60;
    private static final int MOST_SECONDS = 1_800;

    ServerFile(Environment environment) {
        this(environment.configFolder().resolve("mcp.json"));
    }

    boolean exists() {
        return Files.isRegularFile(file);
    }

    /** Those that are not disabled, by name. */
    List<Server> servers() {
        return entries().entrySet().stream()
                .filter(entry -> !entry.getValue().path("disabled").asBoolean())
                .map(entry -> server(entry.getKey(), entry.getValue()))
                .toList();
    }

    /** Each server's settings as they were written. */
    Map<String, JsonNode> entries() {
        var entries = new TreeMap<String, JsonNode>();
        JsonNode top = exists() ? parse() : Json.object();
        if (!top.isEmpty() && !top.path("mcpServers").isObject()) {
            throw wrong("It needs an object called \"mcpServers\".");
        }
        top.path("mcpServers").forEachEntry(entries::put);
        return entries;
    }

    Problem wrong(String why) {
        return Problem.usage(file + " cannot be used.", why, "Correct it, then run the same command.");
    }

    private JsonNode parse() {
        try {
            return Json.MAPPER
                    .reader()
                    .withFeatures(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
                    .readTree(Text.read(file));
        } catch (JsonProcessingException e) {
            // Jackson's own words would quote the text, which may be a token.
            throw wrong("It is not JSON"
                    + (e.getLocation() == null
                            ? "."
                            : " at line " + e.getLocation().getLineNr() + "."));
        }
    }

    private Server server(String name, JsonNode settings) {
        if (settings.path("type").asText().equals("sse")) {
            throw wrong(name + " uses the old SSE transport. Give the server's streamable HTTP address, often /mcp.");
        }
        if (settings.path("command").asText("").isBlank()
                == settings.path("url").asText("").isBlank()) {
            throw wrong(name + " needs either \"command\" or \"url\".");
        }
        List<Agent> agents = texts(name, settings, "agents").stream()
                .map(agent -> Agent.named(agent).orElseThrow(() -> noSuchAgent(name, agent)))
                .distinct()
                .sorted(Comparator.naturalOrder())
                .toList();
        if (agents.isEmpty()) {
            throw wrong(name + " does not say who may use it. Add, for example: \"agents\": [\"prometheus\"]");
        }
        JsonNode seconds = settings.path("timeoutSeconds");
        if (!seconds.isMissingNode() && (!seconds.isInt() || seconds.asInt() < 1 || seconds.asInt() > MOST_SECONDS)) {
            throw wrong("\"timeoutSeconds\" of %s must be a number from 1 to %d.".formatted(name, MOST_SECONDS));
        }
        return new Server(
                name,
                agents,
                settings.has("tools") ? Optional.of(texts(name, settings, "tools")) : Optional.empty(),
                texts(name, settings, "readOnly"),
                Duration.ofSeconds(seconds.asInt(USUAL_SECONDS)),
                settings.has("url") && !settings.path("url").asText("").isBlank()
                        ? new Server.Remote(settings.path("url").asText(), pairs(name, settings, "headers"))
                        : new Server.Local(
                                settings.path("command").asText(),
                                texts(name, settings, "args"),
                                pairs(name, settings, "env"),
                                settings.path("cwd").asText("")));
    }

    private Problem noSuchAgent(String server, String agent) {
        List<String> known = Stream.of(Agent.values()).map(Agent::id).toList();
        return wrong("%s names the agent \"%s\"; the nearest is \"%s\"."
                .formatted(server, agent, Text.nearest(agent, known).orElseThrow()));
    }

    private List<String> texts(String name, JsonNode settings, String key) {
        JsonNode list = settings.path(key);
        if (!list.isMissingNode() && !(list.isArray() && list.valueStream().allMatch(JsonNode::isValueNode))) {
            throw wrong("\"%s\" of %s must be a list of texts.".formatted(key, name));
        }
        return list.valueStream().map(JsonNode::asText).toList();
    }

    private Map<String, String> pairs(String name, JsonNode settings, String key) {
        JsonNode object = settings.path(key);
        if (!object.isMissingNode()
                && !(object.isObject() && object.valueStream().allMatch(JsonNode::isValueNode))) {
            throw wrong("\"%s\" of %s must be names with texts.".formatted(key, name));
        }
        var pairs = new TreeMap<String, String>();
        object.forEachEntry((each, value) -> pairs.put(each, value.asText("")));
        return pairs;
    }
}
