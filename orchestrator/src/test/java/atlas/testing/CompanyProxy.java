package atlas.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import atlas.platform.Disk;
import atlas.platform.Environment;
import atlas.platform.Program;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** A proxy on loopback that wants a login and, as many companies' do, ends TLS itself under a certificate of its own. */
public final class CompanyProxy implements AutoCloseable {
    public static final String PASSWORD = "p@ss:w0rd+of/mine";
    private static final String LOGIN = Base64.getEncoder().encodeToString(("staff:" + PASSWORD).getBytes(UTF_8));
    private static final String STORE_PASSWORD = "for-the-tests";
    private static final KeyStore KEYS = keys();

    /** The head of each request that it was sent. */
    public final List<String> asked = new CopyOnWriteArrayList<>();

    /** All that went on to the servers behind it. */
    @SuppressWarnings("JdkObsolete") // The proxy's threads write it.
    public final StringBuffer passedOn = new StringBuffer();

    public final Path certificate;

    private final Map<String, Integer> ports = new ConcurrentHashMap<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final ServerSocket door = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final SSLContext tls = SSLContext.getInstance("TLS");

    /** Its certificate is for the hosts under company.test. */
    public CompanyProxy(Path scratch) throws IOException, GeneralSecurityException {
        var keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(KEYS, STORE_PASSWORD.toCharArray());
        tls.init(keys.getKeyManagers(), null, null);

        certificate = scratch.resolve("company ca.pem");
        Disk.write(
                certificate,
                "\uFEFF# Ours\r\n-----BEGIN CERTIFICATE-----\r\n%s\r\n-----END CERTIFICATE-----\r\n"
                        .formatted(Base64.getMimeEncoder()
                                .encodeToString(KEYS.getCertificate("proxy").getEncoded())));
        inBackground(() -> {
            while (true) {
                Socket client = door.accept();
                inBackground(() -> serve(client));
            }
        });
    }

    /** Only keytool can make a certificate, and it is a JVM, so all proxies share one. */
    private static KeyStore keys() {
        Path folder = Disk.io(() -> Files.createTempDirectory("atlas-proxy-"));
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        String options = """
                -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -genkeypair -keyalg EC -alias proxy -dname CN=Company
                -ext san=dns:*.company.test -storetype JKS -keystore keys -storepass %1$s -keypass %1$s""".formatted(STORE_PASSWORD);
        List<String> command = Stream.concat(Stream.of(keytool), Stream.of(options.split("\\s", -1)))
                .toList();
        try {
            var exit = new Program(command, folder, new Environment(Map.of())).run();
            assertThat(exit.code()).as(exit.err()).isZero();
            return KeyStore.getInstance(folder.resolve("keys").toFile(), STORE_PASSWORD.toCharArray());
        } catch (IOException | GeneralSecurityException e) {
            throw new IllegalStateException(e);
        } finally {
            Disk.delete(folder);
        }
    }

    /** Makes a plain server on loopback known under a name that only this proxy can resolve. */
    public String front(String host, String url) {
        ports.put(host, URI.create(url).getPort());
        return "https://" + host;
    }

    public String url(String login) {
        return "http://" + login + "127.0.0.1:" + door.getLocalPort();
    }

    private Socket serve(Socket client) throws IOException {
        try (client) {
            String head = head(client.getInputStream());
            asked.add(head);
            Integer port = ports.get(head.split("[ :]", 3)[1]);
            String status = !head.contains("Basic " + LOGIN)
                    ? "407 Who\r\nProxy-Authenticate: Basic realm=\"company\"\r\nConnection: close\r\nContent-Length: 0"
                    : port == null ? "403 No\r\nContent-Length: 0" : "200 OK";
            client.getOutputStream().write(("HTTP/1.1 " + status + "\r\n\r\n").getBytes(ISO_8859_1));
            if (status.startsWith("200")) {
                try (Socket secure = tls.getSocketFactory().createSocket(client, null, true);
                        var server = new Socket(InetAddress.getLoopbackAddress(), port)) {
                    inBackground(() -> server.getInputStream().transferTo(secure.getOutputStream()));
                    byte[] block = new byte[8192];
                    for (int count; (count = secure.getInputStream().read(block)) > 0; ) {
                        passedOn.append(new String(block, 0, count, ISO_8859_1));
                        server.getOutputStream().write(block, 0, count);
                    }
                }
            }
            return client;
        }
    }

    private static String head(InputStream in) throws IOException {
        var head = new StringBuilder();
        for (int next; head.indexOf("\r\n\r\n") < 0 && (next = in.read()) >= 0; ) {
            head.append((char) next);
        }
        return head.toString();
    }

    /** A closed socket ends the work. */
    private void inBackground(Disk.Io<?> work) {
        var unused = threads.submit(work::run);
    }

    @Override
    public void close() throws IOException {
        door.close();
        threads.shutdownNow();
    }
}
