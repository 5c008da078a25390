package atlas.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import atlas.agents.servers.ServerSecrets;
import atlas.platform.Problem;
import atlas.platform.Text;
import atlas.terminal.Screen;
import atlas.terminal.Shell;
import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** Runs one command line, and turns however it ends into words and an exit code. */
public final class Cli {
    static final int FINISHED = 0;
    static final int FAILED = 1;
    static final int USAGE = 2;
    static final int WAITING = 3;

    private final Shell shell;
    private final Runnable checkpoint;
    private volatile @Nullable Commands current;

    /** {@code checkpoint} runs around each journal write and side effect. */
    public Cli(Shell shell, Runnable checkpoint) {
        this.shell = new Shell(
                shell.folder(),
                ServerSecrets.guard(shell.environment()),
                shell.in(),
                shell.out(),
                shell.err(),
                shell.columns());
        this.checkpoint = checkpoint;
    }

    public int execute(String... arguments) {
        var commands = new Commands(shell, checkpoint);
        current = commands;
        return execute(commands, arguments);
    }

    /** What to say if the command is interrupted now. */
    String farewell() {
        return "Interrupted. Nothing is lost."
                + Optional.ofNullable(current)
                        .flatMap(Commands::wayOn)
                        .map(" To carry on: "::concat)
                        .orElse("");
    }

    static int execute(Commands commands, String... arguments) {
        Shell shell = commands.shell();
        var line = commands.parser(arguments)
                .setExpandAtFiles(false)
                .setOverwrittenOptionsAllowed(true)
                .setColorScheme(CommandLine.Help.defaultColorScheme(
                        Screen.coloured(shell) ? CommandLine.Help.Ansi.ON : CommandLine.Help.Ansi.OFF))
                .setOut(new PrintWriter(shell.out(), true, UTF_8));
        line.setParameterExceptionHandler((wrong, unused) -> report(commands, usage(wrong)));
        line.setExecutionExceptionHandler((failure, command, parsed) -> {
            if (failure.getCause() instanceof Error error && failure instanceof CommandLine.ExecutionException) {
                throw error;
            }
            return report(commands, Problem.of(failure));
        });
        return line.execute(arguments);
    }

    private static int report(Commands commands, Problem problem) {
        commands.display().report(problem);
        return codeOf(problem);
    }

    static int codeOf(Problem problem) {
        return switch (problem.kind()) {
            case FAILED -> FAILED;
            case USAGE -> USAGE;
            case WAITING -> WAITING;
        };
    }

    private static Problem usage(CommandLine.ParameterException wrong) {
        CommandLine.Model.CommandSpec command = wrong.getCommandLine().getCommandSpec();
        String why = wrong.getMessage();
        if (wrong instanceof CommandLine.UnmatchedArgumentException unmatched) {
            String word = unmatched.getUnmatched().get(0);
            var known = word.startsWith("-")
                    ? command.optionsMap().keySet()
                    : command.subcommands().keySet();
            why = "It takes no \"%s\".".formatted(word)
                    + Text.nearest(word, List.copyOf(known))
                            .map(" The nearest is %s."::formatted)
                            .orElse("");
        }
        return Problem.usage(
                "`%s` cannot be run like that.".formatted(command.qualifiedName()),
                String.valueOf(why),
                command.qualifiedName() + " --help");
    }
}
