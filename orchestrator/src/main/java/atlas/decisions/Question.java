package atlas.decisions;

import atlas.platform.Text;
import java.util.List;
import java.util.Optional;

/**
 * A decision that is the user's.
 *
 * @param id such as Q1; empty until it is written down
 * @param read the lines that the agent read, as {@code path:line}
 * @param holds the words of the tasks that wait for the answer
 * @param answer empty while it is open
 * @param planned whether the plan has been redrafted with this answer
 */
public record Question(
        String id,
        String text,
        String askedBy,
        List<Option> options,
        List<String> read,
        List<String> holds,
        String answer,
        boolean planned) {
    /** One way to answer, and what would follow from it. */
    public record Option(String label, String meaning) {
        /** From "label: meaning". */
        public static Option of(String text) {
            String[] parts = oneLine(text).split(": ", 2);
            return new Option(parts[0], parts.length == 2 ? parts[1] : "");
        }

        public String inWords() {
            return meaning.isEmpty() ? label : label + ": " + meaning;
        }
    }

    public static Question asked(
            String text, String askedBy, List<Option> options, List<String> read, List<String> holds) {
        return new Question("", oneLine(text), askedBy, options, read, holds, "", false);
    }

    public boolean open() {
        return answer.isEmpty();
    }

    /** The answer to such a question changes the plan; any other goes to the tasks as they are. */
    public boolean aboutThePlan() {
        return askedBy.equalsIgnoreCase("Prometheus");
    }

    public boolean asks(String other) {
        return text.equalsIgnoreCase(oneLine(other));
    }

    /** The option that a label or a number names. A label comes first, since it may itself be a number. */
    public Optional<Option> option(String reply) {
        return options.stream()
                .filter(option -> option.label().equalsIgnoreCase(reply))
                .findFirst()
                .or(() -> Optional.of(reply)
                        .filter(number -> number.matches("[1-9]\\d?") && Integer.parseInt(number) <= options.size())
                        .map(number -> options.get(Integer.parseInt(number) - 1)));
    }

    public String inWords() {
        return "%s, from %s: %s%s".formatted(id, askedBy, text, numberedOptions())
                + (read.isEmpty() ? "" : "\n  Read: " + String.join(", ", read));
    }

    /** For an agent. A person's own words may speak of the options, as in "2, but only for euros". */
    public String withAnswer() {
        if (open()) {
            return text + "\n  Not answered yet: do not guess at it.";
        }
        boolean chosen = options.stream().map(Option::inWords).anyMatch(answer::equals);
        return "%s%s\n  Answer: %s".formatted(text, chosen ? "" : numberedOptions(), answer);
    }

    private String numberedOptions() {
        var words = new StringBuilder();
        for (int index = 0; index < options.size(); index++) {
            words.append("\n  %d. %s".formatted(index + 1, options.get(index).inWords()));
        }
        return words.toString();
    }

    Question answered(String reply) {
        return new Question(
                id,
                text,
                askedBy,
                options,
                read,
                holds,
                option(reply).map(Option::inWords).orElse(reply),
                planned);
    }

    static String oneLine(String text) {
        return Text.line(text.replaceAll("\\R", " "), Integer.MAX_VALUE);
    }
}
