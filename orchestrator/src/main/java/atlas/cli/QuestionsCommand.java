package atlas.cli;

import atlas.engine.pending.Questions;
import atlas.terminal.StatusText;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "questions", description = "List the questions that agents have for you, in all changes.")
final class QuestionsCommand extends Subcommand {
    @Option(names = "--all", description = "The answered ones too.")
    private boolean all;

    @Override
    public Integer call() {
        List<Questions> found = Questions.in(workspace(), all, this::warn);
        print(Map.of("changes", found), unused -> StatusText.of(found));
        return Cli.FINISHED;
    }
}
