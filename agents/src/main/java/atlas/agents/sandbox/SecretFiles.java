package atlas.agents.sandbox;

import atlas.platform.Secrets;
import atlas.platform.Text;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Which files hold secrets, and which values in them are the secrets. */
public final class SecretFiles {
    private static final long LARGEST = 256 * 1024;
    private static final String DOT_ENV = "\\.env(?:rc|[._-].*)?|.+\\.env|\\.dev\\.vars";
    private static final Pattern VARIABLES = Pattern.compile("(?i)" + DOT_ENV);
    private static final Set<String> SECRET_ENDINGS =
            Set.of("env", "pem", "key", "p12", "pfx", "p8", "ppk", "jks", "keystore", "kdbx", "tfstate");
    private static final Pattern SECRET = Pattern.compile("(?i)" + DOT_ENV
            + "|id_(?:rsa|dsa|ecdsa|ed25519)(?:_sk)?|\\.(?:netrc|pgpass|pypirc|git-credentials)|credentials\\.json");
    private static final Pattern TEMPLATE = Pattern.compile("(?i)(?:^|[._-])(?:example|sample|template|dist)(?:\\.|$)");
    private static final Pattern FOLDER = Pattern.compile("(?i)(?:^|/)\\.(?:ssh|aws|gnupg|kube)(?:/|$)");

    private static final Pattern ASSIGNMENT =
            Pattern.compile("(?m)^[ \\t]*(?:export[ \\t]+)?([\\w.]+)[ \\t]*=[ \\t]*(?:\"([^\"]*)\"|'([^']*)'|(\\S+))");
    private static final Pattern SECRET_NAME =
            Pattern.compile("(?i)secret|passw|credential|(?:key|pass|pwd|salt|dsn)$");
    private static final Pattern RANDOM = Pattern.compile("(?=.*\\d)(?=.*[A-Za-z])[A-Za-z0-9+=_]{24,}");
    private static final Pattern URL_PASSWORD = Pattern.compile("(?<=://)[^/\\s:@]*:([^/\\s@]+)(?=@)");
    /** One group of each alternative is the credential: in XML, in a URL, after a name, in .netrc. */
    private static final Pattern CREDENTIAL = Pattern.compile("(?im)<(?:password|passphrase)>([^<$][^<]*)<|"
            + URL_PASSWORD.pattern()
            + "|(?:token|password|_auth|authident|secret|apikey)\"?(?:[ \\t]*[=:]| value=)[ \\t]*[\"']?([^\\s\"'$][^\\s\"']*)"
            + "|(?:^|\\s)password[ \\t]+([^\\s=:]\\S*)$|authorization: \\w+ (\\S+)");

    private SecretFiles() {}

    /** By name alone. A folder called .env is a Python environment, so only the last name counts. */
    public static boolean named(String relativePath) {
        String name = relativePath.substring(relativePath.lastIndexOf('/') + 1);
        int dot = name.lastIndexOf('.');
        // Every command asks this of every file, so a pattern is tried only on the few that could match.
        boolean secret =
                (dot > 0 && SECRET_ENDINGS.contains(name.substring(dot + 1).toLowerCase(Locale.ROOT)))
                        || (mayStartASecret(name) && SECRET.matcher(name).matches());
        return (secret && !TEMPLATE.matcher(name).find())
                || ((relativePath.startsWith(".") || relativePath.contains("/."))
                        && FOLDER.matcher(relativePath).find());
    }

    private static boolean mayStartASecret(String name) {
        return name.startsWith(".")
                || name.regionMatches(true, 0, "id_", 0, 3)
                || name.equalsIgnoreCase("credentials.json");
    }

    static boolean holdsVariables(Path file) {
        return VARIABLES.matcher(String.valueOf(file.getFileName())).matches();
    }

    /** Ports, hosts and what was copied from the template are left out: masking them would garble the code. */
    static Stream<String> variableValues(Path file) {
        String template = text(file.resolveSibling(".env.example")) + text(file.resolveSibling(".env.sample"));
        return ASSIGNMENT
                .matcher(text(file))
                .results()
                .flatMap(assignment -> secretsIn(assignment.group(1), lastGroup(assignment)))
                .filter(value -> !template.contains(value));
    }

    /** The passwords and tokens in a package manager's settings. */
    static List<String> credentials(Path settings) {
        return CREDENTIAL
                .matcher(text(settings))
                .results()
                .map(SecretFiles::lastGroup)
                .toList();
    }

    static String withoutCredentials(Path settings) {
        return CREDENTIAL
                .matcher(text(settings))
                .replaceAll(found -> Matcher.quoteReplacement(found.group().replace(lastGroup(found), "hidden")));
    }

    private static Stream<String> secretsIn(String name, String value) {
        if (Secrets.looksSecret(name)
                || SECRET_NAME.matcher(name).find()
                || RANDOM.matcher(value).matches()) {
            return value.lines().filter(line -> !line.startsWith("-----"));
        }
        return URL_PASSWORD.matcher(value).results().map(found -> found.group(1));
    }

    private static String lastGroup(MatchResult match) {
        int group = match.groupCount();
        while (match.group(group) == null) {
            group--;
        }
        return match.group(group);
    }

    private static String text(Path file) {
        boolean fit = Files.isRegularFile(file)
                && Files.isReadable(file)
                && file.toFile().length() <= LARGEST;
        return fit ? Text.read(file) : "";
    }
}
