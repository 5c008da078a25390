package atlas.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import atlas.platform.Disk;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The difference between two trees, as people and agents read it: with LF at the end of every line. */
public final class Patch {
    private static final Pattern FILE = Pattern.compile("(?dm)^(?=diff --git )");

    private Patch() {}

    /** Each file's part of a patch, with its header. */
    public static Stream<String> files(String patch) {
        return FILE.splitAsStream(patch);
    }

    /** {@code prefix} goes before each file's name. */
    static String between(Git git, String from, String to, int contextLines, String prefix) {
        // Past the threshold git reports a file as binary, which bounds what is held in memory.
        byte[] patch = Git.succeed(git.plumbing(
                        "-c",
                        "core.bigFileThreshold=2m",
                        "diff-tree",
                        "-r",
                        "-U" + contextLines,
                        "-M",
                        "--no-color",
                        "--src-prefix=a/" + prefix,
                        "--dst-prefix=b/" + prefix,
                        from,
                        to))
                .bytes();
        return files(new String(patch, UTF_8))
                .map(file -> file.contains("\r\n") ? file.replace("\r\n", "\n") + newLineEnds(file) : file)
                .collect(Collectors.joining());
    }

    /** The difference between two folders. Its headers call both {@code name}. */
    static String ofFolders(Git git, Path before, Path after, String name) {
        String diff = git.plumbing(
                        "diff", "--no-index", "--no-color", "--no-ext-diff", "--", before.toString(), after.toString())
                .run()
                .out();
        String folders = Stream.of(before, after)
                .map(folder -> Pattern.quote(Disk.slashed(folder).replaceFirst("^/", "")))
                .collect(Collectors.joining("|"));
        return diff.replaceAll("(?<=[ \"][ab]/)(?:" + folders + ")(?=/)", Matcher.quoteReplacement(name));
    }

    /** Without this note, a line whose end has changed would look the same on both sides. */
    private static String newLineEnds(String file) {
        String hunks = file.substring(Math.max(0, file.indexOf("\n@@")));
        boolean hadLf = ends(hunks, "[- ]", false);
        boolean hadCrlf = ends(hunks, "[- ]", true);
        if (hadLf == hadCrlf || !ends(hunks, "\\+", hadLf)) {
            return "";
        }
        return "\\ New lines end in %s, where the file had %s\n"
                .formatted(hadLf ? "CRLF" : "LF", hadLf ? "LF" : "CRLF");
    }

    /** A last line that has no end at all is followed by a note of git's. */
    private static boolean ends(String hunks, String sign, boolean crlf) {
        return Pattern.compile("(?dm)^" + sign + ".*+" + (crlf ? "(?<=\r)" : "(?<!\r)") + "\n(?!\\\\)")
                .matcher(hunks)
                .find();
    }
}
