package atlas.git;

import atlas.platform.Disk;
import atlas.platform.Text;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** A runner's clone. It holds nobody's work, so its settings and files may be replaced. */
public record Throwaway(Repository repository, Path scratch) {
    /** Whether its settings hold a login, as actions/checkout leaves one unless it is told not to. */
    public boolean holdsLogin() {
        return git().ask(
                        "config",
                        "--get-regexp",
                        "^(http\\..*extraheader|remote\\..*url)$",
                        "^[Aa][Uu][Tt][Hh].*: |://[^/]*:[^/]*@")
                .isPresent();
    }

    /** Hooks would run agents' code outside the sandbox, where it could read Atlas's environment. */
    public void prepare(String name, String address) {
        git().run("config", "core.hooksPath", "/dev/null");
        if (git().ask("config", "user.email").isEmpty()) {
            git().run("config", "user.name", name);
            git().run("config", "user.email", address);
        }
    }

    /** What the workflow's own steps have written, such as a registry's login, must not be pushed as unfinished work. */
    public void keepSetUpOutOfGit() {
        git().run("reset", "--quiet", "--hard");
        String patterns = Git.fields(git().run(
                                "ls-files",
                                "-z",
                                "--others",
                                "--exclude-standard",
                                "--directory",
                                "--no-empty-directory"))
                .stream()
                .map(path -> "\n/" + path.replaceAll("[\\\\*?\\[ ]", "\\\\$0"))
                .collect(Collectors.joining());
        Path exclude = repository.gitFolder().resolve("info/exclude");
        Disk.write(exclude, Text.readIfAny(exclude) + patterns + "\n");
    }

    public void checkOut(String branch, String commit) {
        git().run("checkout", "--quiet", "--force", "-B", branch, commit, "--");
    }

    /** False where the branch's own commits do not fit on that one. */
    public boolean rebase(String onto) {
        if (git().ask("rebase", "--quiet", onto).isPresent()) {
            return true;
        }
        git().run("rebase", "--abort");
        return false;
    }

    /** Lays a parcel's work over HEAD, uncommitted. Where the branch has changed the same lines since, it stands. */
    public void unpack(Parcels.Parcel parcel) {
        Trees trees = trees();
        Grafter.Graft files = new Grafter(trees, Hunks.Clash.KEEP)
                .carry(trees.of(parcel.tip()), parcel.files(), trees.head(), path -> true);
        git().run("read-tree", "--reset", "-u", files.tree());
        git().run("reset", "--quiet");
    }

    /** HEAD's tree, with these paths as they are on disk. */
    public String with(List<String> paths) {
        Git index = trees().holding(trees().head());
        paths.forEach(path -> WorkingTree.add(index, path));
        return index.run("write-tree");
    }

    /** What a tree changes in HEAD. */
    public String patch(String tree) {
        return Patch.between(git(), trees().head(), tree, 0, "");
    }

    /** Whether the remote's other branches have all that HEAD has, so that a pull request would be empty. */
    public boolean addsNothing(String branch) {
        return git().run("rev-list", "-1", "HEAD", "--not", "--exclude=*/" + branch, "--remotes", "--")
                .isEmpty();
    }

    public void commit(String tree, String message) {
        git().run("reset", "--quiet", git().run("commit-tree", "-p", "HEAD", "-m", message, tree), "--");
    }

    private Trees trees() {
        return new Trees(repository, scratch);
    }

    private Git git() {
        return repository.git;
    }
}
