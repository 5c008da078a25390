package atlas.agents.sandbox;

import atlas.platform.Environment;
import atlas.platform.Secrets;
import atlas.platform.Text;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Which values are secrets: among variables, in a .env file, and in a package manager's settings. */
public final class SecretValues {
    private static final long LARGEST = 256 * 1024;
    private static final String PASSWORD = "passw(?:or)?d|passphrase|(?:^|[_-])pass|[_-]pwd";
    private static final Pattern PASSWORD_NAME = Pattern.compile("(?i)(?:" + PASSWORD + ")$");
    private static final Pattern NAME = Pattern.compile("(?i)secret_key|bearer_token|(?:" + PASSWORD
            + "|key|token|secret|credentials?|authorization|cookie|dsn|(?:^|[_-])(?:auth|pat))$");
    private static final Pattern GENERATED = Pattern.compile("(?=.*\\d)\\S{16,}");
    private static final Pattern ASSIGNMENT =
            Pattern.compile("(?m)^[ \\t]*(?:export[ \\t]+)?([\\w.]+)[ \\t]*=[ \\t]*(?:\"([^\"]*)\"|'([^']*)'|(\\S+))");
    /** A .env file is there to hold secrets, so less makes one of a value. */
    private static final Pattern NAME_IN_A_FILE =
            Pattern.compile("(?i)secret|passw|credential|(?:key|pass|pwd|salt|dsn)$");

    private static final Pattern RANDOM = Pattern.compile("(?=.*\\d)(?=.*[A-Za-z])[A-Za-z0-9+=_]{24,}");
    private static final Pattern URL_PASSWORD = Pattern.compile("(?<=://)[^/\\s:@]*:([^/\\s@]+)(?=@)");
    /** One group of each alternative is the credential: in XML, as a URL's password or user, after a name, in .netrc. */
    private static final Pattern CREDENTIAL = Pattern.compile("(?im)<(?:password|passphrase)>([^<$][^<]*)<|"
            + "(?<=://)(\\w{32,})(?=(?::|:x-oauth-basic)?@)|"
            + URL_PASSWORD.pattern()
            + "|(?:token|password|_auth|authident|secret|apikey)\"?(?:[ \\t]*[=:]| value=)[ \\t]*[\"']?([^\\s\"'$][^\\s\"']*)"
            + "|(?:^|\\s)password[ \\t]+([^\\s=:]\\S*)$|authorization: \\w+ (\\S+)");

    private SecretValues() {}

    /** Whether a variable, a header or an option of this name is for a secret. */
    public static boolean named(String name) {
        return NAME.matcher(name).find();
    }

    /** The path of a key file is not the key, though a key in Base64 may start with a slash. */
    public static boolean isPath(String value) {
        File top = new File(value);
        while (top.getParentFile() != null && top.getParentFile().getParentFile() != null) {
            top = top.getParentFile();
        }
        return top.isAbsolute() && top.exists();
    }

    /** Of a variable in the user's shell, where many a "key" only names a project or a cache. */
    static boolean isSecret(String name, String value) {
        boolean likely = PASSWORD_NAME.matcher(name).find()
                || (named(name) && GENERATED.matcher(value).matches());
        return Secrets.looksSecret(name) || (likely && !isPath(value));
    }

    static List<String> in(Environment environment) {
        return environment.variables().entrySet().stream()
                .flatMap(variable -> isSecret(variable.getKey(), variable.getValue())
                        ? Stream.of(variable.getValue())
                        : urlPasswords(variable.getValue()))
                .toList();
    }

    /** Ports, hosts and what was copied from the template are left out: masking them would garble the code. */
    static Stream<String> variables(Path file) {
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
                .map(SecretValues::lastGroup)
                .toList();
    }

    static String withoutCredentials(Path settings) {
        return CREDENTIAL
                .matcher(text(settings))
                .replaceAll(found -> Matcher.quoteReplacement(found.group().replace(lastGroup(found), "hidden")));
    }

    private static Stream<String> secretsIn(String name, String value) {
        if (Secrets.looksSecret(name)
                || NAME_IN_A_FILE.matcher(name).find()
                || RANDOM.matcher(value).matches()) {
            return value.lines().filter(line -> !line.startsWith("-----"));
        }
        return urlPasswords(value);
    }

    private static Stream<String> urlPasswords(String value) {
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
