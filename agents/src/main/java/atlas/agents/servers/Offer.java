package atlas.agents.servers;

import atlas.agents.tools.Tool;
import atlas.platform.Json;
import atlas.platform.Secrets;
import atlas.platform.Text;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.Map;

/**
 * A server's tool, under names that every provider takes.
 *
 * @param name as the server has it
 * @param arguments the server's name for each argument that models are shown
 */
record Offer(String name, boolean reads, Tool.Spec spec, Map<String, String> arguments) {
    private static final int LONGEST_NAME = 64;
    /** Azure OpenAI takes 1,024 characters. */
    private static final int LONGEST_DESCRIPTION = 900;

    static Offer of(Server server, JsonNode tool, Secrets secrets) {
        String name = tool.path("name").asText();
        boolean reads = server.readOnly().contains(name)
                || tool.at("/annotations/readOnlyHint").asBoolean(false);
        JsonNode schema = new Schemas(tool.path("inputSchema"), secrets).portable();
        ObjectNode parameters = Json.object().put("type", "object");
        ObjectNode properties = parameters.putObject("properties");
        var arguments = new HashMap<String, String>();
        schema.path("properties").forEachEntry((own, property) -> {
            arguments.put(fit(own), own);
            properties.set(fit(own), property);
        });
        var required = parameters.putArray("required");
        schema.path("required").forEach(own -> required.add(fit(own.asText())));
        String description =
                Text.line(Results.plain(tool.path("description").asText(name), secrets), LONGEST_DESCRIPTION)
                        + (reads ? "" : " The user is asked before each call.");
        return new Offer(
                name, reads, new Tool.Spec(fit(server.name() + "__" + name), description, parameters), arguments);
    }

    /** A model's arguments under the server's names. */
    JsonNode asSent(JsonNode given) {
        ObjectNode sent = Json.object();
        given.forEachEntry((shown, value) -> sent.set(arguments.getOrDefault(shown, shown), value));
        return sent;
    }

    /** A name that had to change ends in a digest, so that two never become one. */
    private static String fit(String name) {
        if (name.matches("[A-Za-z_][\\w-]*") && name.length() <= LONGEST_NAME) {
            return name;
        }
        String plain = name.replaceAll("[^\\w-]", "_").replaceFirst("^(?=[\\d-])", "_");
        String digest = "_" + Text.digest(name).substring(0, 6);
        return plain.substring(0, Math.min(plain.length(), LONGEST_NAME - digest.length())) + digest;
    }
}
