package atlas.pulls;

import static java.util.function.Predicate.not;

import atlas.git.Branches;
import atlas.git.History;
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
        Route route,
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

    static Leg survey(Local local, Route route, Forge forge, String change) {
        var history = new History(local.repository());
        String branch = local.branch();
        Upstream source = route.from().git();
        if (Branches.changeOf(branch).filter(not(change::equals)).isPresent()) {
            throw Problem.usage(
                    "%s has no branch in %s.".formatted(change, local.title()),
                    "%s is another change's.".formatted(branch),
                    "switch to the branch that has its commits, or: atlas pr");
        }
        if (branch.isEmpty() || forge.isDefault(branch) || route.base().equals(Optional.of(branch))) {
            return onTheBase(local, route, forge, change);
        }
        Optional<String> there = source.fetch(HEADS + branch);
        String tip =
                there.filter(commit -> history.contains(commit, local.tip())).orElse(local.tip());
        // A merged or closed one counts if it had all of these commits. It may have had more, on a deleted branch.
        Optional<Pull> pull = forge.find(branch)
                .filter(found -> found.state() == Pull.State.OPEN
                        || found.head().equals(local.tip())
                        || forge.commits(found).contains(local.tip()));
        if (pull.filter(found -> found.state() != Pull.State.OPEN).isPresent()) {
            return new Leg(local.title(), route, forge, branch, pull.get().base(), tip, false, List.of(), pull);
        }
        if (there.filter(commit -> !history.contains(tip, commit)).isPresent()) {
            throw Problem.waiting(
                    "Atlas will not push %s of %s.".formatted(branch, local.title()),
                    "%s has commits on it that you lack, and they would be lost.".formatted(route.source()),
                    "%s pull --rebase %s %s, then: atlas pr".formatted(local.git(), source.typed(), branch));
        }
        Upstream target = route.into().git();
        // The branch that it was cut from may never have been pushed, or have been merged and deleted.
        String base = pull.map(Pull::base)
                .or(route::base)
                .or(() -> new Branches(local.repository())
                        .base(branch)
                        .map(cutFrom -> pastMerge(cutFrom, forge))
                        .filter(cutFrom -> target.fetch(HEADS + cutFrom).isPresent()))
                .orElseGet(forge::defaultBranch);
        String baseTip = target.fetch(HEADS + base)
                .orElseThrow(() -> Problem.usage(
                        "A pull request from %s has no branch to go into.".formatted(local.title()),
                        "%s has no branch \"%s\".".formatted(target.name(), base),
                        "push that branch yourself, or: atlas pr --base <branch>"));
        List<String> commits = history.subjects(baseTip, tip);
        boolean behind = !commits.isEmpty() && !there.equals(Optional.of(tip));
        return new Leg(local.title(), route, forge, branch, base, tip, behind, commits, pull);
    }

    /** With no branch of its own, a change is in order only where the forge has it all, as after a merge. */
    private static Leg onTheBase(Local local, Route route, Forge forge, String change) {
        String branch = local.branch();
        Upstream target = route.into().git();
        String tip = Optional.of(branch)
                .filter(not(String::isEmpty))
                .flatMap(name -> target.fetch(HEADS + name))
                .filter(commit -> new History(local.repository()).contains(commit, local.tip()))
                .orElseThrow(() -> Problem.usage(
                        "The commits of %s have no branch of their own in %s.".formatted(change, local.title()),
                        branch.isEmpty() ? "HEAD is detached." : "Atlas never pushes %s.".formatted(branch),
                        "%s switch -c %s, then: atlas pr".formatted(local.git(), Branches.of(change))));
        return new Leg(local.title(), route, forge, branch, target.name(), tip, false, List.of(), Optional.empty());
    }

    /** A merged change's branch often stays, and what is merged into it afterwards goes nowhere. */
    private static String pastMerge(String branch, Forge forge) {
        return Branches.changeOf(branch)
                .flatMap(change -> forge.find(branch))
                .filter(pull -> pull.state() == Pull.State.MERGED)
                .map(pull -> Branches.changeOf(pull.base()).isEmpty() ? pull.base() : forge.defaultBranch())
                .orElse(branch);
    }

    boolean proposes() {
        return !commits.isEmpty();
    }

    Leg with(Pull opened) {
        return new Leg(title, route, forge, branch, base, tip, false, commits, Optional.of(opened));
    }

    Body body() {
        return Body.of(pull.map(Pull::body).orElse(""));
    }

    /** The base, and for a fork whose it is. */
    String into() {
        return route.fromAFork() ? base + " of " + route.into().hosted().url() : base;
    }

    String push() {
        return "push %s to %s at %s. Into %s it brings %s:\n%s"
                .formatted(
                        branch,
                        route.source(),
                        tip.substring(0, 7),
                        into(),
                        Text.count(commits.size(), "commit"),
                        String.join("\n", commits).indent(2).stripTrailing());
    }
}
