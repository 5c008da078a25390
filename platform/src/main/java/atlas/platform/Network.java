package atlas.platform;

import java.net.MalformedURLException;
import java.net.URL;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Addresses, proxies and certificates, as the environment gives them. */
public final class Network {
    /** The usual names of the variables that lead through a proxy and to a private CA. */
    public static final List<String> VARIABLES = Stream.of(
                    List.of("HTTPS_PROXY", "HTTP_PROXY", "ALL_PROXY", "NO_PROXY"),
                    List.of("https_proxy", "http_proxy", "all_proxy", "no_proxy"),
                    Authorities.FILE_VARIABLES,
                    List.of(Authorities.FOLDER_VARIABLE))
            .flatMap(List::stream)
            .toList();

    private Network() {}

    static boolean isThisMachine(String host) {
        return host.matches("(?i)localhost|127(\\.\\d+){3}|0\\.0\\.0\\.0|\\[?::1?]?");
    }

    /** Those variables with their values, for a program that is given few others. */
    public static Map<String, String> settings(Environment environment) {
        return withAuthoritiesForNode(environment)
                .without(name -> !namesProxy(name) && !VARIABLES.contains(name))
                .variables();
    }

    /** Node reads neither the system's certificates nor SSL_CERT_FILE, so it is told of them by its own variable. */
    public static Environment withAuthoritiesForNode(Environment environment) {
        return Authorities.of(environment)
                .firstFile()
                .map(file -> environment.with("NODE_EXTRA_CA_CERTS", file.toString()))
                .orElse(environment);
    }

    public static boolean namesProxy(String variable) {
        return variable.matches("(?i)(https?|all|no|npm_config(_https)?)_proxy");
    }

    public static URL address(String url, String variable) {
        try {
            // Unlike URI, it takes the underscores that containers have in their names.
            var parsed = new URL(url);
            if (url.matches("https?://\\S+") && !parsed.getHost().isEmpty() && parsed.getPort() <= 0xFFFF) {
                return parsed;
            }
            throw noAddress(variable);
        } catch (MalformedURLException e) {
            throw noAddress(variable);
        }
    }

    /** A variable's value is wrong. It is not quoted, since it may hold a secret. */
    public static Problem unusable(String variable, String why) {
        return Problem.usage(
                variable + " cannot be used.", why, "Correct " + variable + ", then run the same command.");
    }

    private static Problem noAddress(String variable) {
        return unusable(variable, "It must be http:// or https:// and a host.");
    }
}
