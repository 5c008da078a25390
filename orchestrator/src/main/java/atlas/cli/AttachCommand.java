package atlas.cli;

import atlas.engine.Orchestrator;
import atlas.journal.Settings;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "attach",
        description = "Add text, PDF or images to a change, or fetch a ticket for it again.",
        footer = {"%nExamples:", "  atlas attach rules.pdf form.png", "  atlas attach AILAB-1373 --change add-refunds"})
final class AttachCommand extends Subcommand {
    @Parameters(paramLabel = "FILE", arity = "1..*", description = "A file, or a ticket's key or URL.")
    private List<String> arguments = List.of();

    @Option(names = "--change", paramLabel = "CHANGE", description = "Which change, when several are open.")
    private @Nullable String change;

    @Override
    public Integer call() {
        Orchestrator atlas = commands().orchestrator(name(), Settings.NONE, false);
        return commands().code(atlas.attach(Optional.ofNullable(change), arguments, shell().folder()));
    }
}
