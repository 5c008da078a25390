package atlas.git;

import atlas.platform.Memo;

import java.util.Map;

import static java.util.stream.Collectors.toMap;

import atlas.platform.Disk;
import atlas.platform.Program;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Arithmetic on one repository's trees. It writes objects, and touches neither the user's files nor their index. */
final class Trees {
    /** A file's mode and content. */
    record Entry(String mode, String id) {
        static final Entry NONE = new Entry("000000", "");

        boolean absent() {
            return mode.equals("000000");
        }

        boolean regular() {
            return mode.startsWith("100");
        }

        /** Whether it stands for another repository. */
        boolean pointer() {
            return mode.equals("160000");
        }
    }

    /** {@code rawPath} has a character for each byte of the name. */
    record Delta(String rawPath, Entry before, Entry after) {
        String path() {
            return Git.readable(rawPath);
        }
    }

    /** As {@link Forest.Graft}, in one repository. */
    record Graft(String tree, List<String> clashes, List<String> met) {}

    private record Merged(Entry entry, boolean clean, boolean met) {}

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
        Entry entry = folders.entry(onto, Git.raw(path)).orElse(Entry.NONE);
        if (!entry.regular()) {
            return onto;
        }
        // Git leaves the CRLFs of a file that was committed with them, but hash-object does not know that.
        String filters = Arrays.equals(content(entry), onDisk) ? "--no-filters" : "--path=" + path;
        return folders.edit(onto, Map.of(Git.raw(path), new Entry(entry.mode(), store(edited, filters))));
    }

    /** {@code tree} with a submodule at another commit, if it points to {@code from}. */
    String repoint(String tree, String path, String from, String to) {
        return folders.entry(tree, Git.raw(path))
                .filter(entry -> entry.pointer() && entry.id().equals(from))
                .map(entry -> folders.edit(tree, Map.of(Git.raw(path), new Entry(entry.mode(), to))))
                .orElse(tree);
    }

    List<Delta> between(String from, String to) {
        return deltas(raw(from, to));
    }

    /** From the fields of git's raw diff format. */
    static List<Delta> deltas(List<String> fields) {
        var deltas = new ArrayList<Delta>();
        for (int i = 0; i < fields.size(); i += 2) {
            String[] parts = fields.get(i).substring(1).split(" ", -1);
            deltas.add(new Delta(fields.get(i + 1), new Entry(parts[0], parts[2]), new Entry(parts[1], parts[3])));
        }
        return deltas;
    }

    /** Input for {@code update-index --index-info}. Removals go first, as a file may replace a folder. */
    static byte[] indexInfo(Collection<Delta> deltas) {
        return Git.input(deltas.stream()
                .sorted(Comparator.comparing(delta -> !delta.after().absent()))
                .map(delta -> delta.after().mode() + " " + delta.after().id() + "\t" + delta.rawPath()));
    }

    /** Carries {@code from}→{@code to} into {@code onto}. */
    Graft graft(String from, String to, String onto, Predicate<String> chosen, Hunks.Clash clash) {
        List<Delta> carried = between(from, to).stream()
                .filter(delta -> chosen.test(delta.path()))
                .toList();
        NavigableMap<String, Entry> targets = new TreeMap<>();
        if (!carried.isEmpty()) {
            between(from, onto).forEach(delta -> targets.put(delta.rawPath(), delta.after()));
        }
        var changes = new ArrayList<Delta>();
        var clashes = new ArrayList<String>();
        var met = new ArrayList<String>();
        for (Delta delta : carried) {
            Entry target = targets.getOrDefault(delta.rawPath(), delta.before());
            var whole = new Merged(clash == Hunks.Clash.KEEP ? target : delta.after(), false, false);
            Merged merged = !delta.after().absent() && blocked(delta.rawPath(), targets)
                    ? whole
                    : merge(delta, target, clash).orElse(whole);
            if (!merged.clean()) {
                clashes.add(delta.path());
            }
            if (merged.met()) {
                met.add(delta.path());
            }
            if (!merged.entry().equals(target)) {
                changes.add(new Delta(delta.rawPath(), target, merged.entry()));
            }
        }
        return new Graft(with(onto, changes), clashes, met);
    }

    /** Whether the other side has put a folder in this file's place, or a file in the place of one of its folders. */
    private static boolean blocked(String path, NavigableMap<String, Entry> targets) {
        var inTheWay = new ArrayList<>(
                targets.subMap(path + "/", path + (char) ('/' + 1)).values());
        for (int slash = path.indexOf('/'); slash >= 0; slash = path.indexOf('/', slash + 1)) {
            Optional.ofNullable(targets.get(path.substring(0, slash))).ifPresent(inTheWay::add);
        }
        return inTheWay.stream().anyMatch(entry -> !entry.absent());
    }

    /** Empty where the file can only be taken whole, from one side or the other. */
    private Optional<Merged> merge(Delta delta, Entry target, Hunks.Clash clash) {
        Entry before = delta.before();
        Entry after = delta.after();
        if (target.equals(before) || target.equals(after)) {
            return Optional.of(new Merged(after, true, target.equals(after)));
        }
        if (!before.regular() || !after.regular() || !target.regular()) {
            return Optional.empty();
        }
        String mode = settled(before.mode(), after.mode(), target.mode()).orElse(after.mode());
        Optional<String> id = settled(before.id(), after.id(), target.id());
        if (id.isPresent()) {
            boolean met = after.id().equals(target.id()) && !after.id().equals(before.id());
            return Optional.of(new Merged(new Entry(mode, id.get()), true, met));
        }
        List<byte[]> sides = Stream.of(before, after, target).map(this::content).toList();
        if (sides.stream().anyMatch(side -> side.length > LARGEST_MERGE)) {
            return Optional.empty();
        }
        Hunks.Merged lines = Hunks.carry(sides.get(0), sides.get(1), sides.get(2), clash);
        return Optional.of(new Merged(
                new Entry(mode, store(lines.content().array(), "--no-filters")), lines.clean(), lines.met()));
    }

    /** The merged value, where at most one side changed it. */
    private static Optional<String> settled(String before, String after, String target) {
        if (after.equals(before)) {
            return Optional.of(target);
        }
        return target.equals(before) || target.equals(after) ? Optional.of(after) : Optional.empty();
    }

    /** Cut just past the size that can be merged. */
    private byte[] content(Entry entry) {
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

    /** Git on a private index that holds just this tree. */
    Git holding(String tree) {
        Disk.delete(index);
        Git holding = git.withIndex(index);
        holding.run("read-tree", tree);
        return holding;
    }

    List<String> raw(String from, String to) {
        return from.equals(to)
                ? List.of()
                : differences.get(List.of(from, to), () -> folders.compare(from, to));
    }
}
