package atlas.pulls;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Markdown that has to fit a forge's limit. The longest parts give way first, and each says what it left out. */
public final class Writeup {
    private record Part(String heading, String text, UnaryOperator<String> form) {
        String within(int room) {
            String whole = show(text);
            if (whole.length() <= room) {
                return whole;
            }
            // The form may add to the text, so each try takes off its share of what is still too much.
            for (int kept = Math.min(room, text.length() - 1); kept > 0; ) {
                int lineEnd = text.lastIndexOf('\n', kept);
                int end = lineEnd > kept / 2 ? lineEnd : kept - (Character.isLowSurrogate(text.charAt(kept)) ? 1 : 0);
                String cut =
                        show(text.substring(0, end)) + "\n\n*… and %d more characters.*".formatted(text.length() - end);
                if (cut.length() <= room) {
                    return cut;
                }
                kept = (int) Math.min(end - 1, (long) end * room / cut.length());
            }
            return "";
        }

        private String show(String shown) {
            return (heading.isEmpty() ? "" : "### " + heading + "\n\n") + form.apply(shown);
        }
    }

    private static final String GAP = "\n\n";

    private final List<Part> parts = new ArrayList<>();

    /** Atlas's own Markdown, with any other text in it already {@link Inert}. */
    public Writeup add(String heading, String markdown) {
        return add(heading, markdown, UnaryOperator.identity());
    }

    /** {@code form} turns the text, or as much of it as fits, into Markdown. A part with no text is left out. */
    public Writeup add(String heading, String text, UnaryOperator<String> form) {
        if (!text.isBlank()) {
            parts.add(new Part(heading, text.stripTrailing(), form));
        }
        return this;
    }

    public Writeup list(String heading, List<String> lines) {
        return add(heading, lines.stream().map("- "::concat).collect(Collectors.joining("\n")));
    }

    public String within(int limit) {
        var shown = new ArrayList<>(
                parts.stream().map(part -> part.within(Integer.MAX_VALUE)).toList());
        List<Integer> shortestFirst = IntStream.range(0, parts.size())
                .boxed()
                .sorted(Comparator.comparing(index -> shown.get(index).length()))
                .toList();
        int room = limit - GAP.length() * (parts.size() - 1);
        int left = parts.size();
        for (int index : shortestFirst) {
            shown.set(index, parts.get(index).within(room / left--));
            room -= shown.get(index).length();
        }
        return shown.stream().filter(text -> !text.isEmpty()).collect(Collectors.joining(GAP));
    }
}
