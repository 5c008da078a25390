package atlas.mcp;

import atlas.engine.pending.Status;
import atlas.handover.HostReply;
import atlas.memory.Kind;
import atlas.memory.Memory;
import atlas.platform.Environment;
import atlas.platform.Json;
import atlas.platform.Problem;
import atlas.platform.Secrets;
import atlas.platform.Text;
import atlas.project.Workspace;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpServerFeatures.SyncToolSpecification;
import io.modelcontextprotocol.server.McpSyncServerExchange;
import io.modelcontextprotocol.server.transport.StdioServerTransportProvider;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.File;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Atlas's tools for a host. None of them answers a stop or sets a command to run. */
public final class Server {
    /** How long a person may take over a form. */
    private static final Duration FORM = Duration.ofHours(12);

    /** What hosts are told of each tool. */
    private static final JsonNode WORDING = Json.read(Text.resource(Server.class, "tools.json"));

    private final Path folder;
    private final Environment environment;
    private final Turns turns;
    private final JacksonMcpJsonMapper mapper = new JacksonMcpJsonMapper(Json.MAPPER.copy());

    /** {@code patience} is how long a call waits for the checks before it says that they are still running. */
    public Server(Path folder, Environment environment, Duration patience, Runnable checkpoint) {
        this.folder = folder;
        this.environment = environment;
        this.turns = new Turns(patience, checkpoint);
    }

    /** Returns when the host closes the input. */
    public void serve(InputStream in, OutputStream out, String version) {
        var closed = new CompletableFuture<Boolean>();
        var watched = new FilterInputStream(in) {
            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                int count = super.read(bytes, offset, length);
                if (count < 0) {
                    closed.complete(true);
                }
                return count;
            }
        };
        var server = McpServer.sync(new StdioServerTransportProvider(mapper, watched, out))
                .serverInfo("atlas", version)
                .jsonMapper(mapper)
                .requestTimeout(FORM)
                .capabilities(
                        McpSchema.ServerCapabilities.builder().tools(false).build())
                .tools(tools())
                .build();
        closed.join();
        server.closeGracefully();
    }

    private List<SyncToolSpecification> tools() {
        return List.of(
                tool("next", call -> turns.next(call, call.text("ticket"))),
                tool("submit", call -> turns.submit(call, call.text("id"), call.text("result"))),
                tool("status", call -> Status.of(call.workspace(), notice -> {})),
                tool("memory_search", call -> Memory.of(call.workspace()).search(call.text("query"))),
                tool("memory_propose", Server::propose));
    }

    private static Object propose(Call call) {
        Kind kind = call.text("kind").isEmpty()
                ? Kind.NOTE
                : Kind.valueOf(call.text("kind").toUpperCase(Locale.ROOT));
        return Memory.of(call.workspace()).propose(kind, call.text("text"), "a host's agent");
    }

    private SyncToolSpecification tool(String name, Function<Call, Object> work) {
        JsonNode wording = WORDING.get(name);
        ObjectNode schema =
                wording.<ObjectNode>deepCopy().retain("properties", "required").put("type", "object");
        schema.withObject("/properties/folder")
                .put("type", "string")
                .put("description", "The project, if not the current one");
        var tool = McpSchema.Tool.builder(name, mapper, schema.toString())
                .description(wording.get("description").asText())
                .annotations(McpSchema.ToolAnnotations.builder()
                        .readOnlyHint(wording.path("readOnly").asBoolean())
                        .destructiveHint(false)
                        .openWorldHint(false)
                        .build())
                .build();
        return new SyncToolSpecification(tool, (host, request) -> {
            JsonNode reply = reply(host, request, work);
            return McpSchema.CallToolResult.builder()
                    .addTextContent(Secrets.of(environment).mask(reply.toString()))
                    .isError(reply.path("kind").asText().equals("error"))
                    .build();
        });
    }

    private JsonNode reply(McpSyncServerExchange host, McpSchema.CallToolRequest request, Function<Call, Object> work) {
        try {
            JsonNode arguments = Json.MAPPER.valueToTree(request.arguments() == null ? Map.of() : request.arguments());
            Path here = hostsFolder(host).resolve(arguments.path("folder").asText(""));
            if (!here.toFile().isDirectory()) {
                throw Problem.usage(
                        "There is no folder " + here + ".",
                        "The argument \"folder\" names the project.",
                        "call again with its absolute path");
            }
            return Json.MAPPER.valueToTree(work.apply(
                    new Call(host, request, arguments, here, Workspace.find(here, Optional.empty(), environment))));
        } catch (RuntimeException failure) {
            var reply = new HostReply(true);
            reply.fail(Problem.of(failure));
            return reply.json();
        }
    }

    /** A server from the user's own settings is not always started in the project. */
    private Path hostsFolder(McpSyncServerExchange host) {
        if (host.getClientCapabilities().roots() == null) {
            return folder;
        }
        List<Path> roots = host.listRoots().roots().stream()
                .map(McpSchema.Root::uri)
                .filter(uri -> uri.startsWith("file:///"))
                // Unlike Path, File reads /c:/shop as Windows means it.
                .map(uri -> new File(URI.create(uri.replace(" ", "%20")).getPath()).toPath())
                .toList();
        return roots.isEmpty() || roots.stream().anyMatch(folder::startsWith) ? folder : roots.get(0);
    }
}
