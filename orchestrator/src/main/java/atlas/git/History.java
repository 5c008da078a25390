package atlas.git;

import atlas.platform.Disk;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;

/** What a repository's commits hold and say. Reads only. */
public record History(Repository repository) {
    /** The paths that a commit has directly in a folder. */
    public List<String> entries(String commit, String folder) {
        return Git.fields(repository.git.run("ls-tree", "-z", "--name-only", commit, "--", folder + "/"));
    }

    /** Writes out the chosen files that a commit has below a folder. A link could lead anywhere, and is left out. */
    public void export(String commit, String folder, Predicate<String> chosen, Path into) {
        for (String entry : Git.fields(repository.git.run("ls-tree", "-rz", commit + ":" + folder))) {
            String[] parts = entry.split("[ \t]", 4);
            Path file = into.resolve(parts[3]).normalize();
            if (parts[0].startsWith("100") && chosen.test(parts[3]) && file.startsWith(into)) {
                Disk.write(
                        file,
                        Git.succeed(repository.git.plumbing("cat-file", "blob", parts[2]))
                                .bytes());
            }
        }
    }

    public boolean contains(String commit, String ancestor) {
        return repository
                .git
                .ask("merge-base", "--is-ancestor", ancestor, commit)
                .isPresent();
    }

    /** The subjects of the commits that {@code tip} has and {@code base} lacks, oldest first. */
    public List<String> subjects(String base, String tip) {
        return repository
                .git
                .run("log", "--reverse", "--no-show-signature", "--format=%h %s", base + ".." + tip, "--")
                .lines()
                .toList();
    }

    /** The latest subjects up to a commit, less merges. */
    public List<String> latestSubjects(String commit) {
        return commit.isEmpty()
                ? List.of()
                : repository
                        .git
                        .ask("log", "-20", "--no-merges", "--no-show-signature", "--format=%s", commit, "--")
                        .orElse("")
                        .lines()
                        .toList();
    }
}
