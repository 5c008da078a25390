package atlas.platform;

import java.io.IOException;
import java.net.Authenticator;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.PasswordAuthentication;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.URI;
import java.net.URL;
import java.net.UnknownHostException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.security.cert.CertificateException;
import java.security.cert.CertificateExpiredException;
import java.security.cert.CertificateNotYetValidException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/** The way to one host: through which proxy, and trusting whom. Every request that Atlas makes is set up here. */
public final class Outbound {
    /** How Java's two clients say that a proxy refused a tunnel. */
    private static final Pattern NO_TUNNEL =
            Pattern.compile("(?:Proxy returns \"HTTP/\\S+|Tunnel failed, got:) (\\d{3})");

    private static final int TRIAL_MILLIS = 5_000;

    // Java reuses a connection only for the very same objects.
    private static final Map<Authorities, Tls> TLS = new ConcurrentHashMap<>();
    private static final Map<ProxySetting, Login> LOGINS = new ConcurrentHashMap<>();

    static {
        // Otherwise Java withholds the password from the proxy that the user gave it for. It reads this only once.
        System.getProperties().putIfAbsent("jdk.http.auth.tunneling.disabledSchemes", "");
    }

    /**
     * A failure that lies with the proxy or a certificate.
     *
     * @param lasting whether another try would fail too
     */
    public record Obstacle(String why, String fix, boolean lasting) {
        public String inWords() {
            return "%s To get through, %s".formatted(why, fix);
        }
    }

    private record Tls(SSLContext context, SSLSocketFactory sockets) {}

    private final String host;
    private final Optional<ProxySetting> setting;
    private final Proxy proxy;
    private final Authorities authorities;

    private Outbound(String scheme, String host, int port, Environment environment) {
        this.host = host;
        this.setting = ProxySetting.of(scheme, host, port, environment);
        this.proxy = setting.map(given -> new Proxy(Proxy.Type.HTTP, given.address()))
                .orElse(Proxy.NO_PROXY);
        this.authorities = Authorities.of(environment);
    }

    public static Outbound to(URL url, Environment environment) {
        return new Outbound(url.getProtocol(), url.getHost(), url.getPort(), environment);
    }

    public static Outbound to(URI uri, Environment environment) {
        return new Outbound(
                Objects.toString(uri.getScheme(), ""), Objects.toString(uri.getHost(), ""), uri.getPort(), environment);
    }

    public boolean staysOnThisMachine() {
        return Network.isThisMachine(host);
    }

    public HttpURLConnection open(URL url) throws IOException {
        var connection = (HttpURLConnection) url.openConnection(proxy);
        setting.filter(ProxySetting::hasLogin)
                .ifPresent(given -> connection.setAuthenticator(
                        LOGINS.computeIfAbsent(given, Login::new).renewed()));
        if (connection instanceof HttpsURLConnection secure) {
            secure.setSSLSocketFactory(tls().sockets());
        }
        return connection;
    }

    /** For the requests that {@link #request} starts. */
    public HttpClient.Builder setUp(HttpClient.Builder client) {
        return client.proxy(ProxySelector.of(setting.map(ProxySetting::address).orElse(null)))
                .sslContext(tls().context());
    }

    /** Java gives this header to the proxy alone. With an Authenticator it would drop the request's own login. */
    public HttpRequest.Builder request(URI uri) {
        HttpRequest.Builder request = HttpRequest.newBuilder(uri);
        setting.filter(ProxySetting::hasLogin)
                .ifPresent(given -> request.header("Proxy-Authorization", "Basic " + given.basicLogin()));
        return request;
    }

    /** What a reply's status says of the proxy. */
    public Optional<Obstacle> obstacle(int status) {
        return status == HttpURLConnection.HTTP_PROXY_AUTH
                ? setting.map(given -> refusal(given, status))
                : Optional.empty();
    }

