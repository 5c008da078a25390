package atlas.cli;

import atlas.hosts.SessionStart;
import atlas.platform.Problem;
import atlas.terminal.Screen;
import atlas.terminal.Shell;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code atlas hook}, which hosts call. */
@Command(name = "hook", description = "Answer a host's hook. `atlas connect` sets this up.")
final class HookCommand extends Subcommand {
    @Override
    public Integer call() {
        throw Problem.usage("`atlas hook` needs the name of a hook.", "None was given.", "atlas hook session-start");
    }

    @Command(
            name = "session-start",
            description = "Read `cwd` from JSON on standard input; print the open changes, rules and newest notes.")
    int sessionStart(
            @Option(
                            names = "--harness",
                            paramLabel = "NAME",
                            completionCandidates = ConnectCommand.Hosts.class,
                            description = "Whose shape to print: ${COMPLETION-CANDIDATES}.")
                    @Nullable
                    String harness) {
        Shell shell = shell();
        shell.out()
                .println(Screen.plain(SessionStart.output(
                        Optional.ofNullable(harness), shell.in(), shell.folder(), shell.environment())));
        return Cli.FINISHED;
    }
}
