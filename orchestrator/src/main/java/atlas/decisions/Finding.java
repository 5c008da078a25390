package atlas.decisions;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A fault in a plan or in code.
 *
 * @param on {@link #PLAN}, {@link #CHANGE}, or the words of the task under review
 * @param place {@code path:line}; empty, as {@code fix} is, where the reviewer gave only a summary
 */
public record Finding(String on, boolean blocking, String place, String reason, String fix) {
    public static final String PLAN = "the plan";
    public static final String CHANGE = "the whole change";

    private static final Pattern LINES = Pattern.compile("(?i)(?:(?<=[a-z]):|#L|\\blines? )\\d+(?:[-–:]L?\\d+)?");
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{M}\\p{N}]+");
    private static final Set<String> FILLERS =
            Set.of("a", "an", "the", "is", "are", "it", "this", "that", "there", "still", "again", "at", "in", "on");
    /** To leave out one of these turns the sense round. The "t" is that of "isn't". */
    private static final Set<String> NEGATIONS = Set.of("no", "not", "t", "never", "cannot", "without");

    /** Made from what it says, so a command that was typed for one finding cannot reach a later one. */
    public String id() {
        return String.format(Locale.ROOT, "F%04d", Math.floorMod((on + place + reason).hashCode(), 10_000));
    }

    public String inWords() {
        return "%s, %s%s: %s%s"
                .formatted(
                        id(),
                        blocking ? "blocking" : "advisory",
                        place.isEmpty() ? "" : ", at " + place,
                        reason,
                        fix.isEmpty() ? "" : "\nFix: " + fix);
    }

    public static String listed(List<Finding> findings) {
        return findings.stream().map(Finding::inWords).collect(Collectors.joining("\n"));
    }

    /** For one that no command can act on any more. */
    public String withoutId() {
        return (place.isEmpty() ? "" : place + ": ") + reason;
    }

    /**
     * Whether this says again what was said of the same file, and nothing more. Lines may have moved. One new word
     * can be a new fault, and a false match would tick a task, so a freer rewording goes to the user.
     */
    public boolean repeats(Finding earlier) {
        boolean samePlace =
                file().equals(earlier.file()) && (!file().isEmpty() || on.equals(earlier.on) || on.equals(CHANGE));
        Set<String> now = words(reason);
        Set<String> then = words(earlier.reason);
        return samePlace
                && then.containsAll(now)
                && now.size() * 3 >= then.size() * 2
                && then.stream().filter(NEGATIONS::contains).allMatch(now::contains);
    }

    boolean repeatsOnTheSameLine(Finding earlier) {
        return Question.oneLine(place).equals(Question.oneLine(earlier.place)) && repeats(earlier);
    }

    private String file() {
        return LINES.matcher(place).replaceAll("").replaceAll("[`,\\s\\v]", "");
    }

    private static Set<String> words(String text) {
        return WORD.matcher(LINES.matcher(text).replaceAll("").toLowerCase(Locale.ROOT))
                .results()
                .map(MatchResult::group)
                .filter(word -> !FILLERS.contains(word))
                .collect(Collectors.toSet());
    }
}
