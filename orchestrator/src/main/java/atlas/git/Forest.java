package atlas.git;

import static java.util.function.Predicate.not;

import atlas.platform.Disk;
import atlas.platform.Text;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * {@link Trees} across a workspace's repositories. One that has joined or left between two snapshots counts as
 * the same in both.
 */
public final class Forest {
    /**
     * A snapshot with changes carried into it.
     *
     * @param clashes the files in which they overlap other changes
     * @param met the files in which some of them were there already
     */
    public record Graft(Snapshot tree, List<String> clashes, List<String> met) {}

    private final Repositories repositories;
    private final Path scratch;
    private final Map<String, Trees> trees = new HashMap<>();

    public Forest(Repositories repositories, Path scratch) {
        this.repositories = repositories;
        this.scratch = scratch;
        repositories.loose().ifPresent(LooseFiles::open);
        repositories.names().forEach(name -> trees.put(name, new Trees(repositories.named(name), scratch(name))));
    }

    /** A piece of work's changes, for a reader beside a run: unlike a forest, it touches nothing. */
    public static String patch(Repositories repositories, Work work) {
        return repositories.names().stream()
                .filter(work.repositories()::contains)
                .map(name -> Patch.between(
                        repositories.named(name).git,
                        work.base().in(name),
                        work.result().in(name),
                        3,
                        Repositories.prefix(name)))
                .collect(Collectors.joining());
    }

    Trees in(String name) {
        return Objects.requireNonNull(trees.get(name), name);
    }

    Path scratch(String name) {
        return Disk.io(() -> Files.createDirectories(scratch.resolve(Text.digest(name))));
    }

    /** The trees of these commits. */
    public Snapshot of(Snapshot commits) {
        var found = new HashMap<String, String>();
        present(commits).forEach(name -> found.put(name, in(name).of(commits.in(name))));
        return new Snapshot(found);
    }

    public Snapshot head() {
        return new Snapshot(repositories.each(name -> in(name).head()));
    }

    public Work work(Snapshot base, Snapshot result) {
        Stream<String> differences = differing(base, result)
                .flatMap(name -> Stream.concat(
                        Stream.of(name).filter(not(String::isEmpty)),
                        in(name).raw(base.in(name), result.in(name)).stream()));
        return new Work(base, result, Text.digest(Git.input(differences)));
    }

    public List<String> paths(Snapshot from, Snapshot to) {
        return differing(from, to)
                .flatMap(name -> named(name, in(name).paths(from.in(name), to.in(name))))
                .toList();
    }

    public List<String> added(Snapshot from, Snapshot to) {
        return differing(from, to)
                .flatMap(name -> named(name, in(name).added(from.in(name), to.in(name))))
                .toList();
    }

    public String patch(Snapshot from, Snapshot to) {
        return patch(from, to, 3);
    }

    public String patch(Snapshot from, Snapshot to, int contextLines) {
        return differing(from, to)
                .map(name -> Patch.between(
                        repositories.named(name).git,
                        from.in(name),
                        to.in(name),
                        contextLines,
                        Repositories.prefix(name)))
                .collect(Collectors.joining());
    }

    /** Of a task's changes, those to some of its files. */
    public String patch(Work work, List<String> paths) {
        return patch(work.base(), take(work.base(), work.result(), paths::contains));
    }

    /** {@code onto}, with the chosen paths as they are in {@code source}. */
    public Snapshot take(Snapshot onto, Snapshot source, Predicate<String> chosen) {
        var taken = new HashMap<>(onto.ids());
        differing(onto, source)
                .forEach(name -> taken.put(name, in(name).take(onto.in(name), source.in(name), within(name, chosen))));
        return new Snapshot(taken);
    }

    /** {@code onto}, with an edit to a file that it has just as the disk does. */
    public Snapshot replace(Snapshot onto, String path, byte[] onDisk, byte[] edited) {
        return changing(onto, path, (name, local) -> in(name).replace(onto.in(name), local, onDisk, edited));
    }

    /** Carries {@code from}→{@code to} into {@code onto}; where they overlap, the carried lines stand. */
    public Graft apply(Snapshot from, Snapshot to, Snapshot onto, Predicate<String> chosen) {
        return graft(from, to, onto, chosen, Hunks.Clash.REPLACE);
    }

    /** A task's changes alone, carried from the user's working tree to another. */
    public Graft apply(Work work, Snapshot onto) {
        return apply(work.base(), work.result(), onto, path -> true);
    }

    /** As {@link #apply}, but where they overlap, the lines of {@code onto} stand. */
    public Graft offer(Snapshot from, Snapshot to, Snapshot onto, Predicate<String> chosen) {
        return graft(from, to, onto, chosen, Hunks.Clash.KEEP);
    }

    /** Keeps a snapshot from garbage collection, and returns the ref that names it in each repository. */
    public String pin(String name, Snapshot snapshot) {
        String ref = "refs/atlas/" + name;
        present(snapshot).forEach(each -> Pins.set(repositories.named(each), ref, snapshot.in(each)));
        return ref;
    }

    /** A snapshot with a new tree for the repository that holds a file, given its name and the file's there. */
    Snapshot changing(Snapshot snapshot, String path, BinaryOperator<String> tree) {
        String name = repositories.holding(path);
        String local = path.substring(Repositories.prefix(name).length());
        return snapshot.with(new Snapshot(Map.of(name, tree.apply(name, local))));
    }

    Stream<String> differing(Snapshot one, Snapshot other) {
        return repositories.names().stream().filter(one.differsFrom(other)::contains);
    }

    /** A repository's own names for files, as the workspace has them. */
    Stream<String> named(String name, Collection<String> paths) {
        return paths.stream().filter(within(name, path -> true)).map(Repositories.prefix(name)::concat);
    }

    /** The pointer to a repository inside is no file: it follows that one's commits. */
    private Predicate<String> within(String name, Predicate<String> chosen) {
        List<String> inside = repositories.inside(name);
        return path -> !inside.contains(path) && chosen.test(Repositories.prefix(name) + path);
    }

    private Stream<String> present(Snapshot snapshot) {
        return repositories.names().stream().filter(snapshot::has);
    }

    private Graft graft(Snapshot from, Snapshot to, Snapshot onto, Predicate<String> chosen, Hunks.Clash clash) {
        var grafted = new HashMap<>(onto.ids());
        var clashes = new ArrayList<String>();
        var met = new ArrayList<String>();
        differing(from, to).filter(onto::has).forEach(name -> {
            Grafter.Graft graft =
                    new Grafter(in(name), clash).carry(from.in(name), to.in(name), onto.in(name), within(name, chosen));
            grafted.put(name, graft.tree());
            named(name, graft.clashes()).forEach(clashes::add);
            named(name, graft.met()).forEach(met::add);
        });
        return new Graft(new Snapshot(grafted), clashes, met);
    }
}
