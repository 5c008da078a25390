package atlas.trackers;

import atlas.platform.Environment;
import atlas.platform.Json;
import atlas.platform.Outbound;
import atlas.platform.Overlap;
import atlas.platform.Problem;
import atlas.platform.Secrets;
import atlas.platform.Text;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.net.http.HttpTimeoutException;
import java.nio.channels.UnresolvedAddressException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import javax.net.ssl.SSLException;

/**
 * Requests to one service. The token goes only to the service's own addresses, a throttled request waits and goes
 * again, and a write that may have arrived is never repeated. Whatever goes wrong is a {@link Problem}.
 */
public final class Service {
    static final int LARGEST_REPLY = 10 << 20;

    private static final int TRIES = 4;
    private static final int MOST_REDIRECTS = 5;
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(90);
    private static final Duration LONGEST_REPLY = Duration.ofMinutes(2);
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(30);

    final String name;
    final Login login;

    private final List<String> addresses;
    private final Map<String, String> headers;
    private final Environment environment;
    private final Consumer<String> notices;
    private final Map<String, HttpClient> clients = new HashMap<>();

    /** Paths start at the first of {@code addresses}; the hosts of all of them get the token. */
    Service(
            String name,
            List<String> addresses,
            Login login,
            Map<String, String> headers,
            Environment environment,
            Consumer<String> notices) {
        this.name = name;
        this.addresses = addresses;
        this.login = login;
        this.headers = headers;
        this.environment = environment;
        this.notices = notices;
    }

    /** Fails, naming the variable to set, where there is no token. For before a write. */
    public void requireToken() {
        if (login.header().isEmpty()) {
            throw Problem.usage(
                    "Atlas cannot sign in to %s.".formatted(name),
                    login + " is not set.",
                    "set %s, then run the same command".formatted(login));
        }
    }

    /** A path starts with a slash and has its names encoded by {@link Urls#encode}. A whole URL works too. */
    public Reply get(String path) {
        return follow("GET", path, Optional.empty(), LARGEST_REPLY, false);
    }

    /** All of a list that is paged as GitHub's are, up to the limit on comments. */
    public List<JsonNode> list(String path) {
        var all = new ArrayList<JsonNode>();
        Optional<String> next = Optional.of(path + "?per_page=100");
        while (next.isPresent() && all.size() < Item.MOST_COMMENTS) {
            Reply reply = get(next.get());
            JsonNode page = reply.json();
            page.forEach(all::add);
            next = reply.nextPage().filter(url -> !page.isEmpty());
        }
        return all;
    }

    /** POST, PUT or PATCH. The reply may have any status: {@link Reply#json} turns a refusal into words. */
    public Reply send(String method, String path, JsonNode body) {
        return follow(method, path, Optional.of(Json.write(body)), LARGEST_REPLY, false);
    }

    /** Files lie in other companies' storage, so this follows a redirect to another host, without the token. */
    Reply download(String url, int limit) {
        return follow("GET", url, Optional.empty(), limit, true);
    }

    boolean owns(URI uri) {
        return addresses.stream().map(Urls::origin).anyMatch(Urls.origin(uri)::equals);
    }

    /** A server's words, fit for a terminal. Some quote the request's token. */
    String quoted(String text) {
        var sent = login.header().map(header -> header.substring(header.indexOf(' ') + 1));
        return Text.line(
                Secrets.of(environment).plus(sent.stream().toList()).mask(text).replaceAll("\\p{Cc}", " "), 300);
    }

    Problem failure(String why, String next) {
        return Problem.failed("A request to %s failed.".formatted(name), why, next);
    }

    private Reply follow(String method, String path, Optional<String> body, int limit, boolean anyHost) {
        URI uri = Urls.parse(path.startsWith("/") ? addresses.get(0) + path : path)
                .filter(first -> anyHost || owns(first))
                .orElseThrow(() -> failure(
                        "It named an address that is not its own: " + quoted(path), "check the service's address"));
        for (int hop = 0; ; hop++) {
            Reply reply = patiently(method, uri, body, limit);
            Optional<URI> next = reply.redirect()
                    .filter(target -> anyHost || owns(target))
                    // Other redirects would turn a write into a read, which then looks like success.
                    .filter(target -> body.isEmpty() || reply.status() == 307 || reply.status() == 308);
            if (next.isEmpty() || hop == MOST_REDIRECTS) {
                return reply;
            }
            uri = next.get();
        }
    }

