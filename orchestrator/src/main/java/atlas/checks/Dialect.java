package atlas.checks;

import atlas.platform.CommandShell;
import atlas.platform.Os;

/** Puts a check command into the words of the shell that will run it. */
public final class Dialect {
    private static final String INSTALL = "\\(\\[ -d node_modules ] \\|\\| ([^)]*)\\)";

    private Dialect() {}

    /** A shell gives only the last line's exit code, but people list checks on several lines as they do for CI. */
    public static String stoppingAtAFailedLine(String command, CommandShell shell) {
        if (!command.strip().contains("\n")) {
            return command;
        }
        return switch (shell.syntax()) {
            case POSIX -> "set -e\n" + command;
            case CMD -> command.strip().replaceAll("\\s*\\R\\s*", " && ");
            case POWERSHELL -> command;
        };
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
