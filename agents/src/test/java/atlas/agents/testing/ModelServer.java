package atlas.agents.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import atlas.platform.Disk;
import atlas.platform.Json;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;

/** A scripted model on loopback, in all five wire formats. The script has a thread for each request, and may block. */
public final class ModelServer implements AutoCloseable {
    /** The chat model that the server lists when it is asked which it has. */
    public static final String LISTED = "local-coder";

    private static final byte[] PING = (":" + " ".repeat(4_000) + "\n\n").getBytes(UTF_8);

    static {
        // Otherwise every reply waits 40 ms for an acknowledgement.
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    private final Function<Request, Reply> script;
    private final List<Request> requests = new CopyOnWriteArrayList<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Map<String, String> pages = new ConcurrentHashMap<>();
    private final HttpServer server;

    public ModelServer(Function<Request, Reply> script) {
        this.script = script;
        this.server = Disk.io(() -> HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0));
        tell("/v1/models", "{'data':[{'id':'text-embedder'},{'id':'" + LISTED + "'}]}");
        server.createContext("/", this::handle);
        server.setExecutor(threads);
        server.start();
    }

    /** Without {@code /v1}. */
    public String url() {
        return "http://localhost:" + server.getAddress().getPort();
    }

    /** What the server says of itself at a path, as JSON with single quotes. */
    public void tell(String path, String json) {
        pages.put(path, Streams.json(json));
    }

    public List<Request> requests() {
        return List.copyOf(requests);
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }

    private void handle(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        Optional<Format> format = Format.at(path);
        if (format.isEmpty()) {
            String page = pages.get(path);
            send(exchange, page == null ? new Format.Plain(404, "{}") : new Format.Plain(200, page));
            return;
        }
        var headers = new HashMap<String, String>();
        exchange.getRequestHeaders()
                .forEach((name, values) -> headers.put(name.toLowerCase(Locale.ROOT), values.get(0)));
        var sent = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        var request = new Request(format.get(), path, headers, sent, Json.read(sent));
        requests.add(request);
        Reply reply = decide(request);
        if (reply instanceof Reply.Streamed streamed) {
            stream(exchange, Streams.of(request, streamed), streamed.end());
        } else if (reply instanceof Reply.Refused refused) {
            send(exchange, request.format().failure(refused));
        } else if (reply instanceof Reply.Failed failed) {
            failed.headers().forEach(exchange.getResponseHeaders()::add);
            send(exchange, request.format().failure(failed.status(), failed.message()));
        }
    }

    // A 400 is not retried, so a script's mistake shows at once.
    private Reply decide(Request request) {
        try {
            return request.answersEveryCall() ? script.apply(request) : Reply.error(400, "A call has no result.");
        } catch (RuntimeException | AssertionError e) {
            return Reply.error(400, "The script failed: " + e);
        }
    }

    private static void stream(HttpExchange exchange, String events, Reply.End end) throws IOException {
        exchange.getResponseHeaders().add("Content-Type", "text/event-stream");
        exchange.sendResponseHeaders(200, end == Reply.End.ENDLESS ? Integer.MAX_VALUE : 0);
        exchange.getResponseBody().write(events.getBytes(UTF_8));
        exchange.getResponseBody().flush();
        if (end == Reply.End.DROPPED) {
            throw new IOException("The server drops the connection when its handler throws.");
        }
        while (end == Reply.End.ENDLESS) {
            exchange.getResponseBody().write(PING);
        }
        if (end != Reply.End.STALLED) {
            exchange.close();
        }
    }

    private static void send(HttpExchange exchange, Format.Plain answer) throws IOException {
        byte[] body = answer.body().getBytes(UTF_8);
        exchange.sendResponseHeaders(answer.status(), body.length);
        exchange.getResponseBody().write(body);
        exchange.close();
    }
}
