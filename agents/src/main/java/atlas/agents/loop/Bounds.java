package atlas.agents.loop;

import atlas.agents.models.ModelReply;
import atlas.agents.models.Prompt.Result;
import atlas.agents.models.Prompt.Turn;
import atlas.agents.models.ToolCall;
import atlas.platform.Json;
import atlas.platform.Text;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** When an agent is warned and when it is stopped. Judged from its turns alone, so a restart changes nothing. */
record Bounds(String title, List<String> tools, Limits limits) {
    private static final int MOST_WITHOUT_A_CALL = 3;
    private static final int MOST_IN_VAIN = 10;
    private static final int REPEATS_TO_WARN = 3;
    private static final int REPEATS_TO_STOP = 5;
    private static final int LONGEST_CYCLE = 3;
    private static final int LAST_TURNS = 3;

    /** Why the conversation must end, if it must. */
    Optional<String> passed(List<Turn> turns, Duration elapsed) {
        if (inARow(turns, turn -> turn.reply().calls().isEmpty()) >= MOST_WITHOUT_A_CALL) {
            return Optional.of("%s replied %s times without calling a tool or finish. The last reply %s"
                    .formatted(title, MOST_WITHOUT_A_CALL, insteadOfACall(turns)));
        }
        if (inARow(turns, turn -> turn.results().stream().allMatch(Result::refused)) >= MOST_IN_VAIN) {
            return Optional.of(title + " made no call that worked in " + MOST_IN_VAIN + " replies.");
        }
        if (repeats(turns) >= REPEATS_TO_STOP) {
            return Optional.of(title + " made the same calls " + REPEATS_TO_STOP + " times over.");
        }
        if (turns.size() >= limits.turns()) {
            return Optional.of(title + " did not finish in " + Text.count(limits.turns(), "turn") + ".");
        }
        if (elapsed.compareTo(limits.time()) >= 0) {
            return Optional.of(
                    title + " did not finish in " + Text.count(limits.time().toMinutes(), "minute") + ".");
        }
        return Optional.empty();
    }

    /** What to tell the agent after its last turn, unless it has been told. */
    Optional<String> nudge(List<Turn> turns) {
        if (turns.isEmpty() || !turns.get(turns.size() - 1).nudge().isEmpty()) {
            return Optional.empty();
        }
        ModelReply last = turns.get(turns.size() - 1).reply();
        if (!last.cutOff().isEmpty()) {
            return Optional.of("Your reply was cut off (" + last.cutOff()
                    + "), so none of its calls ran. Make them again, fewer and smaller.");
        }
        if (last.calls().isEmpty() && last.text().isBlank()) {
            // This is all that Ollama passes on of a malformed call, or of one to a tool that does not exist.
            return Optional.of(
                    "Your reply held no call that could be read. You have: " + String.join(", ", tools) + ".");
        }
        if (last.calls().isEmpty()) {
            return Optional.of("Nobody reads plain replies. Go on with your tools, or call finish with your result.");
        }
        if (repeats(turns) == REPEATS_TO_WARN) {
            return Optional.of("You are repeating the same calls. Try another way, or call finish and say why not.");
        }
        return limits.turns() - turns.size() == LAST_TURNS
                ? Optional.of("You have " + LAST_TURNS + " replies left. Call finish by then.")
                : Optional.empty();
    }

    private static String insteadOfACall(List<Turn> turns) {
        ModelReply last = turns.get(turns.size() - 1).reply();
        if (!last.cutOff().isEmpty()) {
            return "was cut off (" + last.cutOff() + ").";
        }
        if (last.text().isBlank()) {
            return "was empty, as when a server drops a call that it cannot read.";
        }
        String said = "said: \"" + Text.line(last.text(), 300) + "\"";
        // llama.cpp leaves the tools out without a word when the model's chat template has no place for them.
        return turns.size() == MOST_WITHOUT_A_CALL
                ? said + " It made no call at all: check that the model and its chat template support tools."
                : said;
    }

    private static int inARow(List<Turn> turns, Predicate<Turn> alike) {
        int count = 0;
        while (count < turns.size() && alike.test(turns.get(turns.size() - 1 - count))) {
            count++;
        }
        return count;
    }

    /** How often the latest calls, or a short cycle of them, have come in a row. */
    private static int repeats(List<Turn> turns) {
        int most = 0;
        for (int cycle = 1; cycle <= LONGEST_CYCLE; cycle++) {
            int length = cycle;
            while (length < turns.size() && calls(turns, length).equals(calls(turns, length - cycle))) {
                length++;
            }
            most = Math.max(most, length / cycle);
        }
        return most;
    }

    private static List<String> calls(List<Turn> turns, int back) {
        return turns.get(turns.size() - 1 - back).reply().calls().stream()
                .map(Bounds::gist)
                .toList();
    }

    /** With names in order, as Ollama shuffles them, and without spaces, as a stuck model may add one each time. */
    private static String gist(ToolCall call) {
        String sorted = Json.write(Json.MAPPER.convertValue(call.arguments(), Object.class));
        return call.tool() + sorted.replace(" ", "");
    }
}
