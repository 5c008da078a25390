package atlas.cli;

import atlas.board.Board;
import atlas.logbook.Filter;
import atlas.logbook.Logbook;
import atlas.logbook.ModelRun;
import atlas.logbook.Pruner;
import atlas.logbook.Steering;
import atlas.logbook.Totals;
import atlas.platform.Problem;
import atlas.project.Workspace;
import atlas.terminal.ModelRunText;
import atlas.terminal.NoteText;
import atlas.terminal.PrunedText;
import atlas.terminal.Table;
import atlas.terminal.UsageText;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code atlas log}, {@code usage}, {@code note} and {@code prune}. */
final class LogbookCommands {
    private LogbookCommands() {}

    /** A command about some of the model runs. */
    abstract static class Filtered extends Subcommand {
        @Option(names = "--change", paramLabel = "NAME", description = "Only this change.")
        private String change = "";

        @Option(
                names = "--task",
                paramLabel = "TASK",
                description = "Only this task: its number, or some of its words.")
        private String task = "";

        @Option(names = "--agent", paramLabel = "NAME", description = "Only this agent.")
        private String agent = "";

        @Option(names = "--model", paramLabel = "NAME", description = "Only models with this in their name.")
        private String model = "";

        final Logbook logbook() {
            Workspace workspace = workspace();
            return new Logbook(workspace.runsFolder(), new Board(workspace)::formerChanges);
        }

        final List<ModelRun> runs() {
            Filter filter = Filter.of(change, agent, model, task);
            Logbook.Listing listing = logbook().list(filter);
            listing.unreadable().forEach(why -> warn("Left out: " + why));
            if (listing.runs().isEmpty()) {
                say(
                        filter.equals(Filter.ALL)
                                ? "No model has run in this workspace yet. To start: atlas run \"<what to build>\""
                                : "No model run fits that. To see all: atlas log");
            }
            return listing.runs();
        }
    }

    @Command(
            name = "log",
            description = "List the model runs, or show one with its prompt, replies and tool calls.",
            footer = {
                "%nExamples:",
                "  atlas log --task 1.2",
                "  atlas log 3fa9c2d1",
                "  atlas log 3fa9c2d1 --full | less"
            })
    static final class Log extends Filtered {
        private static final int LATEST = 40;

        @Parameters(paramLabel = "ID", arity = "0..1", description = "A model run from the list.")
        private @Nullable String id;

        @Option(names = "--full", description = "Shorten nothing: the whole list, or the exact prompt and all output.")
        private boolean full;

        @Override
        public Integer call() {
            if (id != null) {
                print(logbook().show(id), new ModelRunText(full)::of);
                return Cli.FINISHED;
            }
            List<ModelRun> runs = runs();
            if (commands().json()) {
                printEach(runs, ModelRun::id);
            } else if (!runs.isEmpty()) {
                int hidden = full ? 0 : Math.max(0, runs.size() - LATEST);
                say(ModelRunText.list(runs.subList(hidden, runs.size()), shell().columns()));
                say("\n%sTo read one: atlas log %s"
                        .formatted(
                                hidden == 0
                                        ? ""
                                        : "Before these: %s more, with --full. ".formatted(Table.figure(hidden)),
                                runs.get(runs.size() - 1).id()));
            }
            return Cli.FINISHED;
        }
    }

    @Command(
            name = "usage",
            description = "Total the tokens and the cost by agent, model, task and change.",
            footer = {"%nExamples:", "  atlas usage", "  atlas usage --change add-refunds --by task"})
    static final class Usage extends Filtered {
        @Option(names = "--by", paramLabel = "WHAT", description = "One table, in full: agent, model, task or change.")
        private String by = "";

        @Override
        public Integer call() {
            if (!List.of("", "agent", "model", "task", "change").contains(by)) {
                throw Problem.usage(
                        "Atlas cannot total by \"%s\".".formatted(by),
                        "It totals by agent, model, task or change.",
                        "atlas usage --by task");
            }
            Totals totals = Totals.of(runs());
            if (commands().json() || totals.runs() > 0) {
                print(
                        totals,
                        new UsageText(by, shell().environment().configFolder().resolve("models.yaml"))::of);
            }
            return Cli.FINISHED;
        }
    }

    @Command(
            name = "note",
            description = "Steer a running agent at its next turn. With no text, list your notes.",
            footer = {
                "%nExamples:",
                "  atlas note \"Use the retry helper in lib/http.ts\"",
                "  atlas note --to 2.1 \"Leave the schema alone\""
            })
    static final class Note extends Subcommand {
        @Parameters(paramLabel = "TEXT", arity = "0..*", description = "What to tell it.")
        private List<String> words = List.of();

        @Option(names = "--to", paramLabel = "TASK", description = "With several in flight: a task's number, or all.")
        private String to = "";

        @Option(names = "--change", paramLabel = "NAME", description = "Needed only when several are under way.")
        private String change = "";

        @Override
        public Integer call() {
            Workspace workspace = workspace();
            var steering = new Steering(workspace, new Logbook(workspace.runsFolder()));
            if (!words.isEmpty()) {
                printEach(steering.send(String.join(" ", words), change, to), Steering.Receipt::promise);
                return Cli.FINISHED;
            }
            List<Steering.Delivery> deliveries = steering.deliveries();
            printEach(deliveries, NoteText::of);
            if (deliveries.isEmpty()) {
                say("You have sent no notes. To send one: atlas note \"<text>\"");
            }
            return Cli.FINISHED;
        }
    }

    @Command(
            name = "prune",
            description = "Remove the transcripts of ended runs. The list and the totals stay.",
            footer = {"%nExamples:", "  atlas prune --older-than 30", "  atlas prune --snapshots --dry-run"})
    static final class Prune extends Subcommand {
        @Option(names = "--change", paramLabel = "NAME", description = "Only this change.")
        private String change = "";

        @Option(names = "--older-than", paramLabel = "DAYS", description = "Only runs that ended that long ago.")
        private int days;

        @Option(
                names = "--snapshots",
                description = "Also their refs under refs/atlas/, but none with the only copy of a file.")
        private boolean snapshots;

        @Option(
                names = "--all-snapshots",
                description = "Those too, such as a skipped task's work. It cannot be had back.")
        private boolean allSnapshots;

        @Option(names = "--dry-run", description = "Say what would go, and remove nothing.")
        private boolean dryRun;

        @Override
        public Integer call() {
            if (days < 0) {
                throw Problem.usage(
                        "Nothing was pruned.", "--older-than takes days, from 0.", "atlas prune --older-than 30");
            }
            Pruner.Snapshots which =
                    allSnapshots ? Pruner.Snapshots.ALL : snapshots ? Pruner.Snapshots.SPARE : Pruner.Snapshots.NONE;
            print(
                    new Pruner(workspace(), dryRun).prune(change, Duration.ofDays(days), which),
                    new PrunedText(which, dryRun)::of);
            return Cli.FINISHED;
        }
    }
}
