package atlas.cli;

import atlas.front.Progress;
import atlas.githubactions.ReportStep;
import atlas.githubactions.Runner;
import atlas.githubactions.WorkStep;
import atlas.platform.Problem;
import atlas.terminal.Display;
import atlas.terminal.Shell;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "actions",
        hidden = true,
        description = "The steps of the workflow that `atlas init --github-actions` writes.")
final class ActionsCommand extends Subcommand {
    @Override
    public Integer call() {
        throw Problem.usage(
                "`atlas actions` needs a step.", "They are admit, work and report.", "atlas actions --help");
    }

    @Command(description = "Check who sent the event, and name the tickets that get a job.")
    int admit() {
        return inTheLog(Runner::admit);
    }

    @Command(description = "Take up a ticket where the last job left it, and work up to the next stop.")
    int work(@Parameters(paramLabel = "TICKET", description = "As admit named it.") String key) {
        return inTheLog(runner -> new WorkStep(workspace(), runner, this::atlas, key).run());
    }

    @Command(description = "Push the branch and the state, open or update the pull request, and comment.")
    int report(@Option(names = "--publish", description = "Do it; without this, only show it.") boolean publish) {
        var consent = new Consent(dialogue(), publish, "atlas actions report --publish");
        return inTheLog(runner -> new ReportStep(workspace(), runner, consent::require).run());
    }

    /** The runner obeys lines such as ::add-mask:: in a step's output, which holds models' and people's text. */
    private int inTheLog(Consumer<Runner> step) {
        Shell shell = shell();
        String end = UUID.randomUUID().toString();
        shell.out().println("::stop-commands::" + end);
        try {
            step.accept(new Runner(shell.environment(), dialogue()::say));
            return Cli.FINISHED;
        } catch (Problem problem) {
            commands().display().report(problem);
            return Cli.codeOf(problem);
        } finally {
            shell.out().println("::" + end + "::");
        }
    }

    private Optional<Progress> atlas(List<String> arguments) {
        Shell shell = shell();
        var listener = new Listener(commands().display());
        var unattended = new Shell(shell.folder(), shell.environment(), shell.in(), shell.out(), shell.err(), 0);
        var commands = new Commands(unattended, commands().checkpoint());
        commands.show(listener);
        var unused = Cli.execute(
                commands,
                Stream.concat(Stream.of("-C", workspace().root().toString()), arguments.stream())
                        .toArray(String[]::new));
        if (listener.problem != null) {
            throw listener.problem;
        }
        return Optional.ofNullable(listener.end);
    }

    /** Passes the run on to the log, and keeps how it ended. */
    private static final class Listener implements Display {
        private final Display log;
        private @Nullable Progress end;
        private @Nullable Problem problem;

        Listener(Display log) {
            this.log = log;
        }

        @Override
        public void show(Progress progress) {
            log.show(progress);
            if (progress instanceof Progress.Finished || progress instanceof Progress.Stopped) {
                end = progress;
            }
        }

        @Override
        public void report(Problem failure) {
            problem = failure;
        }
    }
}
