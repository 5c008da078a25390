package atlas.checks;

import atlas.platform.CommandShell;
import atlas.platform.Os;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Puts a check command into the words of the shell that will run it. */
public final class Dialect {
    private static final String INSTALL = "\\(\\[ -d node_modules ] \\|\\| ([^)]*)\\)";

    private static final Pattern QUOTED_OR_COMMENT = Pattern.compile("'[^']*+'|\"[^\"]*+\"|(?<!\\S)#.*");
    /** What spans lines or handles failures itself, so that a line is no check of its own. */
    private static final Pattern SCRIPT =
            Pattern.compile("['\"`]|<<|\\([^)]*+$|\\{[^}]*+$|(?:^|[;&|] *+)(?:if|for|while|until|case|set \\+e)\\b");
    /** Neither a condition, as in {@code [ -f .env ] && . ./.env}, nor a line that the next one continues. */
    private static final Pattern WHOLE_CHECK = Pattern.compile("(?!\\[|test |command -v ).*[^\\\\&|]");

    private static final String STOP_IF_FAILED = "\natlas_code=$?; [ $atlas_code = 0 ] || exit $atlas_code";

    private Dialect() {}

    /** A shell gives only the last line's exit code, but people list checks on several lines as they do for CI. */
    public static String stoppingAtAFailedLine(String command, CommandShell shell) {
        if (!command.strip().contains("\n")) {
            return command;
        }
        return switch (shell.syntax()) {
            case POSIX -> "set -e\n" + stoppingAtAFailedChain(command);
            case CMD -> command.strip().replaceAll("\\s*(?:&&\\s*)?\\R\\s*", " && ");
            case POWERSHELL -> command;
        };
    }

    /** {@code set -e} passes over {@code build && test} when the build fails, and over {@code ! grep TODO}. */
    private static String stoppingAtAFailedChain(String command) {
        if (command.lines().map(Dialect::bare).anyMatch(SCRIPT.asPredicate())) {
            return command;
        }
        return command.lines()
                .map(line -> WHOLE_CHECK.matcher(bare(line)).matches() ? line + STOP_IF_FAILED : line)
                .collect(Collectors.joining("\n"));
    }

    private static String bare(String line) {
        return QUOTED_OR_COMMENT
                .matcher(line)
                .replaceAll(found -> found.group().startsWith("#") ? "" : "text")
                .strip();
    }

    /** For a command that {@link CheckCommands} found. */
    public static String of(String command, CommandShell shell) {
        // The python3 that Windows comes with only opens its store.
        String here = shell.os() == Os.WINDOWS ? command.replaceAll("\\bpython3 ", "python ") : command;
        return switch (shell.syntax()) {
            case POSIX -> here;
            // Version 5.1 has no &&.
            case POWERSHELL ->
                (shell.os() == Os.WINDOWS ? withWindowsScripts(here) : here)
                        .replaceAll(INSTALL + " && ", "if (!(Test-Path node_modules)) { $1 }; ")
                        .replace(" && ", "; if (!$?) { exit 1 }; ");
            case CMD ->
                withWindowsScripts(here)
                        .replaceAll(INSTALL + " && ", "(if not exist node_modules $1) & ")
                        .replace('\'', '"');
        };
    }

    private static String withWindowsScripts(String command) {
        return command.replaceAll("(?:sh )?\\./mvnw\\b", ".\\\\mvnw.cmd")
                .replaceAll("(?:sh )?\\./gradlew\\b", ".\\\\gradlew.bat")
                .replaceAll("(\\.?venv)/Scripts/python", ".\\\\$1\\\\Scripts\\\\python");
    }
}
