package atlas.agents.routing;

import atlas.agents.models.Fault;
import atlas.agents.models.Model;
import atlas.agents.providers.OwnServer;
import atlas.agents.providers.Provider;
import atlas.platform.Environment;
import atlas.platform.Problem;
import atlas.platform.Secrets;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The model of a server whose ids no catalogue can know. The last resort, since it asks the network. */
final class LocalModels {
    private static final String THEN = ", then run the same command.";
    private static final String CHECK = "Check that the server runs at that address and has a model" + THEN;

    private final Environment environment;
    private final Catalogue catalogue;
    private @Nullable List<Model> found;
    private @Nullable Problem trouble;

    LocalModels(Environment environment, Catalogue catalogue) {
        this.environment = environment;
        this.catalogue = catalogue;
    }

    List<Model> find() {
        if (found == null) {
            found = Provider.configured(environment).stream()
                    .filter(OwnServer.class::isInstance)
                    .flatMap(server -> usual((OwnServer) server).stream())
                    .toList();
        }
        return found;
    }

    /** Why a server that is set up gave no model. */
    Optional<Problem> trouble() {
        return Optional.ofNullable(trouble);
    }

    private Optional<Model> usual(OwnServer server) {
        String variable = server.needs().get(0);
        try {
            Optional<String> id = server.usualModel(environment);
            if (id.isEmpty()) {
                trouble = Problem.failed(variable + " lists no chat model.", "Agents need one.", CHECK);
            }
            return id.map(known -> catalogue.model(server.id(), known));
        } catch (Fault fault) {
            trouble = fault.kind() == Fault.Kind.NOT_RUNNING
                    ? server.notRunning(environment, THEN)
                    : Problem.failed(
                            variable + " did not list its models.",
                            "It failed with " + fault.describe(Secrets.of(environment)) + ".",
                            CHECK);
            return Optional.empty();
        }
    }
}
