package atlas.engine.actions;

import atlas.checks.CheckCommands;
import atlas.checks.CheckRun;
import atlas.checks.Judge;
import atlas.checks.Judgement;
import atlas.checks.TestChanges;
import atlas.engine.site.Authorship;
import atlas.engine.site.Site;
import atlas.front.Progress;
import atlas.git.Snapshot;
import atlas.git.Work;
import atlas.journal.Attempt;
import atlas.journal.Check;
import atlas.journal.Event;
import java.time.Duration;
import java.util.Comparator;
import java.util.Optional;

/** Has the approved checks run, and judges them against their baseline. No agent's word stands in for that. */
public record Checker(Site site, Authorship authorship, CheckRunner runner) {
    private static final Duration SLOW = Duration.ofMinutes(1);

    public void baseline(Check check) {
        boolean first = site.run.baselines().latest(check).isEmpty();
        site.front.show(new Progress.CheckStarted(check.fromTheTop(), true));
        Snapshot before = authorship.code();
        CheckRun run = runner.run(check, latest(check), TestChanges.NONE);
        authorship.forget();
        site.record(new Event.Baselined(
                check.repository(),
                authorship.code(),
                run,
                runner.blamesSandbox(run),
                check.isSameFor(before, authorship.code())));
        site.front.show(new Progress.CheckFinished(
                run.green(), run.summary() + (run.green() ? "" : "; a task fails only for new failures")));
        if (first
                && check.repository().isEmpty()
                && run.took().compareTo(SLOW) > 0
                && site.run.terms().quickCheck().isEmpty()) {
            site.notice(
                    "The suite takes %d s. To run less for each task, and all of it before the archive: atlas resume --quick-check \"%s\""
                            .formatted(
                                    run.took().toSeconds(),
                                    CheckCommands.quicker(site.workspace.root(), check.command())
                                            .orElse("<command>")));
        }
    }

    /** Of the task in flight, or else of the whole change. */
    public void check(Check check) {
        Optional<Attempt> attempt = site.run.attempt();

        Optional<CheckRun> baseline =
                attempt.isPresent() ? latest(check) : site.run.baselines().first(check);
        Snapshot before = authorship.code();
        if (attempt.stream().allMatch(task -> task.work().changesNothing()) && passedAlready(check, baseline, before)) {
            return;
        }
        Work work = attempt.map(Attempt::work).orElseGet(() -> site.committedSoFar(before));
        TestChanges changes = TestChanges.in(
                site.trees.patch(work.base().only(repository -> isFor(check, repository)), work.result()));

        site.front.show(new Progress.CheckStarted(check.fromTheTop(), false));
        CheckRun run = runner.run(check, baseline, changes);
        Judgement judgement = judge(baseline, run);
        if (judgement.kind() != Judgement.Kind.PASSED
                && baseline.filter(old -> old.gap().isEmpty()).isEmpty()) {
            // The command was corrected, or its last run broke off. An earlier run still knows the old failures by
            // name.
            Optional<CheckRun> earlier = attempt.isPresent()
                    ? site.run.baselines().latestWhole(check.repository())
                    : site.run.baselines().firstWhole(check.repository());
            Judgement further = judge(earlier, run);
            judgement = further.kind() == Judgement.Kind.PASSED ? further : judgement;
        }
        if (judgement.kind() == Judgement.Kind.FAILED && Judge.suspectsFlake(baseline, run)) {
            site.notice(
                    "A test that the work did not touch has failed. Running the checks again, in case it is flaky.");
            CheckRun first = run;
            run = runner.run(check, baseline, changes);
            judgement = Judge.afterRerun(baseline, first, run);
        }
        // What the checks wrote is no reason to run them again, unless it is in the task's own files.
        if (attempt.isPresent()) {
            authorship.afterCheck();
        } else {
            authorship.forget();
        }
        boolean passed = judgement.kind() == Judgement.Kind.PASSED;
        var checked = new Event.Checked(
                check.repository(),
                authorship.code(),
                attempt.isPresent() ? work.digest() : "",
                run,
                judgement,
                !passed && runner.blamesSandbox(run),
                check.isSameFor(before, authorship.code()));
        site.record(checked);
        site.front.show(new Progress.CheckFinished(passed, checked.result()));
    }

    /** Takes the last run of the same code for this one, if it passes. A failure is always seen afresh. */
    private boolean passedAlready(Check check, Optional<CheckRun> baseline, Snapshot code) {
        Optional<Attempt> attempt = site.run.attempt();
        Optional<Event.Checked> passed = site.run
                .baselines()
                .standing(check, code)
                .map(CheckRun::again)
                .map(run -> new Event.Checked(
                        check.repository(),
                        code,
                        attempt.map(task -> task.work().digest()).orElse(""),
                        run,
                        judge(baseline, run),
                        false,
                        true))
                .filter(checked -> checked.judgement().kind() == Judgement.Kind.PASSED);
        passed.ifPresent(checked -> {
            site.record(checked);
            site.notice("%s has run on these very files already: %s".formatted(check.inWords(), checked.result()));
        });
        return passed.isPresent();
    }

    /** Whether a repository's new tests should show in this check's run, rather than in that of one further in. */
    private boolean isFor(Check check, String repository) {
        return site.run.checksDue().stream()
                .filter(due -> due.covers(repository))
                .max(Comparator.comparing(Check::repository))
                .equals(Optional.of(check));
    }

    private Judgement judge(Optional<CheckRun> baseline, CheckRun run) {
        return Judge.judge(
                baseline, run, site.run.attempt().filter(Attempt::meantToFail).isPresent());
    }

    private Optional<CheckRun> latest(Check check) {
        return site.run.baselines().latest(check).map(Event.Baselined::run);
    }
}