    public Optional<Obstacle> obstacle(Throwable failure) {
        List<Throwable> causes =
                Stream.iterate(failure, Objects::nonNull, Throwable::getCause).toList();
        if (causes.stream().anyMatch(CertificateException.class::isInstance)) {
            return Optional.of(distrust(causes.get(causes.size() - 1)));
        }
        return setting.flatMap(given ->
                causes.stream().flatMap(cause -> atProxy(given, cause).stream()).findFirst());
    }

    /** Opens a tunnel and sends nothing through it. For a library that loses the proxy's answer. */
    public Optional<Obstacle> tryProxy(URI uri) {
        try {
            if (setting.isPresent()) {
                HttpURLConnection connection = open(uri.toURL());
                connection.setConnectTimeout(TRIAL_MILLIS);
                connection.setReadTimeout(TRIAL_MILLIS);
                connection.connect();
                connection.disconnect();
            }
            return Optional.empty();
        } catch (IOException e) {
            return obstacle(e);
        }
    }

    private Optional<Obstacle> atProxy(ProxySetting given, Throwable cause) {
        Matcher refused = NO_TUNNEL.matcher(String.valueOf(cause.getMessage()));
        if (refused.find()) {
            return Optional.of(refusal(given, Integer.parseInt(refused.group(1))));
        }
        return cause instanceof ConnectException || cause instanceof UnknownHostException
                ? Optional.of(new Obstacle(
                        "The proxy %s does not answer.".formatted(given),
                        "correct %s, or add %s to NO_PROXY".formatted(given.variable(), host),
                        false))
                : Optional.empty();
    }

    private Obstacle refusal(ProxySetting given, int status) {
        if (status == HttpURLConnection.HTTP_PROXY_AUTH) {
            return new Obstacle(
                    "The proxy %s %s.".formatted(given, given.hasLogin() ? "refused the login" : "asks for a login"),
                    "set %s to http://USER:PASSWORD@HOST:PORT".formatted(given.variable()),
                    true);
        }
        return new Obstacle(
                "The proxy %s did not connect to %s (%d).".formatted(given, host, status),
                "have %s allowed there, or add it to NO_PROXY".formatted(host),
                status < 500);
    }

    private Obstacle distrust(Throwable root) {
        if (root instanceof CertificateExpiredException || root instanceof CertificateNotYetValidException) {
            return new Obstacle(
                    "The certificate of %s is not valid today.".formatted(host),
                    "check this machine's clock, or have the certificate renewed",
                    true);
        }
        if (String.valueOf(root.getMessage()).matches("(?s)No (subject alternative|name matching).*")) {
            return new Obstacle(
                    "The certificate of %s is for another name.".formatted(host),
                    "use the host name that the certificate gives",
                    true);
        }
        return new Obstacle(
                "The certificate of %s is from no authority that Atlas trusts.".formatted(host)
                        + authorities
                                .useless()
                                .map(" Atlas could read no certificate from %s."::formatted)
                                .orElse(""),
                "set SSL_CERT_FILE or NODE_EXTRA_CA_CERTS to a PEM file with your company's CA",
                true);
    }

    private Tls tls() {
        return TLS.computeIfAbsent(authorities, key -> {
            SSLContext context = key.context();
            return new Tls(context, context.getSocketFactory());
        });
    }

    /** Answers once for each request. Java would offer a wrong password twenty times, which locks accounts. */
    private static final class Login extends Authenticator {
        private static final ThreadLocal<Boolean> OFFERED = ThreadLocal.withInitial(() -> false);

        private final ProxySetting setting;

        Login(ProxySetting setting) {
            this.setting = setting;
        }

        Login renewed() {
            OFFERED.set(false);
            return this;
        }

        @Override
        protected @Nullable PasswordAuthentication getPasswordAuthentication() {
            if (getRequestorType() != RequestorType.PROXY || OFFERED.get()) {
                return null;
            }
            OFFERED.set(true);
            return new PasswordAuthentication(setting.user(), setting.password().toCharArray());
        }
    }
}
