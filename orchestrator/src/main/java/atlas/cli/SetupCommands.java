package atlas.cli;

import atlas.setup.Demo;
import atlas.setup.Doctor;
import atlas.setup.Init;
import atlas.terminal.DoctorReport;
import atlas.terminal.Screen;
import atlas.terminal.Shell;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands for getting started. */
final class SetupCommands {
    private SetupCommands() {}

    @Command(
            name = "demo",
            description = "Watch Atlas do its job in a practice repository. Asks before it spends.",
            footer = {"%nExamples:", "  atlas demo", "  atlas demo practice --yes"})
    static final class ShowDemo extends Subcommand {
        @Parameters(paramLabel = "DIR", arity = "0..1", description = "A new or empty folder; else a temporary one.")
        private @Nullable Path folder;

        @Option(names = "--yes", description = "Use your models, if you have any, and approve each stop.")
        private boolean yes;

        @Override
        public Integer call() {
            Shell shell = shell();
            return commands()
                    .code(new Demo(
                                    shell.environment(),
                                    commands().display(),
                                    dialogue(),
                                    yes,
                                    commands().checkpoint())
                            .run(Optional.ofNullable(folder)
                                    .or(commands()::root)
                                    .map(shell.folder()::resolve)));
        }
    }

    @Command(
            name = "init",
            description = "Add OpenSpec, the agent files and a config to this repository. Optional.",
            footer = {"%nExamples:", "  atlas init", "  atlas init --tools claude,cursor --yes"})
    static final class Initialise extends Subcommand {
        @Option(
                names = "--tools",
                paramLabel = "ID",
                defaultValue = "github-copilot",
                description = "For openspec init: ids between commas, all or none (${DEFAULT-VALUE}).")
        private String tools = "";

        @Option(names = "--github-actions", description = "Also add a workflow that runs Atlas on labelled issues.")
        private boolean actions;

        @Option(names = "--yes", description = "Take the drafted context without asking.")
        private boolean yes;

        @Override
        public Integer call() {
            new Init(workspace(), dialogue()).run(tools, actions, yes);
            return Cli.FINISHED;
        }
    }

    @Command(name = "doctor", description = "Check what a run needs, and say how to fix what is wrong.")
    static final class Examine extends Subcommand {
        @Override
        public Integer call() {
            Shell shell = shell();
            var doctor = new Doctor(shell.environment().distrustingProjectsAround(shell.folder()), this::warn);
            var report = DoctorReport.of(doctor.examine(shell.folder(), commands()::workspace));
            if (commands().json()) {
                new Screen(shell).json(report);
            } else {
                report.print(new Screen(shell));
            }
            return report.ready() ? Cli.FINISHED : Cli.FAILED;
        }
    }

    @Command(
            name = "completion",
            description = "Print a completion script for bash and zsh.",
            footer = {"%nExample:", "  source <(atlas completion)"})
    static final class Completion extends Subcommand {
        @Override
        public Integer call() {
            shell().out().print(AutoComplete.bash("atlas", commands().commandLine()));
            return Cli.FINISHED;
        }
    }
}
