package atlas.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import atlas.git.Forest;
import atlas.git.History;
import atlas.git.Repository;
import atlas.platform.Environment;
import atlas.platform.Text;
import atlas.project.Workspace;
import atlas.setup.Practice;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;

/**
 * Loads what a run loads, while the launcher has the JVM record its classes. It starts real runs in the
 * practice repository, against a model on loopback. They end where they need OpenSpec, which it does not fetch.
 */
public final class WarmUp {
    private static final List<String> PROVIDERS = List.of("openai", "gemini", "chat", "anthropic");

    private WarmUp() {}

    /** Takes a folder to work in. */
    public static void main(String[] arguments) throws IOException, GeneralSecurityException, ClassNotFoundException {
        rehearse(Path.of(arguments[0]).toAbsolutePath(), new Environment(System.getenv()), System.out);
        // A real provider is reached over TLS.
        SSLEngine tls = SSLContext.getDefault().createSSLEngine();
        tls.setUseClientMode(true);
        tls.beginHandshake();
        try (var jar = new JarFile(System.getProperty("java.class.path"))) {
            for (String name : jar.stream().map(ZipEntry::getName).toList()) {
                if (name.startsWith("atlas/") && name.endsWith(".class")) {
                    Class.forName(name.replace(".class", "").replace('/', '.'), false, WarmUp.class.getClassLoader());
                }
            }
        }
    }

    static void rehearse(Path folder, Environment user, OutputStream log) throws IOException {
        HttpServer model = model();
        try {
            Environment environment = isolated(folder, user, model.getAddress().getPort());
            Workspace workspace = Practice.make(folder.resolve("practice"), environment);
            var out = new PrintStream(log, true, UTF_8);
            var cli = new Cli(
                    new Shell(workspace.root(), environment, InputStream.nullInputStream(), out, out, 0), () -> {});
            for (String provider : PROVIDERS) {
                cli.execute("run", Practice.TICKET, "--model=" + provider + "/warm-up");
            }
            cli.execute("status");
            cli.execute("--help");
            Repository practice = workspace.nearest().orElseThrow();
            new History(practice).subjects(practice.head().commit());
            var trees = new Forest(workspace.repositories(), folder);
            trees.pin("warm-up", trees.head());
        } finally {
            model.stop(0);
        }
    }

    /** None of the user's keys and settings, and no npm, so nothing can be downloaded. */
    private static Environment isolated(Path folder, Environment user, int port) throws IOException {
        Path bin = Files.createDirectories(folder.resolve("bin"));
        for (Path program : Stream.of("git", "setsid")
                .flatMap(name -> user.find(name).stream())
                .toList()) {
            Files.createSymbolicLink(bin.resolve(program.getFileName()), program);
        }
        var environment =
                new Environment(Map.of("PATH", bin.toString(), "HOME", folder.toString(), "GIT_CONFIG_NOSYSTEM", "1"));
        for (String provider : PROVIDERS) {
            String prefix = provider.toUpperCase(Locale.ROOT);
            environment = environment
                    .with(prefix + "_BASE_URL", "http://127.0.0.1:" + port + "/" + provider)
                    .with(prefix + "_API_KEY", "no-key-at-all");
        }
        return environment;
    }

    /** Answers as Anthropic does, and refuses the other providers' keys once their requests are written. */
    private static HttpServer model() throws IOException {
        byte[] reply = (Text.resource(WarmUp.class, "warm-up.sse") + "\n").getBytes(UTF_8);
        HttpServer server =
                HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                exchange.getRequestBody().transferTo(OutputStream.nullOutputStream());
                boolean answered = exchange.getRequestURI().getPath().startsWith("/anthropic/");
                exchange.sendResponseHeaders(answered ? 200 : 401, 0);
                exchange.getResponseBody().write(answered ? reply : new byte[0]);
            }
        });
        server.start();
        return server;
    }
}
