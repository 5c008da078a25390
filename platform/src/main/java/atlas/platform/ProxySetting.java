package atlas.platform;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.InetSocketAddress;
import java.net.URL;
import java.net.URLDecoder;
import java.util.Base64;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The value of a variable such as HTTPS_PROXY. */
record ProxySetting(String variable, String value) {
    private static final String IPV4 = "\\d{1,3}(\\.\\d{1,3}){3}";

    /** None where NO_PROXY covers the host, or it is this machine. A negative port is the scheme's usual one. */
    static Optional<ProxySetting> of(String scheme, String target, int given, Environment environment) {
        int port = given >= 0 ? given : scheme.equalsIgnoreCase("https") ? 443 : 80;
        String host = target.toLowerCase(Locale.ROOT).replaceAll("^\\[|]$|\\.$", "");
        boolean direct =
                Network.isThisMachine(host) || exceptions(environment).anyMatch(entry -> covers(entry, host, port));
        return direct ? Optional.empty() : named(scheme.toLowerCase(Locale.ROOT) + "_proxy", environment);
    }

    static Stream<String> exceptions(Environment environment) {
        return named("no_proxy", environment).stream()
                .flatMap(list -> Stream.of(list.value.toLowerCase(Locale.ROOT).split("[,;\\s]+")));
    }

    InetSocketAddress address() {
        if (value.contains("://") && !value.matches("(?is)https?://.*")) {
            throw Network.unusable(variable, "Atlas can use only an HTTP proxy, written http://host:port.");
        }
        URL url = Network.address("http://" + bare().substring(bare().lastIndexOf('@') + 1), variable);
        return InetSocketAddress.createUnresolved(url.getHost(), url.getPort() < 0 ? 80 : url.getPort());
    }

    boolean hasLogin() {
        return value.contains("@");
    }

    String user() {
        return decoded(login().split(":", 2)[0]);
    }

    String password() {
        return decoded(writtenPassword());
    }

    String basicLogin() {
        return Base64.getEncoder().encodeToString((user() + ":" + password()).getBytes(UTF_8));
    }

    /** Each form in which a program might print the password. A short one is known by what surrounds it. */
    Stream<String> secrets() {
        return hasLogin() ? Stream.of(bare(), writtenPassword(), password(), basicLogin()) : Stream.empty();
    }

    @Override
    public String toString() {
        return "%s:%d (%s)".formatted(address().getHostString(), address().getPort(), variable);
    }

    private String bare() {
        return value.replaceFirst("^\\w+://", "");
    }

    /** Up to the last @, since people seldom escape the one in a password. */
    private String login() {
        return bare().substring(0, Math.max(0, bare().lastIndexOf('@')));
    }

    private String writtenPassword() {
        return login().replaceFirst("^[^:]*:?", "");
    }

    private static String decoded(String text) {
        return URLDecoder.decode(text.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
    }

    private static boolean covers(String entry, String host, int port) {
        if (entry.matches(IPV4 + "/([12]?\\d|3[0-2])")) {
            String[] range = entry.split("/", 2);
            return host.matches(IPV4) && (number(host) ^ number(range[0])) >> (32 - Integer.parseInt(range[1])) == 0;
        }
        String name = entry.replaceFirst("(?<!:):" + port + "$", "").replaceAll("^\\*?\\.|^\\[|]$|\\.$", "");
        // A star is as in the lists of Windows and Java, from which people copy theirs: 10.* and *corp.test.
        return host.matches(Pattern.quote(name).replace("*", "\\E.*\\Q")) || host.endsWith("." + name);
    }

    private static long number(String address) {
        return Stream.of(address.split("\\.")).mapToLong(Long::parseLong).reduce(0, (high, low) -> (high << 8) + low);
    }

    static Optional<ProxySetting> named(String name, Environment environment) {
        return Stream.of(name, name.toUpperCase(Locale.ROOT))
                .flatMap(variable ->
                        environment.get(variable).map(value -> new ProxySetting(variable, value.strip())).stream())
                .findFirst();
    }
}
