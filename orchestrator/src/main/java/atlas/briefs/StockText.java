package atlas.briefs;

import atlas.platform.Text;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The passages of OpenSpec's own instructions and templates that a planner can do without. One is cut only where it
 * stands word for word, so whatever a project or a later OpenSpec has reworded is kept.
 */
final class StockText {
    private record Passage(Pattern ends, String digest) {
        static Passage of(String line) {
            String[] parts = line.split(" … ", 3);
            return new Passage(Pattern.compile("(?s)\\s*" + words(parts[1]) + ".*?" + words(parts[2])), parts[0]);
        }

        private static String words(String text) {
            return Stream.of(text.split(" ", -1)).map(Pattern::quote).collect(Collectors.joining("\\s+"));
        }

        String cutFrom(String text) {
            return ends.matcher(text).replaceAll(found -> {
                String said = found.group().strip().replaceAll("\\s+", " ");
                return Text.digest(said).equals(digest) ? "" : Matcher.quoteReplacement(found.group());
            });
        }
    }

    private static final List<Passage> PASSAGES = Text.resource(StockText.class, "stock-text.txt")
            .lines()
            .filter(line -> !line.isEmpty() && !line.startsWith("#"))
            .map(Passage::of)
            .toList();

    private StockText() {}

    static String trimmed(String text) {
        String rest = text;
        for (Passage passage : PASSAGES) {
            rest = passage.cutFrom(rest);
        }
        return rest.strip();
    }
}
