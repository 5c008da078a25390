package atlas.engine.actions;

import atlas.engine.site.Authorship;
import atlas.engine.site.Overlaps;
import atlas.engine.site.Site;
import atlas.engine.site.Sweeper;
import atlas.front.Progress;
import atlas.git.Committers;
import atlas.git.Position;
import atlas.git.Repositories;
import atlas.git.Snapshot;
import atlas.git.Work;
import atlas.journal.Attempt;
import atlas.journal.Event;
import atlas.platform.Problem;
import atlas.platform.Text;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Makes each commit exactly once, in each repository: the intent is journalled first, and after a kill the commit is looked for. */
public final class Commits {
    private final Site site;
    private final Authorship authorship;
    private boolean refusedOnce;

    public Commits(Site site, Authorship authorship) {
        this.site = site;
        this.authorship = authorship;
    }

    /** Where HEAD already has the tree, or git ignores its files, there is nothing to commit and the step is done. */
    void propose(Event.Purpose purpose, Position head, Snapshot files, String message) {
        // A submodule's commit stands when a hook refuses the one around it, and the next try must point to it.
        Snapshot tree = site.run
                .firstTried()
                .map(before -> site.committer.withPointers(files, before, head.commit()))
                .orElse(files);
        if (tree.equals(site.trees.of(head.commit()))) {
            site.record(new Event.Committed(purpose, workOf(purpose, tree, tree), head));
        } else {
            if (purpose == Event.Purpose.PLAN || purpose == Event.Purpose.PLAN_EDITS) {
                refuseSecrets(site.trees.patch(
                        site.trees.of(head.commit()), tree.only(site.repositories.own()::containsKey)));
            }
            site.record(new Event.Committing(purpose, site.committer.intend(head.commit(), tree, message)));
        }
    }

    /** A task's secrets are shown at its commit stop. These commits have none. */
    private void refuseSecrets(String patch) {
        if (site.sandbox.secrets().addedBy(patch)) {
            throw Problem.waiting(
                    "Atlas will not commit the plan.",
                    "One of your keys or passwords is written in " + site.workspace.shown(site.plan.folder()) + ".",
                    "take it out, then: atlas resume");
        }
    }

    public void finish() {
        Event.Committing committing = site.run.committing().orElseThrow();
        Committers.Intent intent = committing.intent();
        String plan = site.plan.fingerprint();
        String plansRepository = site.repositories
                .nameOf(site.plan.folder())
                .map(site.repositories::holding)
                .orElse(Repositories.TOP);
        Committers.Result result = new Sweeper(site.workspace)
                .holdingLocks(() -> site.committer.commit(intent, plansRepository, site.journal::checkpoint));
        if (!result.whole()) {
            show(result.made(), intent);
            result.refusal()
                    .ifPresentOrElse(
                            output -> refused(
                                    committing.purpose(),
                                    output,
                                    !site.plan.fingerprint().equals(plan)),
                            () -> site.record(new Event.NotCommitted()));
            // Signing may have been refused. The user is then free to answer the stop another way.
            result.failure().ifPresent(failure -> {
                throw failure;
            });
            return;
        }
        refusedOnce = false;
        Snapshot before = site.trees.of(intent.parent());
        Snapshot after = before.with(site.trees.of(result.made()));
        if (committing.purpose() == Event.Purpose.TASK
                && !site.trees.paths(intent.tree(), after).isEmpty()) {
            authorship.takeRewrite();
            new Overlaps(site).reportSwept(intent.parent(), after);
        }
        site.record(new Event.Committed(
                committing.purpose(), workOf(committing.purpose(), before, after), site.repositories.position()));
        show(result.made(), intent);
    }

    /** What an undo takes back. Where a repository had some of the task already, that is all of the task there. */
    private Work workOf(Event.Purpose purpose, Snapshot before, Snapshot after) {
        if (purpose != Event.Purpose.TASK
                || site.attempt().work().repositories().size() < 2) {
            return site.trees.work(before, after);
        }
        Work own = site.attempt().work();
        Set<String> earlier = site.trees.apply(own, before).met().stream()
                .map(site.repositories::holding)
                .filter(before.differsFrom(site.trees.of(site.attempt().startCommit()))::contains)
                .collect(Collectors.toSet());
        return site.trees.work(
                before.with(own.base().only(earlier::contains)),
                after.with(own.result().only(earlier::contains)));
    }

    private void show(Snapshot made, Committers.Intent intent) {
        made.only(name -> !name.equals(Repositories.LOOSE))
                .ids()
                .forEach((name, commit) -> site.front.show(new Progress.Committed(name, commit, intent.subject())));
        Snapshot loose = site.trees.of(made.only(Repositories.LOOSE::equals));
        List<String> files = site.trees.paths(site.trees.of(intent.parent().only(loose::has)), loose).stream()
                .filter(site.files.isCode())
                .toList();
        if (!files.isEmpty()) {
            site.notice("Not committed, being in no repository: " + Text.line(String.join(", ", files), 600));
        }
    }

    private void refused(Event.Purpose purpose, String output, boolean planRewritten) {
        String masked = site.mask(output);
        if (purpose == Event.Purpose.TASK) {
            Attempt attempt = site.attempt();
            String before = attempt.work().digest();
            var approvedOverlaps = new Overlaps(site).beforeCommit();
            authorship.takeRewrite();
            if (!approvedOverlaps.containsAll(new Overlaps(site).beforeCommit())) {
                site.notice(
                        "A git hook rewrote lines of yours along with the task's, so the approval no longer holds.");
                site.record(new Event.NotCommitted());
                return;
            }
            boolean rewrote = (planRewritten || !attempt.work().digest().equals(before)) && !attempt.rewritten();
            site.notice(
                    rewrote
                            ? "A git hook rewrote the task's files. Atlas takes the rewrite and tries once more."
                            : "A git hook refused the commit:\n" + masked);
            site.record(rewrote ? new Event.HookRewrote(attempt.work()) : new Event.HookRefused(masked));
            return;
        }
        site.record(new Event.NotCommitted());
        // A formatter refuses once, having rewritten the files.
        if (refusedOnce) {
            throw Problem.waiting(
                    "A git hook refused Atlas's commit.",
                    masked,
                    "put that right or commit the files yourself, then: atlas resume");
        }
        refusedOnce = true;
    }
}
