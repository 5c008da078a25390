package atlas.git;

import static java.util.stream.Collectors.toMap;

import atlas.platform.Disk;
import atlas.platform.Memo;
import atlas.platform.Program;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Arithmetic on one repository's trees. It writes objects, and touches neither the user's files nor their index. */
final class Trees {
    /** Files are merged in memory. A larger one is taken whole, as a binary one is. */
    static final int LARGEST_MERGE = 4 * 1024 * 1024;

    private final Repository repository;
    private final Git git;
    private final Path index;
    private final Folders folders;
    private final Memo<List<String>, List<String>> differences = new Memo<>(8);

    Trees(Repository repository, Path scratch) {
        this.repository = repository;
        this.git = repository.git;
        this.folders = repository.folders;
        this.index = scratch.resolve("trees.index");
    }

    String of(String commit) {
        return folders.of(commit);
    }

    String head() {
        return of(repository.head().commit());
    }

    List<String> paths(String from, String to) {
        return between(from, to).stream().map(Delta::path).toList();
    }

    List<String> added(String from, String to) {
        return between(from, to).stream()
                .filter(delta -> delta.before().absent())
                .map(Delta::path)
                .toList();
    }

    /** {@code onto}, with the chosen paths as they are in {@code source}. */
    String take(String onto, String source, Predicate<String> chosen) {
        return with(
                onto,
                between(onto, source).stream()
                        .filter(delta -> chosen.test(delta.path()))
                        .toList());
    }

    /** {@code onto}, with an edit to a file that it has just as the disk does. */
    String replace(String onto, String path, byte[] onDisk, byte[] edited) {
        Entry entry = folders.entry(onto, Git.raw(path));
        if (!entry.regular()) {
            return onto;
        }
        // Git leaves the CRLFs of a file that was committed with them, but hash-object does not know that.
        String filters = Arrays.equals(content(entry), onDisk) ? "--no-filters" : "--path=" + path;
        return folders.edit(onto, Map.of(Git.raw(path), new Entry(entry.mode(), store(edited, filters))));
    }

    /** {@code tree} with a submodule at another commit, if it points to {@code from}. */
    String repoint(String tree, String path, String from, String to) {
        Entry entry = folders.entry(tree, Git.raw(path));
        return entry.pointer() && entry.id().equals(from)
                ? folders.edit(tree, Map.of(Git.raw(path), new Entry(entry.mode(), to)))
                : tree;
    }

    List<Delta> between(String from, String to) {
        return Delta.parse(raw(from, to));
    }

    /** Cut just past the size that can be merged. */
    byte[] content(Entry entry) {
        Program.Exit exit = git.plumbing("cat-file", "blob", entry.id())
                .firstBytes(LARGEST_MERGE + 1)
                .run();
        if (!exit.ok() && exit.bytes().length <= LARGEST_MERGE) {
            throw Git.failure(exit);
        }
        return exit.bytes();
    }

    String store(byte[] content, String filters) {
        return git.feed(content, "hash-object", "-w", "--stdin", filters);
    }

    String with(String tree, List<Delta> changes) {
        return folders.edit(tree, changes.stream().collect(toMap(Delta::rawPath, Delta::after)));
    }

    /** {@code tree}, less these files or folders. */
    String without(String tree, Collection<String> paths) {
        var gone = new HashMap<String, Entry>();
        paths.forEach(path -> gone.put(Git.raw(path), Entry.NONE));
        return folders.edit(tree, gone);
    }

    /** Writes some of a tree's files to a folder of their own, through the user's filters. */
    Path checkOut(String tree, Stream<String> rawPaths) {
        Path folder = index.resolveSibling("checkout");
        Disk.delete(folder);
        Disk.io(() -> Files.createDirectories(folder));
        holding(tree).feed(Git.input(rawPaths), "checkout-index", "-z", "--stdin", "--prefix=" + folder + "/");
        return folder;
    }

    /** Git on a private index that holds just this tree. */
    Git holding(String tree) {
        Disk.delete(index);
        Git holding = git.withIndex(index);
        holding.run("read-tree", tree);
        return holding;
    }

    List<String> raw(String from, String to) {
        return from.equals(to) ? List.of() : differences.get(List.of(from, to), () -> folders.compare(from, to));
    }
}
