package atlas.platform;

import java.net.InetSocketAddress;
import java.net.MalformedURLException;
import java.net.Proxy;
import java.net.URL;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Addresses and proxies, as the environment gives them. */
public final class Network {
    private Network() {}

    public static Proxy proxy(String scheme, String target, Environment environment) {
        String host = target.toLowerCase(Locale.ROOT);
        String variable = scheme.toLowerCase(Locale.ROOT) + "_proxy";
        boolean direct = host.matches("localhost|127(\\.\\d+){3}|0\\.0\\.0\\.0|\\[::1]")
                || Stream.of(inEitherCase("no_proxy", environment).orElse("").split("[,\\s]+", -1))
                        .map(name -> name.toLowerCase(Locale.ROOT).replaceAll("^\\*?\\.|:\\d+$", ""))
                        .anyMatch(name -> name.equals("*") || host.equals(name) || host.endsWith("." + name));
        return inEitherCase(variable, environment)
                .filter(url -> !direct)
                .map(url -> address(url.contains("://") ? url : "http://" + url, variable.toUpperCase(Locale.ROOT)))
                .map(parsed -> InetSocketAddress.createUnresolved(
                        parsed.getHost(), parsed.getPort() < 0 ? 80 : parsed.getPort()))
                .map(address -> new Proxy(Proxy.Type.HTTP, address))
                .orElse(Proxy.NO_PROXY);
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

    private static Optional<String> inEitherCase(String name, Environment environment) {
        return environment.get(name).or(() -> environment.get(name.toUpperCase(Locale.ROOT)));
    }
}
