package atlas.cli;

import atlas.journal.Answer;
import atlas.journal.Choice;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands that settle a question, a finding or a manual step. */
final class DecisionCommands {
    private DecisionCommands() {}

    private static Answer said(Choice choice, List<String> words) {
        return new Answer(choice, String.join(" ", words).strip());
    }

    @Command(
            name = "answer",
            description = "Answer an agent's question, by option or in your own words, and carry on.",
            footer = {"%nExamples:", "  atlas answer Q1 2", "  atlas answer \"Round half to even\""})
    static final class Reply extends Driving.Answering {
        @Parameters(
                paramLabel = "[ID] ANSWER",
                arity = "1..*",
                hideParamSyntax = true,
                description = "An option's number or name, or your words. The id is needed when several are open.")
        private List<String> words = List.of();

        @Override
        Answer answer() {
            return said(Choice.ANSWER, words);
        }
    }

    @Command(name = "fix", description = "Have the fix for a finding applied, and carry on.")
    static final class Fix extends Driving.Answering {
        @Parameters(paramLabel = "ID", arity = "0..*", description = "By default the blocking ones, or else all.")
        private List<String> ids = List.of();

        @Override
        Answer answer() {
            return said(Choice.FIX, ids);
        }
    }

    @Command(name = "fixed", description = "Say that you fixed a finding, and have it looked at again.")
    static final class Fixed extends Driving.Answering {
        @Parameters(paramLabel = "ID", arity = "0..*", description = "By default the blocking ones, or else all.")
        private List<String> ids = List.of();

        @Override
        Answer answer() {
            return said(Choice.FIXED, ids);
        }
    }

    @Command(
            name = "waive",
            description = "Accept a finding as it is, for a reason that is kept, and carry on.",
            footer = {"%nExample:", "  atlas waive F2041 \"The gateway checks this\""})
    static final class Waive extends Driving.Answering {
        @Parameters(
                paramLabel = "[ID...] WHY",
                arity = "1..*",
                hideParamSyntax = true,
                description = "The ids are needed when several are open.")
        private List<String> words = List.of();

        @Option(names = "--all", description = "Every open finding of the change.")
        private boolean all;

        @Override
        Answer answer() {
            String ids = String.join(" ", words.subList(0, words.size() - 1));
            String why = words.get(words.size() - 1);
            // A quoted reason may itself start with a finding's id.
            boolean quoted = why.contains(" ") && ids.matches("(?i)F\\d+[F\\d ,]*");
            return said(
                    Choice.WAIVE,
                    all ? List.of("--all:", String.join(" ", words)) : quoted ? List.of(ids + ":", why) : words);
        }
    }

    @Command(
            name = "done",
            description = "Tick a task that you did yourself, with a note that is kept, and carry on.",
            footer = {"%nExample:", "  atlas done 2.1 \"The key is in the vault as payments/stripe\""})
    static final class Done extends Driving.Answering {
        @Parameters(
                paramLabel = "[TASK] NOTE",
                arity = "0..*",
                hideParamSyntax = true,
                description = "The task's number is needed unless just one step waits for you.")
        private List<String> words = List.of();

        @Override
        Answer answer() {
            return said(Choice.DONE, words);
        }
    }
}
