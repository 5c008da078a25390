package atlas.agents.tools;

import java.nio.file.Path;
import java.util.regex.Pattern;

/** Shows a file's lines as they are, numbered so that findings and answers can cite them. */
record ReadTool(Desk desk) implements Tool {
    private static final int MOST_LINES = 2_000;
    private static final int MOST_CHARACTERS = 50_000;
    private static final int LINE_WIDTH = 2_000;
    private static final Pattern SHORTENED = Pattern.compile("\\[\\d+ more characters cut]");

    @Override
    public Spec spec() {
        return Specs.of(
                "read",
                "Read a file, or limit lines from line offset. Each comes after its number and a tab.",
                "path",
                "offset?integer",
                "limit?integer");
    }

    @Override
    public boolean concurrent() {
        return true;
    }

    @Override
    public String call(Call call) {
        Path file = desk.readable(call.text("path"));
        byte[] bytes = desk.load(file);
        String text = desk.mask(desk.text(file, bytes).text());
        int first = Math.max(1, call.arguments().path("offset").asInt(1));
        int asked = call.arguments().path("limit").asInt(0);
        int limit = asked > 0 ? Math.min(asked, MOST_LINES) : MOST_LINES;
        var shown = new StringBuilder();
        int total = 0;
        int count = 0;
        for (int start = 0; start < text.length(); total++) {
            int lineEnd = text.indexOf('\n', start);
            int end = lineEnd < 0 ? text.length() : lineEnd;
            if (total + 1 >= first && count < limit && shown.length() < MOST_CHARACTERS) {
                shown.append(total + 1)
                        .append('\t')
                        .append(shortened(text.substring(start, end), LINE_WIDTH))
                        .append(lineEnd < 0 ? "" : "\n");
                count++;
            }
            start = end + 1;
        }
        if (count == 0 && total > 0) {
            throw new Refusal(desk.name(file) + " ends at line " + total + ".");
        }
        desk.saw(file, Desk.version(bytes));
        if (count == total) {
            return total == 0 ? "[empty file]" : shown.toString();
        }
        int last = first + count - 1;
        return shown + "\n[lines " + first + "-" + last + " of " + total
                + (last < total ? "; read on with offset " + (last + 1) : "") + "]";
    }

    static boolean hasShortenedLine(String text) {
        return SHORTENED.matcher(text).find();
    }

    static String shortened(String line, int width) {
        if (line.length() <= width) {
            return line;
        }
        int end = Character.isLowSurrogate(line.charAt(width)) ? width - 1 : width;
        return line.substring(0, end) + "[" + (line.length() - end) + " more characters cut]";
    }
}
