package atlas.cli;

import atlas.platform.Json;
import atlas.platform.Problem;
import atlas.terminal.Shell;
import atlas.web.Server;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "ui",
        description = "See the work, read the diffs and answer the stops in a browser.",
        footer = {"%nExamples:", "  atlas ui", "  atlas ui --no-open --port 7420"})
final class UiCommand extends Subcommand {
    private static final int LAST_PORT = 65_535;

    @Option(names = "--no-open", description = "Only print the address.")
    private boolean noOpen;

    @Option(names = "--port", paramLabel = "N", description = "The port on 127.0.0.1; else any free one.")
    private int port;

    @Mixin
    private ModelOptions models = new ModelOptions();

    @Override
    public Integer call() {
        if (port < 0 || port > LAST_PORT) {
            throw Problem.usage("--port is %d.".formatted(port), "It must be from 1 to 65535.", "leave it out");
        }
        Commands commands = commands();
        Shell shell = commands.shell();
        try (var server =
                new Server(commands::workspace, shell.environment(), models.pins(), commands.checkpoint(), port)) {
            shell.out()
                    .println(
                            commands.json()
                                    ? Json.object().put("event", "Serving").put("address", server.address())
                                    : "Atlas is at %s\nRuns that you start there go on until you press Ctrl-C here."
                                            .formatted(server.address()));
            commands.carriesOnWith("atlas ui");
            if (!noOpen) {
                server.openInBrowser();
            }
            server.join();
        }
        return Cli.FINISHED;
    }
}
