package atlas.agents.models;

import atlas.platform.Environment;
import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The model of a server whose ids no catalogue can know. The last resort, since it asks the network. */
final class LocalModels {
    static final Duration WAIT = Duration.ofSeconds(5);

    private final Environment environment;
    private final Catalogue catalogue;
    private @Nullable List<Model> found;
    private @Nullable String trouble;

    LocalModels(Environment environment, Catalogue catalogue) {
        this.environment = environment;
        this.catalogue = catalogue;
    }

    List<Model> find() {
        if (found == null) {
            found = Stream.of(Provider.CHAT, Provider.OLLAMA)
                    .map(id -> Provider.named(id).orElseThrow())
                    .filter(provider -> provider.configured(environment))
                    .flatMap(provider -> environment
                            .get(provider.id.toUpperCase(Locale.ROOT) + "_MODEL")
                            .or(() -> firstListed(provider))
                            .map(id -> catalogue.model(provider.id, id.strip()))
                            .stream())
                    .toList();
        }
        return found;
    }

    /** Why a server that is set up gave no model. */
    Optional<String> trouble() {
        return Optional.ofNullable(trouble);
    }

    private Optional<String> firstListed(Provider provider) {
        Endpoint endpoint = Endpoint.of(provider, environment);
        try {
            // Ollama, too, lists its models in OpenAI's form.
            JsonNode listing =
                    new Http(endpoint, WAIT).get(provider.id.equals(Provider.OLLAMA) ? "/v1/models" : "/models");
            trouble = provider.urlVariable + " lists no chat model.";
            return listing.path("data")
                    .valueStream()
                    .map(model -> model.path("id").asText())
                    .filter(id -> !id.isEmpty() && !id.contains("embed"))
                    .findFirst();
        } catch (Fault fault) {
            trouble = provider.urlVariable + " did not list its models: " + fault.getMessage() + ".";
            return Optional.empty();
        }
    }
}
