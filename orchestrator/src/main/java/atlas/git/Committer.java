package atlas.git;

import atlas.platform.Disk;
import atlas.platform.Problem;
import atlas.platform.Program;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;

/** Commits a tree through the user's git, hooks and signing, from a private index. */
final class Committer {
    /** One repository's part of a {@link Committers.Intent}. */
    record Intent(String parent, String tree, String staged, String message) {}

    private static final int FATAL = 128;
    private static final int INDEX_TRIES = 20;

    private final Repository repository;
    private final Git git;
    private final Trees trees;
    private final WorkingTree files;
    private final Path scratch;

    Committer(Repository repository, Trees trees, WorkingTree files, Path scratch) {
        this.repository = repository;
        this.git = repository.git;
        this.trees = trees;
        this.files = files;
        this.scratch = scratch;
    }

    /** {@code command} is how the user runs git here. */
    void requireAuthor(String command) {
        if (git.ask("var", "GIT_AUTHOR_IDENT").isEmpty()) {
            throw Problem.waiting(
                    "Atlas cannot commit.",
                    "Git does not know your name and address.",
                    "%1$s config user.name \"Your Name\" && %1$s config user.email you@example.com && atlas resume"
                            .formatted(command));
        }
    }

    /** Returns what a hook printed, if it refused. */
    Optional<String> commit(Intent intent) {
        Path index = scratch.resolve("commit.index");
        Path message = scratch.resolve("commit-message");
        Disk.write(message, intent.message());
        // Starting from the user's index keeps its sparse marks, and spares hooks a rehash of every file.
        UsersIndex.copy(repository.index(), index);
        Git committing = git.withIndex(index);
        committing.run("read-tree", "--reset", "-i", intent.tree());
        if (!repository.head().commit().equals(intent.parent())) {
            // The tree was made for the old HEAD, and would take back the commit that has come in.
            return Optional.empty();
        }
        Program.Exit exit = committing
                .porcelain("commit", "--quiet", "--cleanup=whitespace", "--file=" + message)
                .keepTerminal()
                .deadline(Duration.ofHours(1))
                .run();
        if (exit.ok() && repository.head().commit().equals(intent.parent())) {
            // Another try would end the same way.
            throw Git.failure("It reported a commit, but HEAD has not moved. A post-commit hook may have undone it.");
        }
        if (exit.ok()) {
            return Optional.empty();
        }
        if (exit.timedOut() || exit.code() >= FATAL) {
            throw Git.failure(exit);
        }
        return Optional.of((exit.out() + exit.err()).strip());
    }

    /** The commit that an intent became. A hook may have changed its files or its message, rarely both beyond recognition. */
    Optional<String> find(Intent intent) {
        if (repository.head().commit().equals(intent.parent())) {
            return Optional.empty();
        }
        String range = intent.parent().isEmpty() ? "HEAD" : intent.parent() + "..HEAD";
        return git.ask("rev-list", "--first-parent", "--reverse", range, "--")
                .flatMap(commits -> commits.lines().findFirst())
                .filter(commit -> trees.of(commit).equals(intent.tree())
                        || git.run("cat-file", "commit", commit)
                                .contains(intent.message().lines().findFirst().orElse("")));
    }

    /** Brings the commit into the user's index, under whatever they had staged. Safe to repeat. */
    void reconcile(Intent intent, String commit) {
        String merged = new Grafter(trees, Hunks.Clash.REPLACE)
                .carry(trees.of(intent.parent()), trees.of(commit), intent.staged(), path -> true)
                .tree();
        // The plan is committed as it is on disk, so what was staged of it has been overtaken.
        List<String> committed = trees.paths(trees.of(intent.parent()), trees.of(commit));
        String wanted = trees.take(merged, trees.of(commit), files.inPlans().and(Set.copyOf(committed)::contains));
        Set<String> restaged = Set.copyOf(trees.paths(intent.staged(), files.staged()));
        List<Delta> deltas = trees.between(intent.staged(), wanted).stream()
                .filter(delta -> !restaged.contains(delta.path()))
                .toList();
        Marks marks = files.marks();
        updateIndex(git.plumbing("update-index", "-z", "--index-info").input(Delta.indexInfo(deltas)));
        marks.toPutBack(git, deltas).forEach(Committer::updateIndex);
        refresh(deltas);
    }

    /** A new entry knows nothing of its file's size and time, so every snapshot would read that file again. */
    private void refresh(List<Delta> deltas) {
        byte[] paths = Git.input(
                deltas.stream().filter(delta -> delta.after().regular()).map(Delta::rawPath));
        if (paths.length > 0) {
            // If it fails, only time is lost.
            var unused = git.plumbing("add", "--refresh", "--pathspec-from-file=-", "--pathspec-file-nul")
                    .input(paths)
                    .run();
        }
    }

    private static void updateIndex(Program update) {
        // An editor that noticed the commit may hold the index's lock for a moment.
        for (int tries = 1; tries < INDEX_TRIES; tries++) {
            if (update.run().ok()) {
                return;
            }
            LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
        }
        Git.succeed(update);
    }
}
