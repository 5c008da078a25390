package atlas.agents.servers;

import atlas.agents.Agent;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One server as the user configured it, with its variables not yet expanded.
 *
 * @param tools those that the user named; with none, agents get the tools that only read
 * @param readOnly tools that the user says only read, whatever the server says
 */
record Server(
        String name,
        List<Agent> agents,
        Optional<List<String>> tools,
        List<String> readOnly,
        Duration timeout,
        Address address) {
    sealed interface Address {}

    record Local(String command, List<String> arguments, Map<String, String> variables, String folder)
            implements Address {}

    record Remote(String url, Map<String, String> headers) implements Address {}

    /** Copilot's files say "*" for every tool. It names none that writes. */
    boolean offers(String tool, boolean reads) {
        return tools.map(named -> named.contains(tool) || (reads && named.contains("*")))
                .orElse(reads);
    }
}
