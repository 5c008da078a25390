package atlas.cli;

import atlas.journal.Answer;
import atlas.journal.Choice;
import atlas.platform.Problem;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands that answer the waiting stop. */
final class StopCommands {
    private StopCommands() {}

    @Command(
            name = "approve",
            description = "Say yes at the waiting stop, and carry on.",
            footer = {"%nExample:", "  atlas approve --message \"Hash passwords with Argon2\""})
    static final class Approve extends Driving.Answering {
        @Option(
                names = {"-m", "--message"},
                paramLabel = "TEXT",
                defaultValue = "",
                description = "At a commit stop: the message.")
        private String message = "";

        @Option(names = "--always", description = "At a command stop: allow it always, in this project.")
        private boolean always;

        @Override
        Answer answer() {
            return new Answer(always ? Choice.ALWAYS : message.isBlank() ? Choice.APPROVE : Choice.MESSAGE, message);
        }
    }

    @Command(
            name = "revise",
            description = "Send the plan or the task back with your words.",
            footer = {
                "%nExamples:",
                "  atlas revise \"Reject an empty password too\"",
                "  atlas revise --plan \"Split task 2.1 in two\""
            })
    static final class Revise extends Driving.Answering {
        @Parameters(paramLabel = "TEXT", arity = "1..*", description = "What to change.")
        private List<String> words = new ArrayList<>();

        @Option(names = "--plan", description = "Amend the plan, at whichever stop.")
        private boolean plan;

        @Override
        Answer answer() {
            String text = String.join(" ", words);
            if (text.isBlank()) {
                throw Problem.usage(
                        "There is nothing to pass on.", "The text is empty.", "atlas revise \"<what to change>\"");
            }
            return new Answer(plan ? Choice.AMEND : Choice.REVISE, text);
        }
    }

    @Command(name = "skip", description = "Leave the task open, keep its changes in a snapshot, and carry on.")
    static final class Skip extends Driving.Answering {
        @Override
        Answer answer() {
            return Answer.of(Choice.SKIP);
        }
    }

    @Command(name = "decline", description = "Say no to the waiting plan or command.")
    static final class Decline extends Driving.Answering {
        @Override
        Answer answer() {
            return Answer.of(Choice.DECLINE);
        }
    }

    @Command(name = "repair", description = "Have a change repaired that OpenSpec would refuse to archive.")
    static final class Repair extends Driving.Answering {
        @Override
        Answer answer() {
            return Answer.of(Choice.REPAIR);
        }
    }
}
