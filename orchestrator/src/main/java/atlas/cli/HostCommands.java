package atlas.cli;

import atlas.engine.Orchestrator;
import atlas.front.Outcome;
import atlas.journal.Settings;
import atlas.mcp.Server;
import atlas.platform.Disk;
import atlas.platform.Problem;
import atlas.platform.Text;
import atlas.terminal.Shell;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands through which a host, such as Copilot, carries out the assignments. */
final class HostCommands {
    private static final String SHORT = "With --json: refer to briefs and diffs instead of holding them.";

    private HostCommands() {}

    @Command(
            name = "next",
            description = "For a host: give the next assignment, or the waiting stop.",
            footer = {"%nExample:", "  atlas next add-refunds --json"})
    static final class Next extends Driving {
        @Parameters(
                paramLabel = "TICKET",
                arity = "0..*",
                description = "As for run. Without one, the only open change.")
        private List<String> words = List.of();

        @Mixin
        private TicketOptions ticket = new TicketOptions();

        @Option(names = "--short", description = SHORT)
        private boolean terse;

        @Override
        Orchestrator orchestrator() {
            return commands().forHost(name(), options.settings(), terse);
        }

        @Override
        Outcome drive(Orchestrator atlas) {
            if (words.isEmpty() && ticket.attaches()) {
                throw Problem.usage("--attach needs a ticket.", "None was given.", "atlas attach <file>");
            }
            return words.isEmpty() ? atlas.resume(options.change()) : ticket.run(atlas, words, shell());
        }
    }

    @Command(
            name = "submit",
            description = "For a host: hand in a result, and get what next would give.",
            footer = {
                "%nExample:",
                "  atlas submit 3fa9c1d2 '{\"outcome\": \"done\", \"summary\": \"Added it.\"}' --json"
            })
    static final class Submit extends Subcommand {

        @Parameters(index = "0", paramLabel = "ID", description = "The assignment's.")
        private String id = "";

        @Parameters(
                index = "1",
                arity = "0..1",
                paramLabel = "RESULT",
                description = "A JSON object with outcome and summary. By default, standard input.")
        private @Nullable String result;

        @Option(names = "--short", description = SHORT)
        private boolean terse;

        @Override
        public Integer call() {
            Orchestrator atlas = commands().forHost(name(), Settings.NONE, terse);
            return commands().code(atlas.submit(id, result == null ? piped() : result));
        }

        private String piped() {
            return Text.of(Disk.io(() -> shell().in().readNBytes(Orchestrator.MAX_RESULT_BYTES + 1)));
        }
    }

    @Command(name = "mcp", description = "For a host: serve next, submit, status and memory over standard input.")
    static final class Mcp extends Subcommand {
        /** Codex gives a tool 60 s. */
        private static final Duration PATIENCE = Duration.ofSeconds(45);

        @Override
        public Integer call() {
            Shell shell = shell();
            new Server(shell.folder(), shell.environment(), PATIENCE, commands().checkpoint())
                    .serve(shell.in(), shell.out(), Main.version().replace("atlas ", ""));
            return Cli.FINISHED;
        }
    }
}
