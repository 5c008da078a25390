package atlas.agents.copilot;

import atlas.agents.models.Fault;
import atlas.agents.models.Model;
import atlas.agents.models.ModelReply;
import atlas.agents.models.Prompt;
import atlas.agents.models.StopReasons;
import atlas.agents.models.ToolCall;
import atlas.agents.models.Usage;
import atlas.platform.Disk;
import atlas.platform.Json;
import atlas.platform.Overlap;
import atlas.platform.Text;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/**
 * A session of the Copilot CLI, taken one reply at a time. The CLI runs a loop of its own, which waits for each tool's
 * result. Those are held back until Atlas asks for the next reply, so it is Atlas's loop that sets the pace.
 */
final class CopilotSession {
    private static final String REQUESTED = "external_tool.requested";
    private static final String MESSAGE = "assistant.message";
    private static final String IDLE = "session.idle";
    private static final Prompt.Result NOT_RUN = new Prompt.Result("Not run.", true);
    // Everything that the CLI would add by itself, and every way in which it would rewrite the history.
    private static final String SETTINGS = Text.resource(CopilotSession.class, "copilot-session.json");

    private final CopilotServer server;
    private final Optional<JsonNode> provider;
    private final Path folder;
    private final String id;
    private final Model model;
    private final BlockingDeque<JsonNode> events = new LinkedBlockingDeque<>();

    CopilotSession(Copilot copilot, String id, Model model) {
        this.server = copilot.server();
        this.provider = copilot.ownProvider();
        this.folder = copilot.sessions().resolve(id);
        this.id = id;
        this.model = model;
        server.subscribe(id, events::add);
    }

    String id() {
        return id;
    }

    void create(Prompt prompt) {
        open("session.create", settings(prompt));
        ObjectNode message = message(Retelling.of(prompt));
        prompt.loaded()
                .forEach(image -> message.withArrayProperty("attachments")
                        .addObject()
                        .put("type", "blob")
                        .put("displayName", image.name())
                        .put("mimeType", image.type())
                        .put("data", image.base64()));
        call("session.send", message);
    }

    /** Takes up what an earlier process left, and tells whether that stands just where the prompt does. */
    boolean rejoin(Prompt prompt) {
        open("session.resume", settings(prompt).put("continuePendingWork", true));
        Prompt.Turn last = prompt.turns().get(prompt.turns().size() - 1);
        List<ToolCall> calls = List.of();
        var pending = new HashMap<String, JsonNode>();
        var answered = new HashMap<String, String>();
        for (JsonNode event : call("session.getMessages", Json.object()).path("events")) {
            JsonNode data = event.path("data");
            String call = data.path("toolCallId").asText();
            switch (event.path("type").asText()) {
                case MESSAGE -> calls = calls(data);
                case REQUESTED -> pending.put(call, event);
                case "external_tool.completed" ->
                    pending.values()
                            .removeIf(asked -> asked.at("/data/requestId").equals(data.path("requestId")));
                case "tool.execution_complete" -> {
                    pending.remove(call);
                    answered.put(
                            call,
                            data.at("/result/content")
                                    .asText(data.at("/error/message").asText()));
                }
                default -> {}
            }
        }
        events.clear();
        events.addAll(pending.isEmpty() ? List.of(Json.object().put("type", IDLE)) : pending.values());
        return calls.stream().map(ToolCall::id).toList().equals(ids(last))
                && results(last).entrySet().stream()
                        .allMatch(result -> pending.containsKey(result.getKey())
                                || result.getValue().text().equals(answered.get(result.getKey())));
    }

    /**
     * Hands over what came of the last reply, and reads the next.
     *
     * @param last empty in a session that was just created
     */
    ModelReply next(Optional<Prompt.Turn> last, Duration stall) {
        Map<String, Prompt.Result> results = last.map(CopilotSession::results).orElse(Map.of());
        String nudge = last.map(Prompt.Turn::nudge).orElse("");
        boolean prompted = last.isEmpty();
        var draft = new Draft();
        while (!draft.whole()) {
            JsonNode event = take(stall);
            JsonNode data = event.path("data");
            String type = event.path("type").asText();
            if (draft.begun() && (type.equals(REQUESTED) || type.equals("assistant.turn_end"))) {
                events.addFirst(event);
                break;
            }
            switch (type) {
                case "assistant.usage" -> draft.bill(data);
                case MESSAGE -> draft.add(data);
                case "session.error" -> throw Fault.ofCopilot(data);
                case REQUESTED -> {
                    if (!prompted && !nudge.isEmpty()) {
                        say(nudge);
                    }
                    prompted = true;
                    answer(data, results.getOrDefault(data.path("toolCallId").asText(), NOT_RUN));
                }
                case IDLE -> {
                    if (prompted) {
                        throw Fault.passing("a turn that ended without a reply");
                    }
                    prompted = true;
                    say(nudge);
                }
                default -> {}
            }
        }
        return draft.reply();
    }

