package atlas.agents.loop;

import atlas.agents.models.Prompt;
import atlas.agents.models.Prompt.Result;
import atlas.agents.models.Prompt.Turn;
import atlas.agents.models.Usage;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a model is shown of a conversation, and when old tool output makes way. Each masking spoils the provider's
 * cache, so it comes late and takes much.
 *
 * @param whole with all of its tool output
 * @param masked how many turns, from the first, have lost theirs
 */
record Context(Prompt whole, int masked) {
    static final String REMOVED = "[Output removed to make room. Call again for the part that you need.]";
    // Shorter results, such as "Edited.", say much for their size.
    private static final int WORTH_MASKING = 400;
    private static final int CHARACTERS_PER_TOKEN = 4;
    private static final long TOKENS_PER_IMAGE = 1_600;
    private static final double FULL = 0.75;
    private static final double LEAST_GAIN = 0.15;

    Prompt prompt() {
        var turns = new ArrayList<>(whole.turns());
        for (int number = 0; number < masked; number++) {
            Turn turn = turns.get(number);
            List<Result> results = turn.results().stream()
                    .map(result -> maskable(result) ? new Result(REMOVED, result.refused()) : result)
                    .toList();
            turns.set(number, new Turn(turn.reply(), results, turn.nudge()));
        }
        return new Prompt(
                whole.tools(), whole.system(), whole.stable(), whole.rest(), whole.images(), turns, whole.editedAt());
    }

    /** The provider's last count and what came since, where that still holds; otherwise a guess from the length. */
    long tokens() {
        List<Turn> turns = prompt().turns();
        long characters = (long) whole.tools().toString().length()
                + whole.system().length()
                + whole.stable().length()
                + whole.rest().length();
        for (Turn turn : turns) {
            characters += turn.reply().recalled().length()
                    + turn.reply().calls().toString().length()
                    + answers(turn);
        }
        long guess = characters / CHARACTERS_PER_TOKEN + whole.images().size() * TOKENS_PER_IMAGE;
        if (turns.size() <= whole.editedAt()) {
            return guess;
        }
        Turn last = turns.get(turns.size() - 1);
        Usage usage = last.reply().usage();
        long counted = usage.total() - (last.reply().cutOff().isEmpty() ? 0 : usage.output());
        // Never under the guess: some servers leave out what they had cached, or count nothing.
        return Math.max(guess, counted + answers(last) / CHARACTERS_PER_TOKEN);
    }

    /** How many turns to mask before the next request, if it is time. The latest are spared where that is enough. */
    Optional<Integer> tidy(long window) {
        if (tokens() < window * FULL) {
            return Optional.empty();
        }
        int turns = whole.turns().size();
        return Stream.of(turns - 3, turns - 1)
                .filter(upTo -> gain(upTo) >= window * LEAST_GAIN)
                .findFirst();
    }

    /** How many turns to mask after the provider refused the prompt; none when nothing is left to gain. */
    Optional<Integer> squeeze() {
        int turns = whole.turns().size();
        return Stream.of(turns - 1, turns).filter(upTo -> gain(upTo) > 0).findFirst();
    }

    private long gain(int upTo) {
        return whole.turns().subList(masked, Math.max(masked, upTo)).stream()
                        .flatMap(turn -> turn.results().stream())
                        .filter(Context::maskable)
                        .mapToLong(result -> result.text().length())
                        .sum()
                / CHARACTERS_PER_TOKEN;
    }

    private static long answers(Turn turn) {
        return turn.nudge().length()
                + turn.results().stream()
                        .mapToLong(result -> result.text().length())
                        .sum();
    }

    private static boolean maskable(Result result) {
        return result.text().length() > WORTH_MASKING;
    }
}
