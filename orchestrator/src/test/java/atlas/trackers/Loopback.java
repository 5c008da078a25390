package atlas.trackers;

import static java.nio.charset.StandardCharsets.UTF_8;

import atlas.platform.Disk;
import atlas.platform.Json;
import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** A server on loopback. By itself it is a store of files that all have the same text. */
public class Loopback implements AutoCloseable {
    public record Asked(
            String method, String path, Map<String, String> query, String login, String accept, JsonNode body) {}

    @SuppressWarnings("ArrayRecordComponent") // Answers are never compared.
    public record Answer(int status, Map<String, String> headers, byte[] body) {
        public static Answer json(int status, Object body) {
            return new Answer(
                    status,
                    Map.of("Content-Type", "application/json"),
                    Json.write(body).getBytes(UTF_8));
        }

        public static Answer page(int status) {
            return new Answer(status, Map.of("Content-Type", "text/html"), "<html>Sign in</html>".getBytes(UTF_8));
        }

        public static Answer file(byte[] bytes) {
            return new Answer(200, Map.of("Content-Type", "application/octet-stream"), bytes);
        }

        public static Answer redirect(int status, String target) {
            return json(status, Map.of()).with("Location", target);
        }

        public Answer with(String header, String value) {
            var more = new HashMap<>(headers);
            more.put(header, value);
            return new Answer(status, more, body);
        }
    }

    public final List<Asked> asked = new CopyOnWriteArrayList<>();

    /** Given out, one for each request, before the server answers as usual. */
    public final Queue<Answer> first = new ConcurrentLinkedQueue<>();

    private final HttpServer server;

    public Loopback() {
        server = Disk.io(() -> HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0));
        server.createContext("/", this::serve);
        server.start();
    }

    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    Answer answer(Asked request) {
        return Answer.file("Stored elsewhere.\n".getBytes(UTF_8));
    }

    static <T> List<T> slice(List<T> all, int from, int size) {
        return all.subList(Math.min(from, all.size()), Math.min(from + size, all.size()));
    }

    private void serve(HttpExchange exchange) throws IOException {
        var query = new HashMap<String, String>();
        Stream.ofNullable(exchange.getRequestURI().getRawQuery())
                .flatMap(text -> Stream.of(text.split("&", -1)))
                .map(pair -> pair.split("=", 2))
                .forEach(pair -> query.put(pair[0], URLDecoder.decode(pair[1], UTF_8)));
        var request = new Asked(
                exchange.getRequestMethod(),
                exchange.getRequestURI().getPath(),
                query,
                Objects.toString(exchange.getRequestHeaders().getFirst("Authorization"), ""),
                Objects.toString(exchange.getRequestHeaders().getFirst("Accept"), ""),
                Json.MAPPER.readTree(exchange.getRequestBody()));
        asked.add(request);
        Answer answer = first.isEmpty() ? answer(request) : first.remove();
        answer.headers().forEach(exchange.getResponseHeaders()::set);
        try (exchange) {
            exchange.sendResponseHeaders(answer.status(), 0);
            exchange.getResponseBody().write(answer.body());
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
