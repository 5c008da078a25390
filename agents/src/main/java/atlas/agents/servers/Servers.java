package atlas.agents.servers;

import atlas.agents.Agent;
import atlas.agents.tools.Notebook;
import atlas.agents.tools.Permits;
import atlas.agents.tools.Tool;
import atlas.platform.Environment;
import atlas.platform.Overlap;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The user's servers for one run. Each starts when an agent that may use it first works, and all end on close. */
public final class Servers implements AutoCloseable {
    /** OpenAI takes 128 tools in a request, and Atlas has some of its own. */
    private static final int MOST_TOOLS = 100;

    private final Environment environment;
    private final Path workspace;
    private final ServerFile file;
    private final Map<String, Connection> connections = new ConcurrentHashMap<>();
    private @Nullable List<Server> configured;

    /** No program is taken from {@code workspace}, where agents write. */
    public Servers(Environment environment, Path workspace) {
        this.environment = environment;
        this.workspace = workspace;
        this.file = new ServerFile(environment);
    }

    /** The same list each time. Tools that write go only to an agent that has {@code permits} to ask with. */
    public List<Tool> toolsOf(Agent agent, Notebook notebook, Optional<Permits> permits) {
        List<Server> own = configured().stream()
                .filter(server -> server.agents().contains(agent))
                .toList();
        List<Tool> tools = Overlap.map(
                        own,
                        server -> connection(server).offers().stream()
                                .filter(offer -> offer.reads() || permits.isPresent())
                                .<Tool>map(offer -> new ServerTool(connection(server), offer, notebook, permits))
                                .toList())
                .stream()
                .flatMap(List::stream)
                .toList();
        if (tools.size() > MOST_TOOLS) {
            throw file.wrong(
                    "%s would get %d tools from servers, and the limit is %d. Name those it needs in \"tools\"."
                            .formatted(agent.title(), tools.size(), MOST_TOOLS));
        }
        return tools;
    }

    public List<String> names() {
        return configured().stream().map(Server::name).toList();
    }

    /** Who gets which server, a line for each. It starts none. */
    public String describe() {
        return configured().stream()
                .map(server -> "%s for %s: %s"
                        .formatted(
                                server.name(),
                                agents(server),
                                server.tools()
                                        .filter(named -> !named.equals(List.of("*")))
                                        .map(named -> String.join(", ", named) + " (each write asks you)")
                                        .orElse("its tools that only read")))
                .collect(Collectors.joining("\n"));
    }

    /** Starts a server, and says what agents get from it. */
    public String examine(String name) {
        Server server = configured().get(names().indexOf(name));
        return "%s for %s: %s"
                .formatted(
                        name,
                        agents(server),
                        connection(server).offers().stream()
                                .map(offer -> offer.name() + (offer.reads() ? "" : " (writes; asks you)"))
                                .collect(Collectors.joining(", ")));
    }

    @Override
    public void close() {
        connections.values().forEach(Connection::close);
    }

    /** Read when first needed, so that a mistake in the file does not hold up an undo. */
    private synchronized List<Server> configured() {
        if (configured == null) {
            configured = file.servers();
        }
        return configured;
    }

    private Connection connection(Server server) {
        return connections.computeIfAbsent(server.name(), name -> new Connection(server, environment, workspace));
    }

    private static String agents(Server server) {
        return server.agents().stream().map(Agent::title).collect(Collectors.joining(", "));
    }
}
