package atlas.agents.servers;

import static java.nio.charset.StandardCharsets.UTF_8;

import atlas.platform.Disk;
import atlas.platform.Program;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.spec.McpClientTransport;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCMessage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** MCP over a program's input and output. The SDK's own would start a process that outlives a killed Atlas. */
final class Pipes implements McpClientTransport {
    private static final int ERROR_LINES = 5;

    private final Program.Running program;
    private final McpJsonMapper mapper;
    private final CompletableFuture<String> ended = new CompletableFuture<>();

    Pipes(Program.Running program, McpJsonMapper mapper) {
        this.program = program;
        this.mapper = mapper;
    }

    boolean hasEnded() {
        return ended.isDone();
    }

    /** Fails when the program has ended, with its last words. */
    <T> Mono<T> death() {
        return Mono.fromFuture(ended, true).flatMap(why -> Mono.error(new Connection.Lost(why)));
    }

    @Override
    public Mono<Void> connect(Function<Mono<JSONRPCMessage>, Mono<JSONRPCMessage>> handler) {
        var reader = new Thread(() -> {
            boolean whole = read(handler);
            Program.Exit exit = program.end();
            // The cause may stand above a stack trace, or below a log.
            String errors =
                    exit.err().lines().filter(each -> !each.matches("\\s.*|")).collect(Collectors.joining("\n"));
            ended.complete(
                    whole
                            ? "It ended with exit code %d. %s".formatted(exit.code(), lastLines(errors))
                            : "Its answer is larger than 4 MB, the limit for one.");
        });
        reader.setDaemon(true);
        return Mono.fromRunnable(reader::start);
    }

    /** On a thread of its own, so that the timeout also holds for a server that does not read. */
    @Override
    public Mono<Void> sendMessage(JSONRPCMessage message) {
        return Mono.<Void>fromRunnable(() -> write(Disk.io(() -> mapper.writeValueAsString(message))))
                .subscribeOn(Schedulers.boundedElastic());
    }

    @Override
    public Mono<Void> closeGracefully() {
        return Mono.fromRunnable(program::end);
    }

    @Override
    public <T> T unmarshalFrom(Object data, TypeRef<T> type) {
        return mapper.convertValue(data, type);
    }

    private static String lastLines(String text) {
        return text.lines()
                .skip(Math.max(0, text.lines().count() - ERROR_LINES))
                .collect(Collectors.joining("\n"));
    }

    private synchronized void write(String line) {
        try {
            program.input().write((line + "\n").getBytes(UTF_8));
            program.input().flush();
        } catch (IOException ignored) {
            // It has ended, and the reader tells why.
        }
    }

    /** Until the output ends; false if a line was too long. */
    private boolean read(Function<Mono<JSONRPCMessage>, Mono<JSONRPCMessage>> handler) {
        var line = new ByteArrayOutputStream();
        try {
            InputStream in = program.output();
            for (int next = in.read(); next >= 0 && line.size() <= Transports.LARGEST_MESSAGE; next = in.read()) {
                if (next != '\n') {
                    line.write(next);
                    continue;
                }
                String text = line.toString(UTF_8);
                line = new ByteArrayOutputStream();
                // Servers print banners and logs here too.
                handler.apply(Mono.fromCallable(() -> McpSchema.deserializeJsonRpcMessage(mapper, text)))
                        .onErrorComplete()
                        .subscribe();
            }
        } catch (IOException ignored) {
            // It was ended from this side.
        }
        return line.size() <= Transports.LARGEST_MESSAGE;
    }
}
