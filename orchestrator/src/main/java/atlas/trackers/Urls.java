package atlas.trackers;

import static java.nio.charset.StandardCharsets.UTF_8;

import atlas.platform.Environment;
import atlas.platform.Network;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Web addresses, and names inside them. */
public final class Urls {
    private static final Pattern UNWRITTEN = Pattern.compile("[^\\w.~:/?#@!$&'()*+,;=%\\[\\]-]+|%(?!\\p{XDigit}{2})");

    private Urls() {}

    /** A name as one part of a path or a query. */
    public static String encode(String name) {
        return URLEncoder.encode(name, UTF_8).replace("+", "%20");
    }

    static String decode(String part) {
        return URLDecoder.decode(escaped(part).replace("+", "%2B"), UTF_8);
    }

    /** Escapes what people and servers leave unescaped, such as spaces. */
    static String escaped(String url) {
        return UNWRITTEN.matcher(url).replaceAll(found -> encode(found.group()));
    }

    /** An http or https address with a host. */
    static Optional<URI> parse(String url) {
        try {
            return Optional.of(new URI(escaped(url.strip())))
                    .filter(uri -> uri.getHost() != null && uri.getPort() <= 0xFFFF)
                    .filter(uri ->
                            "https".equalsIgnoreCase(uri.getScheme()) || "http".equalsIgnoreCase(uri.getScheme()));
        } catch (URISyntaxException e) {
            return Optional.empty();
        }
    }

    /** The address in a variable, with no slash at its end. A bare host means https. */
    static Optional<String> from(Environment environment, String variable) {
        return environment
                .get(variable)
                .map(String::strip)
                .map(value -> parse(value.contains("://") ? value : "https://" + value)
                        .filter(uri -> uri.getUserInfo() == null)
                        .map(uri -> origin(uri) + uri.getRawPath().replaceAll("/+$", ""))
                        .orElseThrow(() -> Network.unusable(
                                variable, "It must be https:// and a host, with no user name or password.")));
    }

    /** The scheme, host and port, written one way. */
    static String origin(URI uri) {
        String scheme = uri.getScheme().toLowerCase(Locale.ROOT);
        boolean usual = uri.getPort() < 0 || uri.getPort() == (scheme.equals("https") ? 443 : 80);
        return scheme + "://" + uri.getHost().toLowerCase(Locale.ROOT) + (usual ? "" : ":" + uri.getPort());
    }

    static String origin(String url) {
        return origin(URI.create(url));
    }

    static String host(String url) {
        return URI.create(url).getHost().toLowerCase(Locale.ROOT);
    }
}
