package atlas.agents.providers;

import static java.nio.charset.StandardCharsets.UTF_8;

import atlas.agents.models.Fault;
import atlas.agents.models.Image;
import atlas.platform.Json;
import atlas.platform.Outbound;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.SocketTimeoutException;
import java.net.URL;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Requests to one endpoint; whatever goes wrong is a {@link Fault}. It uses HttpURLConnection because that times
 * out on a stalled stream, and starts in a fraction of the time that java.net.http takes.
 */
record Http(Endpoint endpoint, Duration stall) {
    // These end a stream that never does, which keep-alive pings would hide from the stall timeout.
    private static final Duration LONGEST_REPLY = Duration.ofMinutes(30);
    private static final int LARGEST_REPLY = 32 << 20;
    private static final int LARGEST_ERROR = 64 << 10;
    private static final int CONNECT_MILLIS = 20_000;

    JsonNode get(String path) {
        return whole(path, Optional.empty());
    }

    JsonNode ask(String path, JsonNode question) {
        return whole(path, Optional.of(question));
    }

    private JsonNode whole(String path, Optional<JsonNode> question) {
        try {
            HttpURLConnection connection = open(endpoint.url() + path);
            endpoint.key().ifPresent(key -> connection.setRequestProperty("Authorization", "Bearer " + key));
            if (question.isPresent()) {
                connection.setRequestProperty("Content-Type", "application/json");
                send(connection, question.get(), List.of());
            }
            try (InputStream body = body(connection)) {
                return parse(new String(body.readAllBytes(), UTF_8));
            }
        } catch (IOException e) {
            throw fault(e);
        }
    }

    void post(
            String url,
            Map<String, List<String>> headers,
            JsonNode json,
            List<Image> images,
            Consumer<InputStream> reader) {
        try {
            HttpURLConnection connection = open(url);
            headers.forEach((name, values) -> connection.setRequestProperty(name, String.join(", ", values)));
            send(connection, json, images);
            try (InputStream body = body(connection)) {
                reader.accept(body);
            }
        } catch (IOException e) {
            throw fault(e);
        }
    }

    Fault fault(Throwable cause) {
        if (cause instanceof Endless) {
            return Fault.garbled("it did not end");
        }
        Optional<Outbound.Obstacle> obstacle = endpoint.outbound().obstacle(cause);
        if (obstacle.isPresent()) {
            return Fault.of(obstacle.get());
        }
        if (cause instanceof ConnectException && endpoint.outbound().staysOnThisMachine()) {
            return Fault.notRunning();
        }
        return Fault.passing(
                cause instanceof SocketTimeoutException
                        ? "no answer in time"
                        : "a failed connection (" + cause.getClass().getSimpleName() + ": " + cause.getMessage() + ")");
    }

    /** JSON where it is that, and otherwise the text itself. */
    static JsonNode parse(String text) {
        try {
            JsonNode json = Json.read(text);
            return json.isMissingNode() ? TextNode.valueOf(text) : json;
        } catch (UncheckedIOException notJson) {
            return TextNode.valueOf(text);
        }
    }

    private HttpURLConnection open(String url) throws IOException {
        HttpURLConnection connection = endpoint.outbound().open(new URL(url));
        // A redirect would take the key along.
        connection.setInstanceFollowRedirects(false);
        connection.setConnectTimeout(CONNECT_MILLIS);
        connection.setReadTimeout((int) stall.toMillis());
        connection.setRequestProperty("Accept", "*/*");
        connection.setRequestProperty("User-Agent", "atlas");
        return connection;
    }

    private static void send(HttpURLConnection connection, JsonNode json, List<Image> images) throws IOException {
        connection.setDoOutput(true);
        try (OutputStream out = connection.getOutputStream()) {
            Image.write(Json.MAPPER.writeValueAsBytes(json), images, out);
        }
    }

    private InputStream body(HttpURLConnection connection) throws IOException {
        int status = connection.getResponseCode();
        if (status / 100 == 2) {
            return new Bounded(connection.getInputStream());
        }
        endpoint.outbound().obstacle(status).ifPresent(obstacle -> {
            throw Fault.of(obstacle);
        });
        try (InputStream error = connection.getErrorStream()) {
            String text = error == null ? "" : new String(error.readNBytes(LARGEST_ERROR), UTF_8);
            Fault fault = Fault.of(status, parse(text), retryAfter(connection));
            throw "false".equals(connection.getHeaderField("x-should-retry")) ? fault.lasting() : fault;
        }
    }

    private static Optional<Duration> retryAfter(HttpURLConnection connection) {
        // Azure gives milliseconds, and the makers' own clients prefer them.
        Optional<Duration> asked = Fault.seconds(connection.getHeaderField("retry-after-ms"))
                .map(time -> time.dividedBy(1000))
                .or(() -> Fault.seconds(connection.getHeaderField("Retry-After")));
        var date = Instant.ofEpochMilli(connection.getHeaderFieldDate("Retry-After", 0));
        return asked.or(() -> Optional.of(Duration.between(Instant.now(), date)).filter(wait -> !wait.isNegative()));
    }

    private static final class Endless extends IOException {}

    private static final class Bounded extends FilterInputStream {
        private final long deadline = System.nanoTime() + LONGEST_REPLY.toNanos();
        private long size;

        Bounded(InputStream in) {
            super(in);
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            if (size > LARGEST_REPLY || System.nanoTime() - deadline > 0) {
                throw new Endless();
            }
            int count = super.read(buffer, offset, length);
            size += count;
            return count;
        }
    }
}
