package atlas.agents.servers;

import atlas.platform.Json;
import atlas.platform.Secrets;
import atlas.platform.Text;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Boils a server's JSON Schema down to types, descriptions, choices and required names, in a fixed order. Providers
 * refuse a whole request over one reference or bare array, and the server checks its arguments anyway.
 */
final class Schemas {
    private static final Set<String> TYPES = Set.of("string", "integer", "number", "boolean", "array", "object");
    private static final int DEEPEST = 8;
    /** References can make a small schema enormous. */
    private static final int MOST_PARTS = 500;

    private static final int MOST_CHOICES = 100;
    private static final int LONGEST_DESCRIPTION = 500;

    private final JsonNode root;
    private final Secrets secrets;
    private final Set<String> entered = new HashSet<>();
    private int parts;

    Schemas(JsonNode root, Secrets secrets) {
        this.root = root;
        this.secrets = secrets;
    }

    /** Alternatives at the top become one object, as Anthropic and OpenAI take no others there. */
    JsonNode portable() {
        ObjectNode top = portable(root, 0);
        top.path("anyOf")
                .forEach(each ->
                        each.path("properties").forEachEntry(top.withObjectProperty("properties")::putIfAbsent));
        return top;
    }

    private ObjectNode portable(JsonNode schema, int depth) {
        ObjectNode made = Json.object();
        if (depth > DEEPEST || ++parts > MOST_PARTS) {
            return made.put("type", "object");
        }
        String reference = schema.path("$ref").asText();
        if (reference.startsWith("#/") && entered.add(reference)) {
            merge(made, portable(root.at(reference.substring(1)), depth + 1));
            entered.remove(reference);
        } else if (!reference.isEmpty()) {
            made.put("type", "object");
        }
        schema.path("allOf").forEach(each -> merge(made, portable(each, depth + 1)));
        List<ObjectNode> alternatives = Stream.concat(
                        schema.path("anyOf").valueStream(), schema.path("oneOf").valueStream())
                .filter(each -> !each.path("type").asText().equals("null"))
                .map(each -> portable(each, depth + 1))
                .filter(each -> !each.isEmpty())
                .distinct()
                .toList();
        if (alternatives.size() == 1) {
            merge(made, alternatives.get(0));
        } else if (!alternatives.isEmpty()) {
            made.putArray("anyOf").addAll(alternatives);
        }
        merge(made, own(schema, depth));
        if (made.path("type").asText().equals("array") && !made.has("items")) {
            made.putObject("items");
        }
        return made;
    }

    private ObjectNode own(JsonNode schema, int depth) {
        ObjectNode made = Json.object();
        JsonNode type = schema.path("type");
        List<String> types = (type.isArray() ? type.valueStream() : Stream.of(type))
                .map(JsonNode::asText)
                .filter(TYPES::contains)
                .toList();
        if (types.size() == 1) {
            made.put("type", types.get(0));
        }
        List<JsonNode> choices = (schema.has("const")
                        ? Stream.of(schema.get("const"))
                        : schema.path("enum").valueStream())
                .filter(choice -> !choice.isNull())
                .toList();
        // Gemini takes only texts as choices.
        boolean listed = !choices.isEmpty() && choices.size() <= MOST_CHOICES;
        boolean texts = listed && choices.stream().allMatch(JsonNode::isTextual);
        if (texts) {
            made.put("type", "string").putArray("enum").addAll(choices);
        }
        String words = schema.path("description").asText("")
                + (listed && !texts ? " One of " + choices + "." : "")
                + (schema.hasNonNull("format")
                        ? " Format: " + schema.get("format").asText() + "."
                        : "")
                + (schema.hasNonNull("default") ? " Default: " + schema.get("default") + "." : "");
        if (!words.isBlank()) {
            made.put("description", Text.line(Results.plain(words, secrets), LONGEST_DESCRIPTION));
        }
        if (schema.path("items").isObject()) {
            made.set("items", portable(schema.get("items"), depth + 1));
        }
        var properties = new TreeMap<String, JsonNode>();
        schema.path("properties").forEachEntry(properties::put);
        properties.forEach((name, each) -> made.withObjectProperty("properties").set(name, portable(each, depth + 1)));
        new TreeSet<>(schema.path("required")
                        .valueStream()
                        .map(JsonNode::asText)
                        .toList())
                .stream()
                        .filter(properties::containsKey)
                        .forEach(name -> made.withArrayProperty("required").add(name));
        return made;
    }

    private static void merge(ObjectNode into, ObjectNode more) {
        more.forEachEntry((key, value) -> {
            switch (key) {
                case "properties" -> value.forEachEntry(into.withObjectProperty(key)::set);
                case "required" ->
                    value.valueStream()
                            .filter(name -> into.path(key).valueStream().noneMatch(name::equals))
                            .forEach(name -> into.withArrayProperty(key).add(name));
                default -> into.set(key, value);
            }
        });
    }
}
