package atlas.agents.servers;

import atlas.agents.tools.Need;
import atlas.agents.tools.Notebook;
import atlas.agents.tools.Permits;
import atlas.agents.tools.Tool;
import atlas.platform.Text;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;

/** Calls a server's tool. One that writes needs the user's word for each call, and is sent at most once. */
record ServerTool(Connection connection, Offer offer, Notebook notebook, Optional<Permits> permits) implements Tool {
    private static final String UNKNOWN = "It may or may not have taken effect. Find out before you call it again.";
    private static final String INTERRUPTED = "Atlas was stopped during this call. " + UNKNOWN;
    private static final String ANSWERED = "answered ";

    @Override
    public Spec spec() {
        return offer.spec();
    }

    @Override
    public boolean concurrent() {
        return offer.reads();
    }

    @Override
    public String call(Call call) {
        JsonNode arguments = offer.asSent(call.arguments());
        if (offer.reads()) {
            return send(arguments, () -> {});
        }
        String key = "server " + call.id();
        Optional<String> earlier = notebook.get(key);
        if (earlier.isPresent()) {
            return earlier.filter(note -> note.startsWith(ANSWERED))
                    .orElseThrow(() -> new Refusal(earlier.get()))
                    .substring(ANSWERED.length());
        }
        String shown = connection.name() + ": " + offer.name() + "\n" + arguments.toPrettyString();
        if (!permits.orElseThrow().allows(shown, Need.SHARED_WRITE, call.id())) {
            throw new Refusal("The user declined this call. Do without, or report it.");
        }
        String result = send(arguments, () -> notebook.put(key, INTERRUPTED));
        notebook.put(key, ANSWERED + result);
        return result;
    }

    private String send(JsonNode arguments, Runnable sending) {
        try {
            JsonNode result = connection.call(offer.name(), arguments, sending);
            String text = Results.of(connection.name(), result, connection.secrets());
            if (result.path("isError").asBoolean()) {
                throw new Refusal(text);
            }
            return text;
        } catch (Connection.Lost lost) {
            String why = Text.line(Results.plain(String.valueOf(lost.getMessage()), connection.secrets()), 600);
            throw new Refusal(
                    "The server " + connection.name() + " failed. " + why + (offer.reads() ? "" : " " + UNKNOWN));
        }
    }
}
