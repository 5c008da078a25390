package atlas.agents.providers;

import atlas.agents.models.Model;
import atlas.platform.Environment;
import atlas.platform.Json;
import com.fasterxml.jackson.databind.JsonNode;

/** Ollama, by its own API. */
final class Ollama extends OwnServer {
    private static final int PORT = 11434;

    Ollama() {
        super("ollama", "OLLAMA_HOST", "OLLAMA_API_KEY", "OLLAMA_MODEL", "/v1/models");
    }

    @Override
    Wire wire() {
        return new OllamaWire();
    }

    /** As Ollama's own client reads OLLAMA_HOST: the scheme, the host and the port are each optional. */
    @Override
    String complete(String url) {
        if (url.contains("://")) {
            return url;
        }
        String host = url.isEmpty() || url.startsWith(":") ? "127.0.0.1" + url : url;
        return "http://" + host + (host.matches(".*:\\d+") ? "" : ":" + PORT);
    }

    @Override
    String howToStart() {
        return "Run ollama serve in another terminal";
    }

    /** It needs no set-up at its usual address. */
    @Override
    public boolean usable(Environment environment) {
        return true;
    }

    /** Less than elsewhere, since Ollama sets aside memory for all of it. */
    @Override
    public long usualContext() {
        return 32_768;
    }

    /** Ollama gives what is asked for, up to what the model was trained on. */
    @Override
    long servedContext(Http http, Model model) {
        JsonNode info =
                http.ask("/api/show", Json.object().put("model", model.id())).path("model_info");
        return info.path(info.path("general.architecture").asText() + ".context_length")
                .asLong();
    }
}
