package atlas.cli;

import atlas.engine.Orchestrator;
import atlas.front.Outcome;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "review",
        description = "Have Cerberus review a plan or, once it is begun, the work so far. Builds nothing.",
        footer = {"%nExample:", "  atlas review add-refunds --plan"})
final class ReviewCommand extends Driving {
    @Parameters(paramLabel = "CHANGE", arity = "0..1", description = "Needed only when several are open.")
    private @Nullable String change;

    @Option(names = "--plan", description = "The plan, although work on it has begun.")
    private boolean plan;

    @Override
    Outcome drive(Orchestrator atlas) {
        return atlas.review(options.change(change), plan);
    }
}
