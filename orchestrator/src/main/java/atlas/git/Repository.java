package atlas.git;

import atlas.platform.Disk;
import atlas.platform.Environment;
import atlas.platform.Problem;
import atlas.platform.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** One repository: where it is and how it stands. Reads only. */
public final class Repository {
    private static final List<Map.Entry<String, String>> OPERATIONS = List.of(
            Map.entry("rebase-merge", "rebase"),
            Map.entry("rebase-apply/applying", "am"),
            Map.entry("rebase-apply", "rebase"),
            Map.entry("MERGE_HEAD", "merge"),
            Map.entry("CHERRY_PICK_HEAD", "cherry-pick"),
            Map.entry("REVERT_HEAD", "revert"));

    private static final Pattern ID = Pattern.compile("\\p{XDigit}{40,}");

    final Git git;
    final Folders folders;
    /** Writes the refs that are Atlas's own, of which no hook need know. */
    final Batch refs;

    private final Path gitFolder;
    private final Path commonFolder;

    Repository(Git git, Path gitFolder, Path commonFolder) {
        this.git = git;
        this.folders = new Folders(git);
        this.refs = new Batch(git.plumbing("-c", "core.hooksPath=/dev/null", "update-ref", "--stdin"));
        this.gitFolder = gitFolder;
        this.commonFolder = commonFolder;
    }

    public static Optional<Repository> around(Path folder, Environment environment) {
        Program.Exit exit = Git.in(folder, environment.with("LANGUAGE", "en"))
                .plumbing("rev-parse", "--path-format=absolute", "--show-toplevel", "--git-dir", "--git-common-dir")
                .run();
        if (exit.err().contains("not a git repository")) {
            return Optional.empty();
        }
        if (!exit.ok()) {
            throw Problem.failed("Git cannot open this repository.", exit.err().strip(), "git status");
        }
        List<Path> paths = exit.out().lines().map(Path::of).toList();
        return Optional.of(new Repository(Git.in(paths.get(0), environment), paths.get(1), paths.get(2)));
    }

    /** The repository whose top this is, if git can open it. */
    public static Optional<Repository> at(Path folder, Environment environment) {
        try {
            return Files.exists(folder.resolve(".git"))
                    ? around(folder, environment).filter(found -> found.top().equals(folder))
                    : Optional.empty();
        } catch (Problem unopenable) {
            // Such as another user's. It is no part of the workspace.
            return Optional.empty();
        }
    }

    public Path top() {
        return git.folder();
    }

    /** Where git keeps what all worktrees share. */
    public Path commonFolder() {
        return commonFolder;
    }

    Path gitFolder() {
        return gitFolder;
    }

    /** It changes with each switch of branches. */
    public Path headFile() {
        return gitFolder.resolve("HEAD");
    }

    Path index() {
        return gitFolder.resolve("index");
    }

    /** A file's name in git's trees, unless it lies outside the repository. */
    public Optional<String> nameOf(Path file) {
        return nameBelow(top(), file);
    }

    static Optional<String> nameBelow(Path folder, Path file) {
        return file.startsWith(folder) ? Optional.of(Disk.slashed(folder.relativize(file))) : Optional.empty();
    }

    public List<Path> submodules() {
        return new atlas.agents.sandbox.Repository(top(), git.environment()).submodules();
    }

    /** Whether it has files of its own in a folder, rather than a pointer or nothing. */
    public boolean tracksFilesIn(Path folder) {
        return nameOf(folder)
                .flatMap(name -> git.ask("ls-files", "--stage", "--", name + "/"))
                .filter(listed -> !listed.isEmpty() && !listed.startsWith("160000"))
                .isPresent();
    }

    /** Whether git can add a path: not if it lies behind a link, or in a submodule or another repository. */
    boolean reaches(String name) {
        Path folder = top();
        for (Path part : Path.of(name)) {
            if (!folder.equals(top()) && (Files.isSymbolicLink(folder) || Files.exists(folder.resolve(".git")))) {
                return false;
            }
            folder = folder.resolve(part);
        }
        return true;
    }

    public Head head() {
        return looseHead().orElseGet(this::askForHead);
    }

    /** Every step asks, and after a commit the answer nearly always stands in two small files. */
    private Optional<Head> looseHead() {
        try {
            String ref = Files.readString(gitFolder.resolve("HEAD")).strip().replaceFirst("^ref: ", "");
            if (ID.matcher(ref).matches()) {
                return Optional.of(new Head("", ref));
            }
            return Optional.of(Files.readString(commonFolder.resolve(ref)).strip())
                    .filter(commit ->
                            ref.startsWith("refs/heads/") && ID.matcher(commit).matches())
                    .map(commit -> new Head(branch(ref), commit));
        } catch (IOException | InvalidPathException packed) {
            return Optional.empty();
        }
    }

    private Head askForHead() {
        return git.ask("rev-parse", "HEAD", "--symbolic-full-name", "HEAD")
                .map(output -> output.lines().toList())
                .map(lines -> new Head(branch(lines.get(1)), lines.get(0)))
                .orElseGet(() -> new Head(branch(git.run("symbolic-ref", "HEAD")), ""));
    }

    /** Git's own short form is "heads/NAME" where a tag has the same name. */
    private static String branch(String ref) {
        return ref.equals("HEAD") ? "" : ref.replaceFirst("^refs/heads/", "");
    }

    /** Whether HEAD went to other work. New commits, or a new branch made on the spot, are no move. */
    public boolean moved(Head before, Head now) {
        if (now.commit().equals(before.commit())) {
            return false;
        }
        return !now.branch().equals(before.branch())
                || (now.branch().isEmpty()
                        && git.ask("merge-base", "--is-ancestor", before.commit(), "HEAD")
                                .isEmpty());
    }

    /** Whether HEAD has gained a commit of its own, rather than those of a pull or a merge. */
    public boolean committedHereSince(Head before) {
        String range = before.commit().isEmpty() ? "HEAD" : before.commit() + "..HEAD";
        return !git.run(
                        "rev-list",
                        "-1",
                        "--no-merges",
                        range,
                        "--not",
                        "--remotes",
                        "--exclude=" + head().branch(),
                        "--branches",
                        "--")
                .isEmpty();
    }

    /** The merge, rebase or the like that the user is in the middle of. */
    public Optional<String> operation() {
        return OPERATIONS.stream()
                .filter(operation -> Files.exists(gitFolder.resolve(operation.getKey())))
                .map(Map.Entry::getValue)
                .findFirst();
    }

    /** A fork's issues are upstream, so that remote comes first. Each is given in all its forms. */
    public List<String> remoteUrls() {
        return git.run("remote")
                .lines()
                .sorted(Comparator.comparing(
                        name -> -List.of("origin", "upstream").indexOf(name)))
                .flatMap(name -> Upstream.urls(git, name).stream())
                .toList();
    }

    public boolean ignores(Path file) {
        return git.porcelain("check-ignore", "--quiet", "--", file.toString())
                .run()
                .ok();
    }

    /** Tracked and untracked files below a folder, relative to it. */
    public List<String> filesUnder(Path folder) {
        return Git.fields(new Git(folder, git.environment())
                .run("ls-files", "-z", "--cached", "--others", "--exclude-standard", "--deduplicate"));
    }

    /** The tracked files whose path ends in this one. */
    public List<Path> filesEndingIn(String name) {
        String pattern = "*/" + name.replaceAll("[\\[\\]*?\\\\]", "\\\\$0");
        return Git.fields(git.porcelain("ls-files", "-z", "--", pattern).run().out()).stream()
                .map(top()::resolve)
                .toList();
    }
}
