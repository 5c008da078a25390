package atlas.cli;

import atlas.engine.Orchestrator;
import atlas.engine.pending.Status;
import atlas.front.Outcome;
import atlas.terminal.StatusText;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands that start a run, carry it on or take it back, and the one that says where it stands. */
final class RunCommands {
    private RunCommands() {}

    /** One that can be told to pass the routine stops. */
    abstract static class Approving extends Driving {
        @Option(
                names = "--yes",
                description = "Approve the plan, its check command, the commits and the archive, this time only.")
        private boolean yes;

        @Override
        final Orchestrator orchestrator() {
            return commands().orchestrator(name(), options.settings(), yes);
        }
    }

    @Command(
            name = "run",
            description = "Plan a ticket and build it. The same ticket again resumes it.",
            footer = {
                "%nExamples:",
                "  atlas run \"Add a --json flag to the export command\"",
                "  atlas run AILAB-1373 --attach form.png",
                "  atlas run ticket.md --name add-refunds --budget 10",
                "  atlas run add-refunds --yes --check \"npm test\""
            })
    static final class Run extends Approving {
        @Parameters(
                paramLabel = "TICKET",
                arity = "1..*",
                description = "A key or URL, a sentence, a file, - for standard input, or a change's name.")
        private List<String> words = new ArrayList<>();

        @Mixin
        private TicketOptions ticket = new TicketOptions();

        @Override
        Outcome drive(Orchestrator atlas) {
            return ticket.run(atlas, words, shell());
        }
    }

    @Command(
            name = "resume",
            description = "Carry on, with the models and checks that the run was given.",
            footer = {"%nExample:", "  atlas resume --check \"make test\""})
    static final class Resume extends Approving {
        @Parameters(paramLabel = "CHANGE", arity = "0..1", description = "Needed only when several are under way.")
        private @Nullable String change;

        @Override
        Outcome drive(Orchestrator atlas) {
            return atlas.resume(options.change(change));
        }
    }

    @Command(name = "undo", description = "Take back the last task's changes and tick; after its commit, by a revert.")
    static final class Undo extends Driving {
        @Override
        Outcome drive(Orchestrator atlas) {
            return atlas.undo(options.change());
        }
    }

    @Command(name = "status", description = "Show where each change stands and what waits on you.")
    static final class ShowStatus extends Subcommand {
        @Override
        public Integer call() {
            print(Status.of(workspace(), this::warn), StatusText::of);
            return Cli.FINISHED;
        }
    }
}
