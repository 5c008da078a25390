package atlas.pulls;

import atlas.platform.Text;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A pull request's description: Atlas's own block, and what people wrote around it.
 *
 * @param seal names the block as Atlas wrote it
 * @param edited whether someone has changed the block itself, which then stays theirs
 * @param drafted whether Atlas last wrote it of an unfinished change
 */
record Body(String before, String after, String seal, boolean edited, boolean drafted) {
    private static final String BEGIN = "<!-- atlas: write your own text above or below this block -->";
    private static final Pattern END = Pattern.compile("<!-- atlas: (draft|ready) ([0-9a-f]{16}) -->");

    static Body of(String description) {
        // A browser saves the whole text with CRLF.
        String text = description.replace("\r\n", "\n");
        int begin = text.indexOf(BEGIN);
        Matcher end = END.matcher(text);
        boolean ends = end.find(Math.max(0, begin));
        if (begin < 0 || !ends) {
            return new Body(text.isBlank() ? "" : text.stripTrailing() + "\n\n", "", "", begin >= 0 || ends, false);
        }
        String block = text.substring(begin + BEGIN.length(), end.start());
        return new Body(
                text.substring(0, begin),
                text.substring(end.end()),
                end.group(2),
                !digest(block).equals(end.group(2)),
                end.group(1).equals("draft"));
    }

    String with(Writeup writeup, boolean draft, int limit) {
        return around(writeup.within(limit - around("", draft).length()), draft);
    }

    private String around(String block, boolean draft) {
        return "%s%s\n\n%s\n\n<!-- atlas: %s %s -->%s"
                .formatted(before, BEGIN, block, draft ? "draft" : "ready", digest(block), after);
    }

    private static String digest(String block) {
        return Text.digest(block.replaceAll("\\s+", ""));
    }
}
