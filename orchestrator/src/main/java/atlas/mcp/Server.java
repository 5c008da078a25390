package atlas.mcp;

import atlas.handover.HostReply;
import atlas.memory.Kind;
import atlas.memory.Memory;
import atlas.platform.Environment;
import atlas.platform.Json;
import atlas.platform.Problem;
import atlas.platform.Secrets;
import atlas.project.Workspace;
import atlas.workflow.Status;
import com.fasterxml.jackson.databind.JsonNode;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpServerFeatures.SyncToolSpecification;
import io.modelcontextprotocol.server.McpSyncServerExchange;
import io.modelcontextprotocol.server.transport.StdioServerTransportProvider;
import io.modelcontextprotocol.spec.McpSchema;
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

    private static final String FOLDER =
            "'folder':{'type':'string','description':'The project, if not the current one'}";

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
                tool(
                        "next",
                        "Start or resume a ticket. Returns the next assignment, or a stop that only the user can answer.",
                        false,
                        "'ticket':{'type':'string','description':'A tracker key or URL, what to build, a file, or a change name. Leave out to go on.'}",
                        "",
                        call -> turns.next(call, call.text("ticket"))),
                tool(
                        "submit",
                        "Hand in an assignment's result. Atlas checks it, and returns what next does.",
                        false,
                        "'id':{'type':'string'},'result':{'type':'string','description':'The JSON object that the agent ended with'}",
                        "'id','result'",
                        call -> turns.submit(call, call.text("id"), call.text("result"))),
                tool(
                        "status",
                        "Where each change stands, and what waits on the user.",
                        true,
                        "",
                        "",
                        call -> Json.MAPPER.valueToTree(Status.of(call.workspace(), notice -> {}))),
                tool(
                        "memory_search",
                        "Search the rules, facts and notes kept for this project.",
                        true,
                        "'query':{'type':'string'}",
                        "'query'",
                        call -> Json.MAPPER.valueToTree(
                                Memory.of(call.workspace()).search(call.text("query")))),
                tool(
                        "memory_propose",
                        "Keep a note or a fact for later work. A rule counts once the user accepts it.",
                        false,
                        "'text':{'type':'string'},'kind':{'type':'string','enum':['note','fact','rule']}",
                        "'text'",
                        call -> Json.MAPPER.valueToTree(Memory.of(call.workspace())
                                .propose(
                                        call.text("kind").isEmpty()
                                                ? Kind.NOTE
                                                : Kind.valueOf(call.text("kind").toUpperCase(Locale.ROOT)),
                                        call.text("text"),
                                        "a host's agent"))));
    }

    private SyncToolSpecification tool(
            String name,
            String description,
            boolean reads,
            String properties,
            String required,
            Function<Call, JsonNode> work) {
        String schema = "{'type':'object','properties':{%s},'required':[%s]}"
                .formatted(properties.isEmpty() ? FOLDER : properties + "," + FOLDER, required);
        var tool = McpSchema.Tool.builder(name, mapper, schema.replace('\'', '"'))
                .description(description)
                .annotations(McpSchema.ToolAnnotations.builder()
                        .readOnlyHint(reads)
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

    private JsonNode reply(
            McpSyncServerExchange host, McpSchema.CallToolRequest request, Function<Call, JsonNode> work) {
        try {
            JsonNode arguments = Json.MAPPER.valueToTree(request.arguments() == null ? Map.of() : request.arguments());
            Path here = hostsFolder(host).resolve(arguments.path("folder").asText(""));
            if (!here.toFile().isDirectory()) {
                throw Problem.usage(
                        "There is no folder " + here + ".",
                        "The argument \"folder\" names the project.",
                        "call again with its absolute path");
            }
            return work.apply(
                    new Call(host, request, arguments, here, Workspace.find(here, Optional.empty(), environment)));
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
                .map(uri -> Path.of(URI.create(uri.replace(" ", "%20")).getPath()))
                .toList();
        return roots.isEmpty() || roots.stream().anyMatch(folder::startsWith) ? folder : roots.get(0);
    }
}
