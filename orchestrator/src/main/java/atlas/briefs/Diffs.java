package atlas.briefs;

import atlas.git.Patch;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A diff cut to fit a brief. Whatever is cut is named, so that the reader can open the file. */
final class Diffs {
    private static final int BUDGET = 80_000;
    private static final int LOCK_FILE = 1_500;
    /** Header lines that repeat the first. No line of a hunk is among them, as each comes before the first @@. */
    private static final Pattern NOISE = Pattern.compile("(?m)^(?:index |--- |\\+\\+\\+ ).*\n");

    private static final Pattern GENERATED =
            Pattern.compile("(?:[.-]lock(?:\\.json|\\.yaml)?|go\\.sum|\\.min\\.(?:js|css)|\\.map)$");

    private static final Pattern HUNK = Pattern.compile("@@ -\\S+ \\+(\\d+).*", Pattern.DOTALL);

    private Diffs() {}

    /** With each line's number in the new file before it, since a finding is shown at the line that it cites. */
    static String forReview(String patch) {
        var numbered = new StringBuilder();
        int next = 0;
        for (String line : patch.split("(?<=\n)", -1)) {
            Matcher hunk = HUNK.matcher(line);
            if (hunk.matches()) {
                next = Integer.parseInt(hunk.group(1));
            } else if (line.startsWith("diff --git ")) {
                next = 0;
            } else if (next > 0 && (line.startsWith("+") || line.startsWith(" "))) {
                numbered.append(next++).append(' ');
            }
            numbered.append(line);
        }
        return fitted(numbered.toString());
    }

    static String fitted(String patch) {
        List<String> files = Patch.files(patch)
                .filter(file -> !file.isEmpty())
                .map(Diffs::tidied)
                .toList();
        int share = Shelf.share(files, BUDGET);
        var fitted = new StringBuilder();
        files.forEach(file -> fitted.append(cut(file, share)));
        return fitted.toString();
    }

    private static String tidied(String file) {
        int hunks = file.indexOf("\n@@") + 1;
        String tidied = NOISE.matcher(file.substring(0, hunks)).replaceAll("") + file.substring(hunks);
        return GENERATED.matcher(file.lines().findFirst().orElse("")).find() ? cut(tidied, LOCK_FILE) : tidied;
    }

    private static String cut(String file, int limit) {
        if (file.length() <= limit) {
            return file;
        }
        int end = Math.max(file.lastIndexOf('\n', limit), file.indexOf('\n')) + 1;
        return file.substring(0, end)
                + "[%d more lines of this diff are cut. Read the file.]\n"
                        .formatted(file.substring(end).lines().count());
    }
}
