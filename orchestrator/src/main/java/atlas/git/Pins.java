package atlas.git;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import atlas.platform.Disk;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** The snapshots that runs have pinned in one repository, and what would be lost without them. */
public final class Pins {
    /**
     * One attempt's refs, which are of use only together.
     *
     * @param repository empty for the one at the top
     * @param onlyCopies the files of which they hold a version that is in no branch, tag or working file
     */
    public record Group(String repository, List<String> refs, Set<String> onlyCopies) {}

    private final String name;
    private final Repository repository;
    private final Git git;
    private final Map<String, List<Delta>> beyondHead = new HashMap<>();
    private final Map<String, Optional<String>> onDisk = new HashMap<>();

    private Pins(String name, Repository repository) {
        this.name = name;
        this.repository = repository;
        this.git = repository.git;
    }

    public static List<Pins> in(Repositories repositories) {
        return repositories.names().stream()
                .map(name -> new Pins(name, repositories.named(name)))
                .toList();
    }

    /** Keeps a tree from garbage collection. */
    static void set(Repository repository, String ref, String tree) {
        // Only the holder of the workspace writes this ref, so a lock on it is a dead run's.
        Disk.delete(repository.commonFolder().resolve(ref + ".lock"));
        var unused = repository.refs.ask(
                Git.raw("start\nupdate %s %s\ncommit\n".formatted(ref, tree)),
                // It says "ok" to the start and to the commit, or else it ends.
                output -> Batch.upTo('\n', output) + Batch.upTo('\n', output));
    }

    public List<Group> of(String run) {
        Map<String, Map<String, String>> attempts = new LinkedHashMap<>();
        git.run("for-each-ref", "--format=%(refname) %(objectname)", "refs/atlas/" + run + "/")
                .lines()
                .map(line -> line.split(" ", 2))
                .forEach(ref -> attempts.computeIfAbsent(
                                ref[0].substring(0, ref[0].lastIndexOf('/')), first -> new LinkedHashMap<>())
                        .put(ref[0], ref[1]));
        Set<String> committed = committed(attempts.values().stream()
                .flatMap(refs -> refs.values().stream())
                .flatMap(tree -> beyondHead(tree).stream())
                .map(Delta::rawPath)
                .collect(Collectors.toSet()));
        return attempts.values().stream()
                .map(refs -> new Group(
                        name,
                        List.copyOf(refs.keySet()),
                        refs.values().stream()
                                .flatMap(tree -> beyondHead(tree).stream())
                                .filter(version ->
                                        !committed.contains(version.after().id()) && !isOnDisk(version))
                                .map(Delta::path)
                                .collect(Collectors.toCollection(TreeSet::new))))
                .toList();
    }

    public void drop(List<Group> groups) {
        String commands = groups.stream()
                .flatMap(group -> group.refs().stream())
                .map(ref -> "delete " + ref + "\n")
                .collect(Collectors.joining());
        git.feed(commands.getBytes(UTF_8), "update-ref", "--stdin");
    }

    private List<Delta> beyondHead(String tree) {
        return beyondHead.computeIfAbsent(
                tree,
                same -> Delta.parse(repository.folders.compare(repository.head().commit(), tree)).stream()
                        .filter(delta ->
                                !delta.after().absent() && !delta.after().pointer())
                        .toList());
    }

    /** Every version that these files have had in a branch or a tag. */
    private Set<String> committed(Set<String> paths) {
        var blobs = new HashSet<String>();
        if (paths.isEmpty()) {
            return blobs;
        }
        String input =
                paths.stream().filter(path -> !path.contains("\n")).collect(Collectors.joining("\n", "--\n", "\n"));
        byte[] commits = Git.succeed(
                        git.plumbing("rev-list", "--full-history", "--branches", "--tags", "--remotes", "--stdin")
                                .input(input.getBytes(ISO_8859_1)))
                .bytes();
        byte[] changes = Git.succeed(git.plumbing(
                                "diff-tree", "--stdin", "-r", "-z", "-m", "--root", "--no-renames", "--no-commit-id")
                        .input(commits))
                .bytes();
        Delta.parse(Git.fields(new String(changes, ISO_8859_1)))
                .forEach(version -> blobs.add(version.after().id()));
        return blobs;
    }

    private boolean isOnDisk(Delta version) {
        return onDisk.computeIfAbsent(version.path(), path -> git.ask("hash-object", "--", path))
                .equals(Optional.of(version.after().id()));
    }
}
