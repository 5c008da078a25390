package atlas.agents.copilot;

import atlas.agents.models.Fault;
import atlas.platform.Disk;
import atlas.platform.Environment;
import atlas.platform.Json;
import atlas.platform.Network;
import atlas.platform.Problem;
import atlas.platform.Program;
import atlas.platform.Secrets;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The user's Copilot CLI. It signs itself in; one running copy serves every conversation. */
public final class Copilot {
    public static final String ID = "copilot";
    public static final String INSTALL = "npm install -g @github/copilot";

    private static final int PROTOCOL = 3;
    private static final Set<String> TOKENS = Set.of("COPILOT_GITHUB_TOKEN", "GH_TOKEN", "GITHUB_TOKEN");
    private static final Map<String, String> PROVIDER_FIELDS = Map.of(
            "COPILOT_PROVIDER_BASE_URL", "baseUrl",
            "COPILOT_PROVIDER_TYPE", "type",
            "COPILOT_PROVIDER_WIRE_API", "wireApi",
            "COPILOT_PROVIDER_API_KEY", "apiKey",
            "COPILOT_PROVIDER_BEARER_TOKEN", "bearerToken");

    private final Path program;
    private final Environment environment;
    private @Nullable CopilotServer running;

    private Copilot(Path program, Environment environment) {
        this.program = program;
        this.environment = environment;
    }

    /** Agents can write to the workspace, so neither the CLI nor the node and gh that it runs may come from there. */
    public static Optional<Copilot> find(Environment environment, Optional<Path> workspace) {
        Environment outside =
                workspace.map(environment::distrusting).orElse(environment).withTrustedPath();
        return outside.find(ID).map(program -> new Copilot(program, outside));
    }

    public static Problem notSignedIn(String why) {
        return Problem.waiting(
                "Copilot is not signed in.",
                why,
                "Run copilot login, or correct COPILOT_GITHUB_TOKEN, GH_TOKEN or GITHUB_TOKEN if one is set."
                        + " Then run the same command.");
    }

    /** The endpoint that the CLI is set to use in place of GitHub's. As a server it must be told, for each session. */
    public Optional<JsonNode> ownProvider() {
        ObjectNode provider = Json.object();
        PROVIDER_FIELDS.forEach(
                (variable, field) -> environment.get(variable).ifPresent(value -> provider.put(field, value.strip())));
        return provider.has("baseUrl") ? Optional.of(provider) : Optional.empty();
    }

    /** Holds a folder for each session. */
    Path sessions() {
        return environment.cacheFolder().resolve(ID);
    }

    /** The running copy, which is started anew if it has died. */
    synchronized CopilotServer server() {
        if (running == null || !running.alive()) {
            running = start();
        }
        return running;
    }

    /** Asks a copy of its own, since most commands that want the list want nothing more. */
    public JsonNode models() {
        try (CopilotServer server = start()) {
            return server.call("models.list", Json.object()).path("models");
        } catch (Fault fault) {
            throw Problem.failed(
                    "Copilot did not list its models.",
                    "It failed with " + fault.describe(Secrets.of(environment)) + ".",
                    "Check that copilot works by itself, then run the same command.");
        }
    }

    private CopilotServer start() {
        // Not in the workspace, so that the CLI finds no instructions, hooks or servers of the repository.
        Path folder = Disk.io(() -> Files.createDirectories(sessions()));
        List<String> command = List.of(program.toString(), "--server", "--stdio", "--no-auto-update");
        var server = new CopilotServer(new Program(command, folder, Network.withAuthoritiesForNode(environment))
                .granting(TOKENS)
                .start());
        try {
            greet(server);
            return server;
        } catch (RuntimeException e) {
            server.close();
            throw e instanceof Fault fault
                    ? unusable("It failed with " + fault.describe(Secrets.of(environment)) + ".")
                    : e;
        }
    }

    private void greet(CopilotServer server) {
        int protocol =
                server.call("connect", Json.object()).path("protocolVersion").asInt();
        if (protocol != PROTOCOL) {
            throw unusable("It speaks version %s of its protocol, and Atlas version %s.".formatted(protocol, PROTOCOL));
        }
        if (ownProvider().isEmpty()
                && !server.call("auth.getStatus", Json.object())
                        .path("isAuthenticated")
                        .asBoolean()) {
            throw notSignedIn(program + " has no login that it can use.");
        }
    }

    private Problem unusable(String why) {
        return Problem.failed(
                "Atlas cannot use " + program + ".", why, "Run " + INSTALL + ", then run the same command.");
    }
}
