package atlas.cli;

import atlas.engine.Orchestrator;
import atlas.engine.Request;
import atlas.front.Outcome;
import atlas.handover.HostReply;
import atlas.journal.Settings;
import atlas.platform.Environment;
import atlas.project.Workspace;
import atlas.setup.Dialogue;
import atlas.terminal.Display;
import atlas.terminal.JsonLines;
import atlas.terminal.OneObject;
import atlas.terminal.Screen;
import atlas.terminal.Shell;
import atlas.terminal.ShellDialogue;
import atlas.terminal.Terminal;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The top command: it lists the others, and holds the options and the output that they share. */
@Command(
        name = "atlas",
        description = "Takes a ticket to reviewed commits and an archived spec.",
        footer = {
            "%nExamples:",
            "  atlas demo",
            "  atlas run \"Add a --json flag to the export command\"",
            "  atlas approve",
            "%nExit codes: 0 finished, 1 failed, 2 wrong usage, 3 waiting for you,",
            "130 interrupted."
        })
final class Commands implements Callable<Integer> {
    /** In the order of the help. */
    private static final List<Class<?>> ALL = List.of(
            RunCommands.Run.class,
            RunCommands.Resume.class,
            RunCommands.Undo.class,
            RunCommands.ShowStatus.class,
            StopCommands.Approve.class,
            StopCommands.Revise.class,
            StopCommands.Skip.class,
            StopCommands.Decline.class,
            StopCommands.Repair.class,
            SetupCommands.ShowDemo.class,
            SetupCommands.Initialise.class,
            SetupCommands.Examine.class,
            SetupCommands.Completion.class,
            AttachCommand.class,
            QuestionsCommand.class,
            DecisionCommands.Reply.class,
            ReviewCommand.class,
            DecisionCommands.Fix.class,
            DecisionCommands.Fixed.class,
            DecisionCommands.Waive.class,
            DecisionCommands.Done.class,
            HostCommands.Next.class,
            HostCommands.Submit.class,
            HostCommands.Mcp.class,
            ConnectCommand.Connect.class,
            ConnectCommand.Disconnect.class,
            LogbookCommands.Note.class,
            LogbookCommands.Log.class,
            LogbookCommands.Usage.class,
            LogbookCommands.Prune.class,
            MemoryCommand.class,
            PrCommand.class,
            ActionsCommand.class,
            UiCommand.class,
            InstallCommand.class,
            HookCommand.class);

    @Option(
            names = "-C",
            paramLabel = "DIR",
            scope = ScopeType.INHERIT,
            description = "The folder that holds openspec/, or will.")
    private @Nullable Path root;

    @Option(names = "--json", scope = ScopeType.INHERIT, description = "Print JSON, one object a line.")
    private boolean json;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(names = "--version", description = "Print the version.")
    private boolean version;

    @CommandLine.Spec
    private CommandLine.Model.@Nullable CommandSpec spec;

    private final Shell shell;
    private final Runnable checkpoint;
    private @Nullable Display display;
    private volatile @Nullable String wayOn;

    Commands(Shell shell, Runnable checkpoint) {
        this.shell = shell;
        this.checkpoint = checkpoint;
    }

    /** Describing every command takes a fifth of a second, so a line that names one gets that one alone. */
    CommandLine parser(String... arguments) {
        Map<String, Object> all = new LinkedHashMap<>();
        ALL.forEach(type -> all.put(type.getAnnotation(Command.class).name(), type));
        int at = 0;
        while (at < arguments.length && arguments[at].matches("-C|--json")) {
            at += arguments[at].equals("-C") ? 2 : 1;
        }
        if (at < arguments.length && all.containsKey(arguments[at]) && !arguments[at].equals("completion")) {
            all.keySet().retainAll(Set.of(arguments[at]));
        }
        var line = new CommandLine(this);
        all.forEach(line::addSubcommand);
        return line;
    }

    @Override
    public Integer call() {
        shell.out()
                .println(
                        version
                                ? Main.version()
                                : commandLine().getUsageMessage().stripTrailing());
        return version ? Cli.FINISHED : Cli.USAGE;
    }

    Display display() {
        if (display == null) {
            display = json ? new JsonLines(new Screen(shell)) : new Terminal(shell);
        }
        return display;
    }

    void show(Display other) {
        display = other;
    }

    /** The command that carries on after an interruption, if this one leaves anything to carry on. */
    Optional<String> wayOn() {
        return Optional.ofNullable(wayOn);
    }

    void carriesOnWith(String command) {
        wayOn = command;
    }

    Shell shell() {
        return shell;
    }

    Runnable checkpoint() {
        return checkpoint;
    }

    Dialogue dialogue() {
        return new ShellDialogue(shell, json);
    }

    Orchestrator orchestrator(String command, Settings settings, boolean yes) {
        carriesOnWith("atlas resume");
        return new Orchestrator(
                workspace(), display(), new Request("atlas " + command, settings, yes, Optional.empty(), checkpoint));
    }

    Orchestrator forHost(String command, Settings settings, boolean terse) {
        if (json) {
            display = new OneObject(new Screen(shell), new HostReply(terse));
        }
        Orchestrator atlas = orchestrator(command, settings, false).forHost();
        carriesOnWith("atlas next");
        return atlas;
    }

    boolean json() {
        return json;
    }

    Optional<Path> root() {
        return Optional.ofNullable(root);
    }

    Workspace workspace() {
        return workspace(shell.environment());
    }

    Workspace workspace(Environment environment) {
        return Workspace.find(shell.folder(), root(), environment);
    }

    CommandLine commandLine() {
        return Objects.requireNonNull(spec).commandLine();
    }

    int code(Outcome outcome) {
        display().end();
        return outcome == Outcome.WAITING ? Cli.WAITING : Cli.FINISHED;
    }
}
