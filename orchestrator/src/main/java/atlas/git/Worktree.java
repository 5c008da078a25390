package atlas.git;

import atlas.platform.Disk;
import atlas.platform.Environment;
import atlas.platform.Problem;
import atlas.platform.Text;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/**
 * A private checkout of a workspace. It shares each repository's objects as a linked worktree does, but is not
 * entered there, so a kill leaves nothing in the user's git to prune.
 */
public final class Worktree {
    private final Repositories users;
    private final Path folder;
    private final Environment environment;

    public Worktree(Repositories users, Path folder, Environment environment) {
        this.users = users;
        this.folder = folder;
        this.environment = environment;
    }

    /** Named as the user's is, since some builds take their name from it. */
    public Path top() {
        return folder.resolve("files").resolve(users.top().getFileName());
    }

    public Repositories repositories() {
        List<Repository> own = users.own().keySet().stream()
                .map(name -> Repository.at(top(name), environment)
                        .orElseThrow(() -> Problem.failed(
                                "Git cannot open the worktree %s.".formatted(top(name)),
                                "Your own files are untouched.",
                                "delete %s, then: atlas resume".formatted(folder))))
                .toList();
        return new Repositories(
                top(),
                own,
                users.loose().map(loose -> new LooseFiles(top(), gitFolder(Repositories.LOOSE), environment)));
    }

    /** Has HEAD hold the work's base and the files its result. Only what differs from the last time is written. */
    public void checkOut(Work work) {
        users.names().forEach(this::link);
        Repositories copies = repositories();
        for (String name : copies.names()) {
            Git git = copies.named(name).git;
            String commit = git.run(
                    "-c",
                    "user.name=Atlas",
                    "-c",
                    "user.email=atlas@localhost",
                    "commit-tree",
                    "-m",
                    "Before the task",
                    work.base().in(name));
            git.run("-c", "core.hooksPath=/dev/null", "update-ref", "--no-deref", "HEAD", commit);
            Git.succeed(git.plumbing(
                            "read-tree",
                            "-u",
                            "--reset",
                            "--no-recurse-submodules",
                            work.result().in(name))
                    .deadline(Duration.ofHours(1)));
            git.run("clean", "-fdq");
        }
    }

    private void link(String name) {
        Repository user = users.named(name);
        Path own = gitFolder(name);
        // The first two are a HEAD that git accepts in either of its ref formats, until it has a commit.
        Disk.write(own.resolve("HEAD"), "ref: refs/heads/.invalid\n");
        Disk.write(own.resolve("reftable/tables.list"), "");
        Disk.write(own.resolve("commondir"), user.commonFolder() + "\n");
        Stream.of("index.lock", "HEAD.lock", "reftable/tables.list.lock")
                .map(own::resolve)
                .forEach(Disk::delete);
        Path patterns = user.gitFolder().resolve("info/sparse-checkout");
        boolean sparse = Files.exists(patterns) && user.git.isSparse();
        if (sparse) {
            Disk.write(own.resolve("info/sparse-checkout"), Disk.read(patterns));
        }
        Disk.write(own.resolve("config.worktree"), "[core]\nbare = false\nsparseCheckout = %s\n".formatted(sparse));
        Disk.io(() -> Files.createDirectories(top(name)));
        if (!name.equals(Repositories.LOOSE)) {
            Disk.write(top(name).resolve(".git"), "gitdir: " + own + "\n");
        }
    }

    private Path top(String name) {
        return top().resolve(Repositories.prefix(name));
    }

    private Path gitFolder(String name) {
        return folder.resolve("git").resolve(Text.digest(name));
    }
}
