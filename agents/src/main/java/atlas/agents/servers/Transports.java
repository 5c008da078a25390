package atlas.agents.servers;

import atlas.platform.Environment;
import atlas.platform.Network;
import atlas.platform.Outbound;
import atlas.platform.Problem;
import atlas.platform.Program;
import io.modelcontextprotocol.client.transport.McpHttpClientTransportAuthorizationException;
import io.modelcontextprotocol.spec.McpError;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Makes the way to a server from its settings. */
record Transports(Server server, Environment environment) {
    Wire open(Path workspace) {
        return server.address() instanceof Server.Local local
                ? Pipes.to(program(local, workspace))
                : http((Server.Remote) server.address());
    }

    String inWords(Throwable failure) {
        if (server.address() instanceof Server.Remote remote) {
            Outbound outbound = Outbound.to(url(remote), environment);
            Optional<Outbound.Obstacle> obstacle = outbound.obstacle(failure).or(() -> outbound.tryProxy(url(remote)));
            if (obstacle.isPresent()) {
                return obstacle.get().inWords() + ".";
            }
        }
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof McpHttpClientTransportAuthorizationException) {
                return "It refused the login. Atlas sends the \"headers\" that it is given, and cannot sign in by OAuth.";
            }
            if (cause instanceof ConnectException) {
                return "Nothing answers at its address.";
            }
        }
        Throwable root = McpError.findRootCause(failure);
        return Objects.requireNonNullElse(root.getMessage(), root.toString());
    }

    /** It starts at home: in the project, npx or python -m would run what an agent has put there. */
    private Program program(Server.Local local, Path workspace) {
        Environment given = environment.basics().distrusting(workspace).withTrustedPath();
        var more = new HashMap<>(Network.settings(environment));
        local.variables().forEach((name, value) -> more.put(name, expand(value)));
        // One by one, so that on Windows a PATH replaces the Path.
        for (var variable : more.entrySet()) {
            given = given.with(variable.getKey(), variable.getValue());
        }
        Path folder = environment.home().resolve(expand(local.folder()));
        if (!Files.isDirectory(folder)) {
            throw wrong("%s would start in %s, which is no folder.".formatted(server.name(), folder));
        }
        String command = expand(local.command());
        Path program = given.find(
                        command.matches(".*[/\\\\].*") ? folder.resolve(command).toString() : command)
                .orElseThrow(
                        () -> wrong("%s runs %s, and there is no such program.".formatted(server.name(), command)));
        var words = new ArrayList<>(List.of(program.toString()));
        local.arguments().forEach(argument -> words.add(expand(argument)));
        return new Program(words, folder, given).granting(more.keySet());
    }

    private Wire http(Server.Remote remote) {
        try {
            URI url = url(remote);
            var outbound = Outbound.to(url, environment);
            HttpRequest.Builder request = outbound.request(url);
            remote.headers()
                    .forEach((name, value) -> request.header(name, expand(value).strip()));
            return new Http(request.build(), outbound::setUp);
        } catch (IllegalArgumentException e) {
            // Its message would quote the value.
            throw wrong("%s needs an http:// or https:// \"url\", and \"headers\" of one line each."
                    .formatted(server.name()));
        }
    }

    private URI url(Server.Remote remote) {
        return URI.create(expand(remote.url()).strip());
    }

    private String expand(String text) {
        return ServerSecrets.expand(text, server.name(), environment);
    }

    private Problem wrong(String why) {
        return new ServerFile(environment).wrong(why);
    }
}
