package atlas.git;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import atlas.platform.Disk;
import atlas.platform.Program;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One repository's files as trees. Snapshots are built in a private index, so theirs is never touched. */
final class WorkingTree {
    private static final Pattern EDITORS_FILE =
            Pattern.compile("(?:~|/\\.[^/]+\\.sw[a-p]|/\\.?#[^/]+|/\\.DS_Store|" + Pattern.quote(Disk.DRAFT) + ")$");

    private final Repository repository;
    private final Trees trees;
    private final Path scratch;
    private final Optional<String> plans;
    private final List<String> inside;
    private final Git git;
    private final UsersIndex usersIndex;
    private @Nullable LastSnapshot last;

    /** {@code plans} is the folder of changes, which is no part of the code. Nor are the repositories {@code inside}. */
    WorkingTree(Repository repository, Trees trees, Path scratch, Path plans, List<String> inside) {
        this.inside = inside;
        this.repository = repository;
        this.trees = trees;
        this.scratch = scratch;
        this.usersIndex = new UsersIndex(repository, scratch);
        this.plans = repository.nameOf(plans);
        this.git = repository.git.withIndex(scratch.resolve("snapshot.index"));
    }

    Predicate<String> inPlans() {
        return WorkingTrees.under(plans.stream().toList());
    }

    /** Every file that git does not ignore, and these whether it does or not. */
    String everythingAnd(Collection<String> paths) {
        addAll();
        if (!paths.isEmpty()) {
            git.feed(Git.input(paths.stream().map(Git::raw)), "update-index", "--add", "--replace", "-z", "--stdin");
        }
        return written();
    }

    /** Every such file but the plans. */
    String code() {
        if (last == null || !last.stands(git, repository.folders, trees, usersIndex)) {
            List<String> skipped = marks().skippedIn(repository.top());
            addAll();
            String whole = written();
            String code = trees.without(
                    whole, Stream.concat(plans.stream(), inside.stream()).toList());
            last = new LastSnapshot(whole, code, usersIndex.version(), skipped);
        }
        return last.code();
    }

    /** {@code code} with one file looked at afresh, which is far quicker than a whole snapshot. */
    String codeWith(String code, String path) {
        if (!repository.reaches(path)) {
            return code;
        }
        // Git goes by a file's old entry for its mode and line ends, and for whether it can be ignored.
        Path index = scratch.resolve("file.index");
        Disk.delete(index);
        Git alone = repository.git.withIndex(index);
        List<Delta> old = repository.folders.files(code, Git.raw(path));
        if (!old.isEmpty()) {
            alone.feed(Delta.indexInfo(old), "update-index", "-z", "--index-info");
        } else if (!exists(path)) {
            return code;
        }
        add(alone, path);
        List<String> changed = alone.rawFields("diff-index", "--cached", "-z", "--no-renames", code, "--", path);
        if (!changed.isEmpty()) {
            // No use asking whether it stands.
            last = null;
        }
        return trees.with(code, Delta.parse(changed));
    }

    /** {@code tree} with these parts of the plan as on disk, less what editors leave lying beside open files. */
    String withPlan(String tree, List<String> paths) {
        String planned = staged();
        for (String path : paths) {
            planned = codeWith(planned, path);
        }
        return trees.take(
                tree,
                planned,
                WorkingTrees.under(paths).and(EDITORS_FILE.asPredicate().negate()));
    }

    /** The user's index as a tree. */
    String staged() {
        return usersIndex.tree();
    }

    Marks marks() {
        return usersIndex.marks();
    }

    /** The files that came into the snapshot, or left it, only because a {@code .gitignore} changed. */
    Set<String> shiftedByIgnoreRules(String before, String now) {
        List<Delta> deltas = trees.between(before, now);
        if (deltas.stream().noneMatch(delta -> isIgnoreFile(delta.rawPath()))) {
            return Set.of();
        }
        Path rules = trees.checkOut(
                before,
                git.rawFields("ls-tree", "-rz", "--name-only", before).stream().filter(WorkingTree::isIgnoreFile));
        Stream<String> added =
                deltas.stream().filter(delta -> delta.before().absent()).map(delta -> "./" + delta.rawPath());
        String wereIgnored = new Git(rules, git.environment())
                .porcelain(
                        "--git-dir=" + repository.gitFolder(),
                        "--work-tree=.",
                        "check-ignore",
                        "--no-index",
                        "-z",
                        "--stdin")
                .input(Git.input(added))
                .run()
                .out();
        return Stream.concat(
                        Git.fields(wereIgnored).stream().map(path -> path.substring("./".length())),
                        deltas.stream()
                                .filter(delta -> delta.after().absent())
                                .map(Delta::path)
                                .filter(path ->
                                        Files.isRegularFile(repository.top().resolve(path))))
                .collect(Collectors.toSet());
    }

    /** A file that has been edited since {@code from} is left alone. */
    void restore(String from, String to, Runnable afterEachFile) {
        Set<String> edited = Set.copyOf(trees.paths(from, code()));
        List<Delta> deltas = trees.between(from, to).stream()
                .filter(delta -> !edited.contains(delta.path()))
                .toList();
        new Restoration(repository.top(), trees, afterEachFile).carryOut(deltas, to);
    }

    private boolean exists(String path) {
        return Files.exists(repository.top().resolve(path), NOFOLLOW_LINKS);
    }

    private static boolean isIgnoreFile(String path) {
        return ("/" + path).endsWith("/.gitignore");
    }

    /** The user's index knows which ignored files are tracked, and spares git reading the unchanged ones. */
    private void addAll() {
        last = null;
        usersIndex.copyUnmarked(scratch.resolve("snapshot.index"));
        add(git, ".");
    }

    static void leaveOut(Git git, List<String> paths) {
        if (!paths.isEmpty()) {
            var command = new ArrayList<>(List.of("rm", "-rqf", "--cached", "--sparse", "--ignore-unmatch", "--"));
            command.addAll(paths);
            git.run(command.toArray(String[]::new));
        }
    }

    static void add(Git git, String path) {
        Program.Exit exit = git.plumbing("add", "--all", "--sparse", "--ignore-errors", "--", path)
                .run();
        // Exit 1 is for what git passed over: an ignored or unreadable file, or a nested repository with no commit.
        if (exit.timedOut() || exit.code() > 1) {
            throw Git.failure(exit);
        }
    }

    private String written() {
        return git.run("write-tree");
    }
}
