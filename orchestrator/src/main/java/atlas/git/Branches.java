package atlas.git;

import atlas.platform.Problem;
import atlas.platform.Program;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The branches that are named for changes. */
public record Branches(Repository repository) {
    private static final String PREFIX = "atlas/";

    public static String of(String change) {
        return PREFIX + change;
    }

    public static Optional<String> changeOf(String branch) {
        return branch.startsWith(PREFIX) ? Optional.of(branch.substring(PREFIX.length())) : Optional.empty();
    }

    /** The changes that have a branch, here or on a remote as it was last fetched. */
    public List<String> changes() {
        return refs("*").stream()
                .map(ref -> ref.substring(ref.lastIndexOf('/') + 1))
                .distinct()
                .toList();
    }

    /** The last commit of a change's branch. A local branch outranks a remote's. */
    public Optional<String> tip(String change) {
        return refs(change).stream().findFirst().map(ref -> git().run("rev-parse", ref));
    }

    /** The branch that this one was cut from, as far as this clone knows. */
    public Optional<String> base(String branch) {
        return git().ask("config", baseKey(branch));
    }

    /** Goes on from the current commit on the change's branch. No file is touched, and it is safe to repeat. */
    public void cut(String change) {
        Head head = repository.head();
        String branch = of(change);
        if (head.branch().equals(branch)) {
            return;
        }
        if (tip(change).filter(tip -> !tip.equals(head.commit())).isPresent()) {
            throw Problem.waiting(
                    "This run commits on the branch %s.".formatted(branch),
                    "%s is on %s.".formatted(repository.top(), head.inWords()),
                    "atlas run %s --branch; or, to commit where you are: atlas resume --no-branch".formatted(change));
        }
        if (!head.branch().isEmpty() && base(branch).isEmpty()) {
            git().run("config", baseKey(branch), head.branch());
        }
        if (!head.commit().isEmpty()) {
            git().run("update-ref", "-m", "branch: Created from HEAD", "refs/heads/" + branch, head.commit());
        }
        // In these words, `git switch -` finds the way back.
        String from = head.branch().isEmpty() ? head.commit() : head.branch();
        git().run(
                        "symbolic-ref",
                        "-m",
                        "checkout: moving from %s to %s".formatted(from, branch),
                        "HEAD",
                        "refs/heads/" + branch);
    }

    /** Goes to a branch that the change has already. Uncommitted work comes along, or else nothing moves. */
    public void enter(String change, Path scratch) {
        String branch = of(change);
        stageWhatIsInPlace(tip(change).orElseThrow(), scratch);
        Program.Exit exit = git().porcelain("switch", "--quiet", "--guess", "--no-overwrite-ignore", branch)
                .run();
        if (!exit.ok() && !repository.head().branch().equals(branch)) {
            throw Problem.waiting(
                    "Atlas cannot switch %s to %s. Your files are as they were.".formatted(repository.top(), branch),
                    exit.err().strip(),
                    "commit or move what is in the way, then: atlas run %s --branch".formatted(change));
        }
    }

    /** A killed switch leaves some files as the branch has them, which git would take for edits that are in its way. */
    private void stageWhatIsInPlace(String tip, Path scratch) {
        var trees = new Trees(repository, scratch);
        Set<String> differing = Set.copyOf(trees.holding(tip).rawFields("diff", "--name-only", "--no-renames", "-z"));
        Set<String> staged = Set.copyOf(git().rawFields("diff", "--cached", "--name-only", "--no-renames", "-z"));
        List<Delta> inPlace = trees.between(trees.head(), tip).stream()
                .filter(delta -> delta.after().regular()
                        && !differing.contains(delta.rawPath())
                        && !staged.contains(delta.rawPath()))
                .toList();
        if (!inPlace.isEmpty()) {
            git().feed(Delta.indexInfo(inPlace), "update-index", "-z", "--index-info");
        }
    }

    private List<String> refs(String change) {
        return git().run(
                        "for-each-ref",
                        "--format=%(refname)",
                        "refs/heads/" + of(change),
                        "refs/remotes/*/" + of(change))
                .lines()
                .filter(ref -> ref.matches("refs/(heads|remotes/[^/]+)/atlas/[a-z0-9][a-z0-9-]*"))
                .toList();
    }

    /** Git renames and removes the key along with the branch. */
    private static String baseKey(String branch) {
        return "branch.%s.atlas-base".formatted(branch);
    }

    private Git git() {
        return repository.git;
    }
}
