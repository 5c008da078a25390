package atlas.agents.testing;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A request to a {@link ModelServer}, read the same way in every wire format.
 *
 * @param headers with names in lower case
 * @param sent the body, exactly as it came
 */
public record Request(Format format, String path, Map<String, String> headers, String sent, JsonNode body) {
    private enum Kind {
        TOLD,
        SAID,
        CALL,
        RESULT
    }

    private record Part(Kind kind, String text) {
        boolean byModel() {
            return kind == Kind.SAID || kind == Kind.CALL;
        }
    }

    public String model() {
        return format == Format.GEMINI
                ? path.replaceAll(".*/models/|:stream.*", "")
                : body.path("model").asText();
    }

    /** All that the model is shown, but for the tools' definitions. */
    public String text() {
        return parts().stream().map(Part::text).collect(Collectors.joining("\n"));
    }

    /** How many replies the conversation has had. */
    public int step() {
        int replies = 0;
        boolean inReply = false;
        for (Part part : parts()) {
            replies += part.byModel() && !inReply ? 1 : 0;
            inReply = part.byModel();
        }
        return replies;
    }

    public List<String> tools() {
        return (format == Format.GEMINI ? body.at("/tools/0/functionDeclarations") : body.path("tools"))
                .valueStream()
                .map(tool -> function(tool).path("name").asText())
                .toList();
    }

    /** The results of the latest reply's calls. */
    public List<String> results() {
        var results = new ArrayList<String>();
        for (Part part : parts()) {
            if (part.byModel()) {
                results.clear();
            } else if (part.kind() == Kind.RESULT) {
                results.add(part.text());
            }
        }
        return results;
    }

    /** Providers refuse a request unless each call has its result before anything else is said. */
    boolean answersEveryCall() {
        int open = 0;
        for (Part part : parts()) {
            open += part.kind() == Kind.CALL ? 1 : part.kind() == Kind.RESULT ? -1 : 0;
            if (open < 0 || (open > 0 && part.kind() == Kind.TOLD)) {
                return false;
            }
        }
        return open == 0;
    }

    private List<Part> parts() {
        var parts = new ArrayList<Part>();
        read(body.path("system"), Kind.TOLD, parts);
        read(body.at("/systemInstruction/parts"), Kind.TOLD, parts);
        Stream.of("messages", "input", "contents")
                .flatMap(name -> body.path(name).valueStream())
                .forEach(message -> read(message, Kind.TOLD, parts));
        return parts;
    }

    private static void read(JsonNode node, Kind outer, List<Part> parts) {
        Kind kind = switch (node.path("role").asText(node.path("type").asText())) {
            case "assistant", "model" -> Kind.SAID;
            case "tool", "tool_result", "function_call_output" -> Kind.RESULT;
            case "tool_use", "function_call" -> Kind.CALL;
            default -> outer;
        };
        if (node.isTextual()) {
            parts.add(new Part(kind, node.asText()));
        } else if (node.isArray()) {
            node.forEach(item -> read(item, kind, parts));
        } else if (kind == Kind.CALL) {
            JsonNode call = function(node);
            JsonNode arguments = Stream.of("input", "arguments", "args")
                    .filter(call::has)
                    .map(call::get)
                    .findFirst()
                    .orElseThrow();
            parts.add(new Part(
                    kind, call.path("name").asText() + (arguments.isTextual() ? arguments.asText() : arguments)));
        } else if (node.isObject()) {
            Stream.of("text", "content", "parts", "output").forEach(name -> read(node.path(name), kind, parts));
            Stream.of("tool_calls", "functionCall")
                    .filter(node::hasNonNull)
                    .forEach(name -> read(node.path(name), Kind.CALL, parts));
            read(node.at("/functionResponse/response/response"), Kind.RESULT, parts);
        }
    }

    private static JsonNode function(JsonNode node) {
        return node.has("function") ? node.path("function") : node;
    }
}