    /** Stops it, and leaves it on disk to be rejoined. */
    void leave() {
        server.unsubscribe(id);
        tidy("session.suspend");
        tidy("session.destroy");
    }

    void delete() {
        server.unsubscribe(id);
        tidy("session.abort");
        tidy("session.destroy");
        Disk.delete(folder);
    }

    private void tidy(String method) {
        try {
            call(method, Json.object());
        } catch (Fault ignored) {
            // The session or the CLI is gone already.
        }
    }

    private ObjectNode settings(Prompt prompt) {
        ObjectNode settings = ((ObjectNode) Json.read(SETTINGS)).put("model", model.id());
        settings.putObject("systemMessage").put("mode", "replace").put("content", prompt.system());
        // No switch turns off the user's own hooks and MCP servers, but a config folder without them does.
        settings.put("configDir", folder.toString());
        provider.ifPresent(own -> settings.set("provider", own));
        var tools = settings.putArray("tools");
        var allowed = settings.putArray("availableTools");
        prompt.tools().forEach(tool -> {
            allowed.add("custom:" + tool.name());
            tools.addObject()
                    .put("name", tool.name())
                    .put("description", tool.description())
                    .put("overridesBuiltInTool", true)
                    .put("skipPermission", true)
                    .put("defer", "never")
                    .set("parameters", tool.parameters());
        });
        return settings;
    }

    private void open(String method, ObjectNode settings) {
        call(method, settings);
        ObjectNode options = Json.object().put("skipCustomInstructions", true);
        options.putArray("installedPlugins");
        call("session.options.update", options);
    }

    /** With nothing to say, the model is asked on the history as it stands. */
    private void say(String text) {
        if (text.isEmpty()) {
            call("session.sendMessages", Json.object().set("messages", Json.MAPPER.createArrayNode()));
        } else {
            call("session.send", message(text));
        }
    }

    private static ObjectNode message(String text) {
        return Json.object().put("prompt", text).put("mode", "immediate");
    }

    private void answer(JsonNode request, Prompt.Result result) {
        ObjectNode answer = Json.object().set("requestId", request.path("requestId"));
        answer.putObject("result")
                .put("textResultForLlm", result.text())
                .put("resultType", result.refused() ? "failure" : "success");
        call("session.tools.handlePendingToolCall", answer);
    }

    private JsonNode call(String method, ObjectNode parameters) {
        return server.call(method, parameters.put("sessionId", id));
    }

    private JsonNode take(Duration stall) {
        try {
            return Optional.ofNullable(events.poll(stall.toMillis(), TimeUnit.MILLISECONDS))
                    .orElseThrow(() -> Fault.passing("silence for " + stall.toSeconds() + " s"));
        } catch (InterruptedException e) {
            throw Overlap.cancelled();
        }
    }

    private static List<String> ids(Prompt.Turn turn) {
        return turn.reply().calls().stream().map(ToolCall::id).toList();
    }

    private static Map<String, Prompt.Result> results(Prompt.Turn turn) {
        List<String> ids = ids(turn);
        var results = new HashMap<String, Prompt.Result>();
        IntStream.range(0, ids.size())
                .forEach(index -> results.put(ids.get(index), turn.results().get(index)));
        return results;
    }

    private static List<ToolCall> calls(JsonNode message) {
        return message.path("toolRequests")
                .valueStream()
                .map(request -> new ToolCall(
                        request.path("toolCallId").asText(),
                        request.path("name").asText(),
                        request.hasNonNull("arguments") ? request.path("arguments") : Json.object()))
                .toList();
    }

    /** A reply that is coming in: a bill, and a message that may be split at the model's reasoning. */
    private final class Draft {
        private final StringBuilder text = new StringBuilder();
        private final List<ToolCall> calls = new ArrayList<>();
        private Usage usage = Usage.NONE;
        private String stop = "";
        private boolean billed;
        private boolean said;

        void bill(JsonNode data) {
            usage = usage.plus(Usage.ofWholePrompt(
                    data.path("inputTokens").asLong(),
                    data.path("cacheReadTokens").asLong(),
                    data.path("cacheWriteTokens").asLong(),
                    data.path("outputTokens").asLong()));
            stop = data.path("finishReason").asText("");
            billed = true;
        }

        void add(JsonNode message) {
            text.append(message.path("content").asText(""));
            calls.addAll(calls(message));
            said = message.path("chunkIndex").asInt() + 1
                    >= message.path("chunkCount").asInt();
        }

        boolean begun() {
            return billed || said;
        }

        boolean whole() {
            return billed && said;
        }

        ModelReply reply() {
            boolean cut = !stop.isEmpty() && !StopReasons.natural(stop);
            return new ModelReply(
                    model.name(),
                    text.toString(),
                    cut ? List.of() : calls,
                    cut ? stop : "",
                    Json.object().put(CopilotLine.SESSION, id),
                    usage);
        }
    }
}
