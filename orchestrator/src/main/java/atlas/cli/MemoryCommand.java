package atlas.cli;

import atlas.memory.Entry;
import atlas.memory.Kind;
import atlas.memory.Memory;
import atlas.memory.Scope;
import atlas.platform.Problem;
import atlas.project.Workspace;
import atlas.terminal.Shell;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code atlas memory} and its commands. */
@Command(
        name = "memory",
        description = "Keep rules, facts and notes for later work.",
        footer = {
            "%nExamples:",
            "  atlas memory add \"The integration tests need Docker\"",
            "  atlas memory add --rule --user \"Never add a dependency without asking\""
        })
final class MemoryCommand extends Subcommand {
    @Override
    public Integer call() {
        return list();
    }

    @Command(description = "Remember something: a note for this repository, unless you say otherwise.")
    int add(
            @Parameters(paramLabel = "TEXT", arity = "1..*", description = "A sentence or two.") List<String> words,
            @Option(names = "--rule", description = "An instruction that every agent gets.") boolean rule,
            @Option(names = "--fact", description = "Something that stays true.") boolean fact,
            @Option(names = "--user", description = "For all your repositories.") boolean user) {
        if (rule && fact) {
            throw Problem.usage(
                    "An entry is a rule or a fact.", "Both --rule and --fact were given.", "leave one of them out");
        }
        Kind kind = rule ? Kind.RULE : fact ? Kind.FACT : Kind.NOTE;
        Memory memory = user ? memory() : Memory.of(workspace());
        return did("Remembered", memory.add(kind, user ? Scope.USER : Scope.REPOSITORY, String.join(" ", words)));
    }

    @Command(description = "Show every entry, and the rules that agents have proposed.")
    int list() {
        Memory memory = memory();
        List<Entry> entries = memory.list();
        printEach(entries, MemoryCommand::line);
        if (entries.isEmpty()) {
            say("Nothing is remembered yet. To start: atlas memory add \"<text>\"");
        }
        entries.stream().map(Entry::scope).distinct().forEach(scope -> say("Files: " + memory.folder(scope)));
        if (entries.stream().anyMatch(Entry::pending)) {
            say("A proposed rule counts once you accept it: atlas memory accept <id>");
        }
        return Cli.FINISHED;
    }

    @Command(description = "Show the entries nearest to some words.")
    int search(
            @Parameters(paramLabel = "WORDS", arity = "1..*", description = "What to look for.") List<String> words) {
        List<Entry> entries = memory().search(String.join(" ", words));
        printEach(entries, MemoryCommand::line);
        if (entries.isEmpty()) {
            say("Nothing matches. To see all: atlas memory list");
        }
        return Cli.FINISHED;
    }

    @Command(description = "Say yes to a rule that an agent proposed.")
    int accept(@Parameters(paramLabel = "ID", description = "From `atlas memory list`.") String id) {
        return did("Accepted", memory().accept(id));
    }

    @Command(description = "Remove an entry, or say no to a proposed rule.")
    int forget(@Parameters(paramLabel = "ID", description = "From `atlas memory list`.") String id) {
        return did("Forgot", memory().forget(id));
    }

    private int did(String verb, Entry entry) {
        print(entry, each -> verb + " " + line(each));
        return Cli.FINISHED;
    }

    /** Outside a repository there is still the user's. */
    private Memory memory() {
        Shell shell = shell();
        return commands().root().isPresent()
                        || Workspace.existing(shell.folder(), shell.environment())
                                .isPresent()
                ? Memory.of(workspace())
                : Memory.ofUser(shell.environment());
    }

    private static String line(Entry entry) {
        return "%s  %s%s%s: %s%s"
                .formatted(
                        entry.id(),
                        entry.scope() == Scope.USER ? "user " : "",
                        entry.pending() ? "proposed " : "",
                        entry.kind().word(),
                        entry.text(),
                        entry.source().isEmpty() ? "" : " (from " + entry.source() + ")");
    }
}
