package atlas.git;

import atlas.platform.Disk;
import atlas.platform.Environment;
import atlas.platform.Problem;
import atlas.platform.Text;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The files of a workspace that are in no repository. A private store keeps their versions, so that they are
 * snapshotted, reviewed and undone like any other. Nothing in the user's folders points to it, so git there sees
 * no repository.
 */
public final class LooseFiles {
    /** A folder with more is hardly a project, and the store would copy all of it. */
    public static final int MOST_FILES = 20_000;

    public static final long MOST_BYTES = 500_000_000;

    private final Path top;
    private final Path folder;
    private final Git git;

    /** {@code folder} is the store's. */
    public LooseFiles(Path top, Path folder, Environment environment) {
        this.top = top;
        this.folder = folder;
        this.git = new Git(
                top,
                Git.in(top, environment)
                        .environment()
                        .with("GIT_DIR", folder.toString())
                        .with("GIT_WORK_TREE", top.toString()));
    }

    Repository store() {
        return new Repository(git, folder, folder);
    }

    /** Makes the store unless it is there. Only the holder of the workspace writes it, so a lock is a dead run's. */
    void open() {
        if (!Files.exists(folder.resolve("HEAD"))) {
            Disk.write(folder.resolve("config"), Text.resource(LooseFiles.class, "loose.config"));
            Disk.write(folder.resolve("info/exclude"), Text.resource(LooseFiles.class, "loose.exclude"));
            Disk.write(folder.resolve("info/attributes"), "* -text -filter -ident -working-tree-encoding\n");
            Disk.io(() -> Files.createDirectories(folder.resolve("objects")));
            Disk.io(() -> Files.createDirectories(folder.resolve("refs")));
            Disk.write(folder.resolve("HEAD"), "ref: refs/heads/files\n");
        }
        Stream.of("index.lock", "HEAD.lock", "refs/heads/files.lock")
                .map(folder::resolve)
                .forEach(Disk::delete);
    }

    /** {@code repositories} are those inside, whose files are their own. */
    void takeIn(List<String> repositories) {
        requireFew();
        WorkingTree.add(git, ".");
        WorkingTree.leaveOut(git, repositories);
        if (git.ask("diff", "--cached", "--quiet").isEmpty()) {
            Git.succeed(git.porcelain("commit", "--quiet", "--message=As found"));
        }
    }

    private void requireFew() {
        List<String> unseen = Git.fields(git.run("ls-files", "-z", "--others", "--exclude-standard"));
        Map<String, Long> bytes = unseen.stream()
                .limit(MOST_FILES)
                .collect(Collectors.groupingBy(
                        file -> file.replaceFirst("(?s)/.*", "/"),
                        Collectors.summingLong(file -> new File(top.toFile(), file).length())));
        if (unseen.size() > MOST_FILES
                || bytes.values().stream().mapToLong(Long::longValue).sum() > MOST_BYTES) {
            throw Problem.usage(
                    top + " holds too much that is in no repository.",
                    "Atlas keeps a copy of such files, up to %,d of them and %d MB. Much of it is in %s."
                            .formatted(
                                    MOST_FILES,
                                    MOST_BYTES / 1_000_000,
                                    Collections.max(bytes.entrySet(), Map.Entry.comparingByValue())
                                            .getKey()),
                    "name what Atlas need not see in %s, then run the same command"
                            .formatted(top.resolve(".gitignore")));
        }
    }
}
