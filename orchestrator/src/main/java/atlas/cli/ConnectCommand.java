package atlas.cli;

import atlas.hosts.Connection;
import atlas.hosts.Host;
import atlas.platform.Os;
import atlas.platform.Problem;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code atlas connect} and {@code atlas disconnect}. */
abstract class ConnectCommand extends Subcommand {
    @Parameters(paramLabel = "HOST", completionCandidates = Hosts.class, description = "${COMPLETION-CANDIDATES}")
    String name = "";

    @Option(names = "--dry-run", description = "Say what would happen, and write nothing.")
    boolean dryRun;

    @Option(names = "--force", description = "Include what you have edited. A backup is kept.")
    private boolean force;

    /** The hosts' names, for help and completion. */
    static final class Hosts implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Host.ids().iterator();
        }
    }

    @Command(
            name = "connect",
            description = "Add Atlas's tools, start hook and agents to a host's user-level config.",
            footer = {"%nExample:", "  atlas connect claude-code --dry-run"})
    static final class Connect extends ConnectCommand {
        @Override
        public Integer call() {
            int code = report(connection().connect());
            if (!dryRun && code == Cli.FINISHED) {
                say(Host.named(name).howToStart());
            }
            return code;
        }
    }

    @Command(name = "disconnect", description = "Take out of a host's config what connect added.")
    static final class Disconnect extends ConnectCommand {
        @Override
        public Integer call() {
            return report(connection().disconnect());
        }
    }

    final Connection connection() {
        Host host = Host.named(name);
        String launcher = System.getProperty("atlas.launcher");
        if (launcher == null) {
            throw Problem.failed(
                    "Atlas does not know how a host would start it.",
                    "It was not started through its launcher.",
                    "run the same command with the script `atlas` in Atlas's folder");
        }
        return new Connection(
                host,
                Path.of(Os.HERE == Os.WINDOWS ? launcher.replaceFirst("atlas$", "atlas.cmd") : launcher),
                shell().environment(),
                dryRun,
                force);
    }

    /** A skipped part waits for a person. */
    final int report(List<Connection.Line> lines) {
        printEach(
                lines,
                line -> "%-9s  %-10s  %s%s"
                        .formatted(
                                line.result().name().toLowerCase(Locale.ROOT),
                                line.part(),
                                line.file(),
                                line.note().isEmpty() ? "" : " (" + line.note() + ")"));
        if (dryRun) {
            say("This was a dry run: nothing was written.");
        }
        return lines.stream().anyMatch(line -> line.result() == Connection.Result.SKIPPED) ? Cli.WAITING : Cli.FINISHED;
    }
}
