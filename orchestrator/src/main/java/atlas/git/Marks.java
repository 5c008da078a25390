package atlas.git;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import atlas.platform.Problem;
import atlas.platform.Program;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** An index's assume-unchanged and skip-worktree marks, by which a user hides local edits from git. */
final class Marks {
    private static final char UNMARKED = 'H';
    private static final String ASSUMED = "assume-unchanged";
    private static final String SKIPPED = "skip-worktree";

    private final List<String> assumed = new ArrayList<>();
    private final List<String> skipped = new ArrayList<>();

    private Marks() {}

    static Marks in(Git git) {
        var marks = new Marks();
        byte[] listed = Git.succeed(git.plumbing("ls-files", "-z", "-v")).bytes();
        for (int at = 0, end; at < listed.length; at = end + 1) {
            end = at;
            while (listed[end] != 0) {
                end++;
            }
            if (listed[at] == UNMARKED) {
                continue;
            }
            String entry = new String(listed, at, end - at, ISO_8859_1);
            String tag = entry.substring(0, 1).toUpperCase(Locale.ROOT);
            if (tag.equals("M")) {
                // A git stash pop leaves conflicts with no merge in progress.
                throw Problem.waiting(
                        "Your working tree has conflicts that are not resolved.",
                        "Atlas would mistake their markers for the code, so it has touched nothing.",
                        "resolve what git status lists, git add it, then: atlas resume");
            }
            if (!entry.startsWith(tag)) {
                marks.assumed.add(entry.substring(2));
            }
            if (tag.equals("S")) {
                marks.skipped.add(entry.substring(2));
            }
        }
        return marks;
    }

    /** Has git look at the marked files again. A sparse checkout lacks most of its own, and they are not deleted. */
    void lift(Git git) {
        boolean sparse = !skipped.isEmpty() && git.isSparse();
        updates(git, List.of(ASSUMED), "--no-", path -> true).forEach(Git::succeed);
        // Git does this by itself only from 2.36, and not with sparse.expectFilesOutsideOfPatterns.
        updates(git, List.of(SKIPPED), "--no-", sparse ? onDisk(git.folder()) : path -> true)
                .forEach(Git::succeed);
    }

    /** The files that are marked to be skipped, but are there. */
    List<String> skippedIn(Path top) {
        return skipped.stream().filter(onDisk(top)).toList();
    }

    /** Looks once for a folder that is not there, rather than for each of its files. */
    private static Predicate<String> onDisk(Path top) {
        var folders = new HashMap<String, Boolean>();
        Predicate<String> exists = raw -> new File(top.toFile(), Git.readable(raw)).exists();
        return raw ->
                folders.computeIfAbsent(raw.substring(0, raw.lastIndexOf('/') + 1), exists::test) && exists.test(raw);
    }

    /** The commands that mark these files again, since a new entry has no marks. */
    List<Program> toPutBack(Git git, List<Delta> replaced) {
        Set<String> paths = replaced.stream()
                .filter(delta -> !delta.after().absent())
                .map(Delta::rawPath)
                .collect(Collectors.toSet());
        return updates(git, List.of(ASSUMED, SKIPPED), "--", paths::contains);
    }

    private List<Program> updates(Git git, List<String> marks, String prefix, Predicate<String> chosen) {
        var updates = new ArrayList<Program>();
        for (String mark : marks) {
            byte[] paths = Git.input(
                    (mark.equals(ASSUMED) ? assumed : skipped).stream().filter(chosen));
            if (paths.length > 0) {
                updates.add(git.plumbing("update-index", prefix + mark, "-z", "--stdin")
                        .input(paths));
            }
        }
        return updates;
    }
}
