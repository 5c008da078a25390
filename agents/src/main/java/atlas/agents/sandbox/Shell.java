package atlas.agents.sandbox;

import atlas.platform.CommandShell;
import atlas.platform.Disk;
import atlas.platform.Environment;
import atlas.platform.Network;
import atlas.platform.Os;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A command as the shell gets it, and its output as a reader gets it. */
record Shell(String command, Environment user) {
    /** They lead to the user's session: its agents, its screen, its terminal. */
    private static final Set<String> SESSION =
            Set.of("SSH_AUTH_SOCK", "GPG_TTY", "DBUS_SESSION_BUS_ADDRESS", "XDG_RUNTIME_DIR", "TMUX", "BASH_ENV");

    private static final Pattern LOCATION =
            Pattern.compile("(?i)(?:PATH|HOME|ROOT|PREFIX|_ENV|_OPTS|CERTS?|FILE|BUNDLE)$");
    private static final Pattern PATH = Pattern.compile("(?<![\\w.])/(?:tmp|run)/[\\w.+@/-]+");
    private static final Pattern ESCAPES = Pattern.compile(
            "\\e(?:\\[[0-?]*[ -/]*[@-~]|\\][^\\a\\e\\n]*(?:\\a|\\e\\\\)?|[ -/]*[0-~])|[\\p{Cc}&&[^\\n\\r\\t]]");

    CommandShell.Call call(Sandbox.Mode mode, boolean jailed) {
        Environment environment = environment(mode, jailed);
        // A command that runs unasked, such as git status, must not turn out to be the agent's own git.cmd.
        return CommandShell.of(user)
                .call(
                        command,
                        user.os() == Os.WINDOWS && !mode.isCheck()
                                ? environment.with(CommandShell.NOT_FROM_THIS_FOLDER, "1")
                                : environment);
    }

    /** A check keeps tokens such as NPM_TOKEN, which its package manager may need. A proxy may have a password. */
    private Environment environment(Sandbox.Mode mode, boolean jailed) {
        return user.without(name -> (jailed && SESSION.contains(name))
                        || (!mode.isCheck()
                                && SecretValues.isSecret(name, user.get(name).orElse("")))
                        || (mode == Sandbox.Mode.AGENT && Network.namesProxy(name)))
                .with("TERM", "dumb")
                // Otherwise even npm test calls the registry.
                .with("npm_config_update_notifier", "false")
                .with("PAGER", "cat")
                .with("GIT_PAGER", "cat")
                .with("GIT_EDITOR", "false")
                .with("GIT_TERMINAL_PROMPT", "0");
    }

    /** Where the command's programs and home lie, by the variables and by the links on the PATH. */
    Stream<Path> locations() {
        List<Path> named = user.variables().entrySet().stream()
                .filter(variable -> LOCATION.matcher(variable.getKey()).find())
                .flatMap(variable -> paths(variable.getValue()))
                .toList();
        Stream<Path> linked = paths(user.get("PATH").orElse(""))
                .filter(Files::isReadable)
                .flatMap(folder -> Disk.list(folder).stream())
                .filter(Files::isSymbolicLink)
                .map(Disk::real);
        return Stream.concat(named.stream(), linked);
    }

    /** Paths in the temporary folders that the command itself names. */
    Stream<Path> mentioned() {
        return paths(command);
    }

    static String plain(String output) {
        return ESCAPES.matcher(output).replaceAll("").replace("\r\n", "\n").replace('\r', '\n');
    }

    private static Stream<Path> paths(String text) {
        return PATH.matcher(text)
                .results()
                .map(MatchResult::group)
                .map(Path::of)
                .map(Path::normalize);
    }
}
