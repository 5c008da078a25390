package atlas.git;

import atlas.platform.Disk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The user's index, read through copies. What takes a pass over all of it is worked out once for the same bytes. */
final class UsersIndex {
    private final Repository repository;
    private final Path seen;
    private final Path staged;
    private String tree = "";
    private @Nullable Marks marks;
    private int version;

    UsersIndex(Repository repository, Path scratch) {
        this.repository = repository;
        this.seen = scratch.resolve("seen.index");
        this.staged = scratch.resolve("staged.index");
    }

    Marks marks() {
        if (marks == null || !unchanged()) {
            marks = null;
            tree = "";
            version++;
            copy(repository.index(), seen);
            marks = Marks.in(repository.git.withIndex(seen));
        }
        return marks;
    }

    String tree() {
        var unused = marks();
        if (tree.isEmpty() || !repository.folders.has(tree)) {
            copy(seen, staged);
            tree = repository.git.withIndex(staged).run("write-tree");
        }
        return tree;
    }

    /** Counts the changes that have been seen. */
    int version() {
        return version;
    }

    /** The files that git neither tracks nor ignores, by raw path. */
    Set<String> untracked() {
        return repository.git.withIndex(seen).rawFields("ls-files", "-z", "--others", "--exclude-standard").stream()
                // That is how it lists a nested repository.
                .map(path -> path.endsWith("/") ? path.substring(0, path.length() - 1) : path)
                .collect(Collectors.toSet());
    }

    /** Puts a copy there in which no file is hidden from git. */
    void copyUnmarked(Path to) {
        Marks found = marks();
        copy(seen, to);
        found.lift(repository.git.withIndex(to));
    }

    /** The copy keeps the index's own time, by which git knows which entries it cannot trust. */
    static void copy(Path index, Path copy) {
        Disk.delete(copy);
        if (Files.exists(index)) {
            Disk.io(() -> Files.copy(index, copy, StandardCopyOption.COPY_ATTRIBUTES));
        }
    }

    private boolean unchanged() {
        Path index = repository.index();
        return Files.exists(index)
                && Files.exists(seen)
                && index.toFile().lastModified() == seen.toFile().lastModified()
                && Disk.io(() -> Files.mismatch(index, seen)) < 0;
    }
}
