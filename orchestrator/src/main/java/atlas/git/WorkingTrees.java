package atlas.git;

import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;

/** The user's files as snapshots: a {@link WorkingTree} for each of a workspace's repositories. */
public final class WorkingTrees {
    /** A task's work as it stands now, and the files where someone else's edits have become part of it. */
    public record Seen(Work work, List<String> entangled) {}

    private final Repositories repositories;
    private final Forest trees;
    private final Optional<String> plans;
    private final Map<String, WorkingTree> files = new HashMap<>();

    /** {@code plans} is the folder of changes, which is no part of the code. */
    public WorkingTrees(Repositories repositories, Forest trees, Path plans) {
        this.repositories = repositories;
        this.trees = trees;
        this.plans = repositories.nameOf(plans);
        for (String name : repositories.names()) {
            files.put(
                    name,
                    new WorkingTree(
                            repositories.named(name),
                            trees.in(name),
                            trees.scratch(name),
                            plans,
                            repositories.inside(name)));
        }
    }

    public static Predicate<String> under(List<String> folders) {
        return path -> folders.stream().anyMatch(folder -> path.equals(folder) || path.startsWith(folder + "/"));
    }

    WorkingTree in(String name) {
        return Objects.requireNonNull(files.get(name), name);
    }

    public Predicate<String> isCode() {
        return under(plans.stream().toList()).negate();
    }

    /** Every file that git does not ignore. */
    public Snapshot everything() {
        return everythingAnd(List.of());
    }

    /** {@link #everything}, and these files whether git ignores them or not. */
    public Snapshot everythingAnd(Collection<String> paths) {
        return new Snapshot(repositories.each(name -> in(name).everythingAnd(local(name, paths))));
    }

    /** Every such file but the plans. */
    public Snapshot code() {
        return new Snapshot(repositories.each(name -> in(name).code()));
    }

    /** {@code code} with one file looked at afresh, which is far quicker than a whole snapshot. */
    public Snapshot codeWith(Snapshot code, String path) {
        return trees.changing(code, path, (name, local) -> in(name).codeWith(code.in(name), local));
    }

    /** {@code tree} with these parts of the plan as on disk. */
    public Snapshot withPlan(Snapshot tree, List<String> paths) {
        var planned = new HashMap<>(tree.ids());
        paths.stream()
                .map(repositories::holding)
                .distinct()
                .forEach(name -> planned.put(name, in(name).withPlan(tree.in(name), local(name, paths))));
        return new Snapshot(planned);
    }

    /** The user's indexes as trees. */
    public Snapshot staged() {
        return new Snapshot(repositories.each(name -> in(name).staged()));
    }

    /** The files that came into the snapshot, or left it, only because a {@code .gitignore} changed. */
    public List<String> shiftedByIgnoreRules(Snapshot before, Snapshot now) {
        return trees.differing(before, now)
                .flatMap(name -> trees.named(name, in(name).shiftedByIgnoreRules(before.in(name), now.in(name))))
                .toList();
    }

    /**
     * Follows the working tree to {@code now}. What changed in the task's paths is the task's. The rest is
     * carried into the base, which keeps it out of the task's diff, its commit and its undoing.
     */
    public Seen follow(Work work, Snapshot now, Predicate<String> tasksOwn) {
        if (now.equals(work.result())) {
            return new Seen(work, List.of());
        }
        Forest.Graft base = trees.offer(work.result(), now, work.base(), tasksOwn.negate());
        return new Seen(trees.work(base.tree(), now), base.clashes());
    }

    /** Changes the files from one snapshot to another, each in one step. A file edited since is left alone. */
    public void restore(Snapshot from, Snapshot to, Runnable afterEachFile) {
        trees.differing(from, to).forEach(name -> in(name).restore(from.in(name), to.in(name), afterEachFile));
    }

    /** Files in no repository have nothing uncommitted, so between tasks their store takes them as they are. */
    public void takeInLooseFiles() {
        repositories.loose().ifPresent(loose -> loose.takeIn(repositories.inside(Repositories.LOOSE)));
    }

    private List<String> local(String name, Collection<String> paths) {
        return paths.stream()
                .filter(path -> repositories.holding(path).equals(name))
                .map(path -> path.substring(Repositories.prefix(name).length()))
                .toList();
    }
}
