package atlas.agents.testing;

import atlas.platform.Disk;
import atlas.platform.Json;
import atlas.platform.Text;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** A scripted program named {@code copilot}, signed in and with no models until it is told otherwise. */
public final class FakeCopilot {
    private final Path folder;

    public FakeCopilot(Path folder) {
        this.folder = folder;
        Disk.io(() -> {
            NodeProgram.install("copilot.cjs", folder.resolve("copilot"));
            Files.writeString(folder.resolve("calls.jsonl"), "");
            return Files.writeString(folder.resolve("script.json"), """
                    {"protocol": 3, "signedIn": true, "models": [], "asked": 0}""");
        });
    }

    public static Map<String, Object> calls(Call... calls) {
        return Map.of("calls", List.of(calls));
    }

    public static Map<String, Object> error(String type, String message) {
        return Map.of("error", Map.of("errorType", type, "message", message));
    }

    /** The test's own PATH follows, for node. */
    public String path() {
        return folder + File.pathSeparator + System.getenv("PATH");
    }

    public FakeCopilot offers(String id, String name, String policy) {
        ObjectNode model = Json.object().put("id", id).put("name", name);
        model.putObject("policy").put("state", policy);
        model.putObject("capabilities").putObject("limits").put("max_prompt_tokens", 8000);
        return change(script -> script.withArrayProperty("models").add(model));
    }

    /** The replies in order of request, and the last one ever after. */
    public FakeCopilot replies(Object... replies) {
        return with("replies", replies);
    }

    public FakeCopilot with(String setting, Object value) {
        return change(script -> script.set(setting, Json.MAPPER.valueToTree(value)));
    }

    /** The parameters of each call of a method. A start of the program counts as one, named "start". */
    public List<JsonNode> heard(String method) {
        return Text.read(folder.resolve("calls.jsonl"))
                .lines()
                .map(Json::read)
                .filter(call -> call.path("method").asText().equals(method))
                .map(call -> call.path("params"))
                .toList();
    }

    public List<String> heard(String method, String pointer) {
        return heard(method).stream().map(call -> call.at(pointer).asText()).toList();
    }

    /** The records that are still in the config folders that its sessions were given. */
    public List<Path> sessions() {
        return heard("session.create", "/configDir").stream()
                .map(config -> Path.of(config, "events.json"))
                .filter(Files::exists)
                .toList();
    }

    private FakeCopilot change(Consumer<ObjectNode> edit) {
        Path file = folder.resolve("script.json");
        var script = (ObjectNode) Json.read(Text.read(file));
        edit.accept(script);
        Disk.io(() -> Files.writeString(file, script.toString()));
        return this;
    }
}
