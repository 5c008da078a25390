package atlas.cli;

import atlas.engine.Orchestrator;
import atlas.front.Outcome;
import atlas.journal.Answer;
import java.util.Optional;
import picocli.CommandLine.Mixin;

/** A command that moves a run on, to its next stop or its end. */
abstract class Driving extends Subcommand {
    @Mixin
    RunOptions options = new RunOptions();

    /** One that answers the waiting stop, or settles something that waits beside it. */
    abstract static class Answering extends Driving {
        abstract Answer answer();

        @Override
        final Outcome drive(Orchestrator atlas) {
            return atlas.answer(options.change(), answer());
        }
    }

    abstract Outcome drive(Orchestrator atlas);

    Orchestrator orchestrator() {
        return commands().orchestrator(name(), options.settings(), false);
    }

    @Override
    public final Integer call() {
        Orchestrator atlas = orchestrator();
        Outcome outcome = drive(atlas);
        int code = commands().code(outcome);
        if (options.publishes() && outcome != Outcome.ASSIGNED && atlas.change().isPresent()) {
            PrCommand.hand(commands(), atlas.change(), Optional.empty(), true, true);
        }
        return code;
    }
}
