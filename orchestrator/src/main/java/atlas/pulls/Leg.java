package atlas.pulls;

import atlas.git.Branches;
import atlas.git.Repository;
import atlas.git.Upstream;
import atlas.platform.Problem;
import atlas.platform.Text;
import java.util.List;
import java.util.Optional;

/**
 * One repository's share of a change, beside what its forge has of it.
 *
 * @param tip the branch's last commit, here or there, whichever is further
 * @param behind whether the forge lacks that commit
 * @param commits what the pull request would hold; none where there is nothing to propose
 * @param pull the one that there is already
 */
record Leg(
        String title,
        Upstream upstream,
        Forge forge,
        String branch,
        String base,
        String tip,
        boolean behind,
        List<String> commits,
        Optional<Pull> pull) {
    private static final String HEADS = "refs/heads/";

    /** A branch here, and where it would go. */
    record Local(String title, Repository repository, String git, String branch, String tip) {
        Local at(String otherBranch, String commit) {
            return new Local(title, repository, git, otherBranch, commit);
        }
    }

    static Leg survey(Local local, Upstream upstream, Forge forge, Optional<String> wantedBase, String change) {
        var branches = new Branches(local.repository());
        String branch = local.branch();
        String main = forge.defaultBranch();
        if (branch.isEmpty() || branch.equals(main) || wantedBase.equals(Optional.of(branch))) {
            throw Problem.usage(
                    "The commits of %s have no branch of their own in %s.".formatted(change, local.title()),
                    branch.isEmpty() ? "HEAD is detached." : "Atlas never pushes %s.".formatted(branch),
                    "%s switch -c %s, then: atlas pr".formatted(local.git(), Branches.of(change)));
        }
        Optional<String> there = upstream.fetch(HEADS + branch);
        String tip =
                there.filter(commit -> branches.contains(commit, local.tip())).orElse(local.tip());
        Optional<Pull> pull =
                forge.find(branch).filter(found -> found.state() == Pull.State.OPEN || settles(found, local, upstream));
        if (pull.filter(found -> found.state() != Pull.State.OPEN).isPresent()) {
            return new Leg(local.title(), upstream, forge, branch, pull.get().base(), tip, false, List.of(), pull);
        }
        if (there.filter(commit -> !branches.contains(tip, commit)).isPresent()) {
            throw Problem.waiting(
                    "Atlas will not push %s of %s.".formatted(branch, local.title()),
                    "%s has commits on it that you lack, and they would be lost.".formatted(upstream.name()),
                    "%s pull --rebase %s %s, then: atlas pr".formatted(local.git(), upstream.name(), branch));
        }
        // The branch that it was cut from may never have been pushed, or have been merged and deleted.
        String base = pull.map(Pull::base)
                .or(() -> wantedBase)
                .or(() -> branches.base(branch)
                        .filter(cutFrom -> upstream.fetch(HEADS + cutFrom).isPresent()))
                .orElse(main);
        String baseTip = upstream.fetch(HEADS + base)
                .orElseThrow(() -> Problem.usage(
                        "A pull request from %s has no branch to go into.".formatted(local.title()),
                        "%s has no branch \"%s\".".formatted(upstream.name(), base),
                        "push that branch yourself, or: atlas pr --base <branch>"));
        List<String> commits = branches.subjects(baseTip, tip);
        boolean behind = !commits.isEmpty() && !there.equals(Optional.of(tip));
        return new Leg(local.title(), upstream, forge, branch, base, tip, behind, commits, pull);
    }

    /** Whether a merged or closed pull request has had all of these commits. It may have had more, on a deleted branch. */
    private static boolean settles(Pull pull, Local local, Upstream upstream) {
        return pull.head().equals(local.tip())
                || new Branches(local.repository())
                        .contains(
                                upstream.fetch("refs/pull/%d/head".formatted(pull.number()))
                                        .orElse(pull.head()),
                                local.tip());
    }

    boolean proposes() {
        return !commits.isEmpty();
    }

    Leg with(Pull opened) {
        return new Leg(title, upstream, forge, branch, base, tip, false, commits, Optional.of(opened));
    }

    Body body() {
        return Body.of(pull.map(Pull::body).orElse(""));
    }

    String push() {
        return "push %s to %s at %s. Into %s it brings %s:\n%s"
                .formatted(
                        branch,
                        upstream.name(),
                        tip.substring(0, 7),
                        base,
                        Text.count(commits.size(), "commit"),
                        String.join("\n", commits).indent(2).stripTrailing());
    }
}
