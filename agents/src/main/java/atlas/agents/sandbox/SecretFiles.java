package atlas.agents.sandbox;

import java.nio.file.Path;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Which files hold secrets. */
public final class SecretFiles {
    private static final String DOT_ENV = "\\.secrets|\\.(?:env|envrc|dev\\.vars)(?:[._~-].*)?|.+\\.env";
    private static final Pattern VARIABLES = Pattern.compile("(?i)" + DOT_ENV);
    private static final Set<String> SECRET_ENDINGS =
            Set.of("env", "pem", "key", "p12", "pfx", "p8", "ppk", "jks", "keystore", "kdbx", "tfstate");
    private static final Pattern SECRET = Pattern.compile(
            "(?i)" + DOT_ENV
                    + "|id_(?:rsa|dsa|ecdsa|ed25519)(?:[_-][\\w-]+)?|\\.(?:netrc|pgpass|pypirc|git-credentials)|credentials\\.json");
    private static final Pattern TEMPLATE = Pattern.compile("(?i)(?:^|[._-])(?:example|sample|template|dist)(?:\\.|$)");
    private static final Pattern FOLDER = Pattern.compile("(?i)(?:^|/)\\.(?:ssh|aws|gnupg|kube|secrets)(?:/|$)");

    private SecretFiles() {}

    /** By name alone. A folder called .env is a Python environment, so only the last name counts. */
    public static boolean named(String relativePath) {
        String name = relativePath.substring(relativePath.lastIndexOf('/') + 1);
        int dot = name.lastIndexOf('.');
        // Every command asks this of every file, so a pattern is tried only on the few that could match.
        boolean secret =
                (dot > 0 && SECRET_ENDINGS.contains(name.substring(dot + 1).toLowerCase(Locale.ROOT)))
                        || name.endsWith(".tfstate.backup")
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
        String name = String.valueOf(file.getFileName());
        return named(name) && VARIABLES.matcher(name).matches();
    }

    /** Whether it is open to agents, but may hold a registry's token. Each package of a project can have its own. */
    static boolean isSettings(String relativePath) {
        return relativePath.endsWith(".npmrc") || relativePath.endsWith(".yarnrc.yml");
    }
}