    private Reply patiently(String method, URI uri, Optional<String> body, int limit) {
        for (int tries = 1; ; tries++) {
            Reply reply = once(method, uri, body, limit);
            boolean again = reply.throttled() || (body.isEmpty() && reply.passing());
            Duration wait = reply.askedWait().orElse(Duration.ofSeconds(1L << (tries - 1)));
            if (!again || tries == TRIES || wait.compareTo(LONGEST_WAIT) > 0) {
                return reply;
            }
            notices.accept("%s is busy (%d). Trying again in %d s.".formatted(name, reply.status(), wait.toSeconds()));
            try {
                Thread.sleep(wait.toMillis());
            } catch (InterruptedException e) {
                throw Overlap.cancelled();
            }
        }
    }

    private Reply once(String method, URI uri, Optional<String> body, int limit) {
        var outbound = Outbound.to(uri, environment);
        var request = outbound.request(uri)
                .timeout(LONGEST_SILENCE)
                .header("User-Agent", "atlas")
                .method(method, body.map(BodyPublishers::ofString).orElseGet(BodyPublishers::noBody));
        body.ifPresent(json -> request.header("Content-Type", "application/json"));
        if (owns(uri)) {
            headers.forEach(request::header);
            login.header().ifPresent(value -> request.header("Authorization", value));
        }
        try {
            HttpResponse<InputStream> response =
                    client(uri, outbound).send(request.build(), BodyHandlers.ofInputStream());
            try (InputStream in = response.body()) {
                outbound.obstacle(response.statusCode()).ifPresent(this::blocked);
                if (response.headers().firstValueAsLong("Content-Length").orElse(0) > limit) {
                    throw tooLarge(limit);
                }
                // The client's own timeout ends with the headers.
                byte[] bytes = CompletableFuture.supplyAsync(() -> read(in, limit + 1))
                        .get(LONGEST_REPLY.toSeconds(), TimeUnit.SECONDS);
                if (bytes.length > limit) {
                    throw tooLarge(limit);
                }
                return new Reply(this, uri, response.statusCode(), response.headers(), bytes);
            }
        } catch (IOException | ExecutionException | TimeoutException e) {
            outbound.obstacle(e).ifPresent(this::blocked);
            throw failure(
                    "Atlas got no answer from %s: %s.".formatted(Urls.origin(uri), reason(e)),
                    "check the address, your network or VPN, and HTTPS_PROXY; then run the same command");
        } catch (InterruptedException e) {
            throw Overlap.cancelled();
        }
    }

    private void blocked(Outbound.Obstacle obstacle) {
        throw failure(obstacle.why(), obstacle.fix() + "; then run the same command");
    }

    private HttpClient client(URI uri, Outbound outbound) {
        return clients.computeIfAbsent(
                Urls.origin(uri),
                origin -> outbound.setUp(HttpClient.newBuilder())
                        .version(HttpClient.Version.HTTP_1_1)
                        .build());
    }

    private static byte[] read(InputStream in, int most) {
        try {
            return in.readNBytes(most);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Problem tooLarge(int limit) {
        return failure("It is larger than %d MB.".formatted(limit >> 20), "save what matters to a file, and use that");
    }

    private String reason(Exception failure) {
        Throwable last = failure;
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof HttpTimeoutException || cause instanceof TimeoutException) {
                return "it took too long";
            } else if (cause instanceof UnresolvedAddressException) {
                return "no host has that name";
            } else if (cause instanceof SSLException) {
                return "TLS failed (%s)".formatted(quoted(String.valueOf(cause.getMessage())));
            }
            last = cause;
        }
        return last.getMessage() == null ? "the connection was refused" : quoted(last.getMessage());
    }
}
