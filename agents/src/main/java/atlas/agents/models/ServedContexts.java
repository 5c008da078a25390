package atlas.agents.models;

import atlas.platform.Environment;
import atlas.platform.Json;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The context that the user's own server gives a model, which is often far less than Atlas would assume. */
final class ServedContexts {
    private final Environment environment;
    private final Map<Model, Model> fitted = new ConcurrentHashMap<>();

    ServedContexts(Environment environment) {
        this.environment = environment;
    }

    /** Asks once for each model, and only when that model is needed. */
    Model fit(Model model) {
        return Provider.selfHosted(model.provider()) ? fitted.computeIfAbsent(model, this::ask) : model;
    }

    private Model ask(Model model) {
        var http = new Http(Endpoint.of(Provider.named(model.provider()).orElseThrow(), environment), LocalModels.WAIT);
        try {
            long served = model.provider().equals(Provider.OLLAMA) ? trained(http, model) : listed(http, model);
            return served > 0 && served < model.contextWindow() ? model.within(served) : model;
        } catch (Fault untold) {
            // The request that follows reports a server that is down, and a refusal tells of a full context.
            return model;
        }
    }

    /** Ollama gives what is asked for, up to what the model was trained on. */
    private static long trained(Http http, Model model) {
        JsonNode info =
                http.ask("/api/show", Json.object().put("model", model.id())).path("model_info");
        return info.path(info.path("general.architecture").asText() + ".context_length")
                .asLong();
    }

    /** In llama.cpp's field or in vLLM's. The former answers to any id when it has one model. */
    private static long listed(Http http, Model model) {
        List<JsonNode> all = http.get("/models").path("data").valueStream().toList();
        return all.stream()
                .filter(entry -> all.size() == 1 || entry.path("id").asText().equals(model.id()))
                .mapToLong(entry -> entry.at("/meta/n_ctx")
                        .asLong(entry.path("max_model_len").asLong()))
                .findFirst()
                .orElse(0);
    }
}
