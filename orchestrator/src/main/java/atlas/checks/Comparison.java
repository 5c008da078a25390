package atlas.checks;

import static atlas.checks.Judgement.Kind.COULD_NOT_RUN;
import static atlas.checks.Judgement.Kind.FAILED;
import static atlas.checks.Judgement.Kind.PASSED;
import static atlas.checks.Judgement.Kind.UNCLEAR;

import atlas.checks.Failure.Owner;
import atlas.checks.Judgement.Kind;
import atlas.platform.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A run beside its baseline, and the rules that decide between them. {@code flaky} failures are excused. */
record Comparison(Optional<CheckRun> baseline, CheckRun run, Set<String> flaky) {
    Comparison(Optional<CheckRun> baseline, CheckRun run) {
        this(baseline, run, Set.of());
    }

    Comparison excusing(Set<String> names) {
        return new Comparison(baseline, run, names);
    }

    static List<String> names(List<Failure> failures) {
        return failures.stream().map(Failure::name).toList();
    }

    /** The failures that the baseline does not account for. */
    List<Failure> fresh() {
        Set<String> old = baseline.map(CheckRun::failures).orElse(Set.of());
        return run.failed().stream()
                .filter(failure -> !old.contains(failure.name()) && !flaky.contains(failure.name()))
                .filter(failure -> !wasInBrokenFile(failure))
                .toList();
    }

    /**
     * A test whose file did not even load before is no worse off for failing now. While that file is still broken, the
     * test lies in another package's file of the same name.
     */
    private boolean wasInBrokenFile(Failure failure) {
        return failure.test()
                && failure.owner() != Owner.TASK
                && baseline.stream()
                        .flatMap(before -> before.failed().stream())
                        .filter(old -> old.brokenFile() && Places.same(failure.place(), old.place()))
                        .anyMatch(old -> !run.failures().contains(old.name()));
    }

    Judgement judge(boolean meantToFail) {
        if (run.green()) {
            return green(meantToFail);
        }
        if (run.timedOut()) {
            return timedOut();
        }
        return obstructed()
                .or(() -> meantToFail ? failingAsMeant() : Optional.empty())
                .orElseGet(() -> {
                    List<Failure> fresh = meantToFail ? freshElsewhere() : fresh();
                    return fresh.isEmpty() ? withoutNewFailures() : withNewFailures(fresh);
                });
    }

    private Judgement timedOut() {
        return baseline.filter(before -> !before.timedOut()
                        && (before.green() || !before.failed().isEmpty()))
                .map(before -> say(
                        FAILED,
                        "The checks " + run.summary() + "; before this task they took "
                                + before.took().toSeconds() + " s."))
                .orElseGet(() -> say(COULD_NOT_RUN, "The checks " + run.summary() + ", and have not finished before."));
    }

    private Optional<Judgement> obstructed() {
        if (run.killed() && fresh().isEmpty()) {
            return Optional.of(say(
                    COULD_NOT_RUN,
                    "The checks were killed (exit " + run.exitCode() + "), by hand or for want of memory."));
        }
        Obstacle obstacle = run.obstacle();
        // Where tests ran to the end or something newly broke, such a line is more likely a warning or a test's own.
        if (obstacle == null
                || run.gap().isEmpty()
                || fresh().stream()
                        .anyMatch(failure -> failure.test()
                                || (failure.brokenFile() && !obstacle.line().contains(failure.place())))) {
            return Optional.empty();
        }
        boolean isNew =
                baseline.filter(before -> !obstacle.sameAs(before.obstacle())).isPresent();
        return Optional.of(
                obstacle.ownDoing() && isNew
                        ? say(FAILED, "This task's change keeps the checks from running: " + obstacle.line())
                        : say(COULD_NOT_RUN, "The checks could not run: " + obstacle.line()));
    }

    private Optional<Judgement> failingAsMeant() {
        if (run.failed().isEmpty()) {
            return Optional.of(say(
                    UNCLEAR,
                    "The checks fail (" + run.summary() + ") without saying whether this task's test is the cause."));
        }
        List<Failure> own = run.failed().stream()
                .filter(failure -> failure.owner() == Owner.TASK)
                .toList();
        if (own.isEmpty() || !freshElsewhere().isEmpty()) {
            return Optional.empty();
        }
        List<String> concerns = new ArrayList<>(fallingCount());
        if (!run.gap().isEmpty()) {
            concerns.add("Other tests may not have run: " + run.gap() + ".");
        }
        return Optional.of(new Judgement(
                PASSED, "This task's own tests fail, as it intends: " + Names.few(names(own)), List.copyOf(concerns)));
    }

    private List<Failure> freshElsewhere() {
        return fresh().stream().filter(failure -> failure.owner() != Owner.TASK).toList();
    }

    private Judgement green(boolean meantToFail) {
        // A failed test that no summary counts is only something that a test printed. No summary counts the rest.
        if (fresh().stream().anyMatch(failure -> !failure.test() || run.counts().failed() > 0)) {
            return say(UNCLEAR, "The command exits 0, yet it reports new failures: " + Names.few(names(fresh())));
        }
        if (newlyCutShort()) {
            return say(UNCLEAR, "The command exits 0, yet " + run.gap() + ".");
        }
        // Gradle runs nothing when no input of the tests has changed.
        if (run.counts().ran() == 0 && baselineCountedPasses() && !run.command().contains("gradle")) {
            return say(UNCLEAR, "Nothing fails, but no test was seen to run.");
        }
        List<String> concerns = new ArrayList<>(fallingCount());
        if (!sawNewTests()) {
            concerns.add((run.counts().ran() == 0
                            ? "Atlas cannot read this runner's output, so it cannot tell whether the new tests ran: "
                            : "New tests not seen to run: ")
                    + run.newTests().unseen());
        }
        if (meantToFail) {
            concerns.add("This task was to add a failing test, but nothing fails.");
        }
        return new Judgement(PASSED, run.summary(), List.copyOf(concerns));
    }

    private Judgement withNewFailures(List<Failure> fresh) {
        // A baseline that stopped early still vouches for what comes before the failures that stopped it.
        boolean comparable = baseline.filter(before -> before.green()
                        || before.gap().isEmpty()
                        || (!before.failed().isEmpty() && run.failures().containsAll(before.failures())))
                .isPresent();
        boolean evident = fresh.stream()
                .anyMatch(failure -> failure.owner() == Owner.TASK
                        || (failure.owner() == Owner.TOUCHED && failure.brokenFile())
                        || (failure.brokenFile() && ranBefore() > 0));
        String names = Names.few(names(fresh));
        return comparable || evident
                ? say(FAILED, Text.count(fresh.size(), "new failure") + ": " + names)
                : say(UNCLEAR, "No whole run from before this task shows whether these failures are new: " + names);
    }

    private Judgement withoutNewFailures() {
        if (run.failed().isEmpty()) {
            boolean worse = baseline.filter(before -> before.green()
                            || (!before.failed().isEmpty()
                                    && (run.counts().failed() == 0
                                            || run.counts().failed()
                                                    > before.counts().failed())))
                    .isPresent();
            return worse
                    ? say(
                            FAILED,
                            "The checks fail (" + run.summary() + ") in a way that they did not before this task.")
                    : say(
                            UNCLEAR,
                            "The checks fail (" + run.summary() + ") without naming a test, and "
                                    + (baseline.isPresent()
                                            ? "they failed before this task too."
                                            : "there is no earlier run."));
        }
        if (newlyCutShort()) {
            return say(FAILED, "The checks ran to their end before this task, but now " + run.gap() + ".");
        }
        if (!run.gap().isEmpty()) {
            return say(UNCLEAR, "No failure is new, but the run may hide one: " + run.gap() + ".");
        }
        if (!sawNewTests()) {
            return say(
                    UNCLEAR,
                    "No failure is new, but this task's tests were not seen to run: "
                            + run.newTests().unseen());
        }
        List<String> old = names(run.failed()).stream()
                .filter(name -> !flaky.contains(name))
                .toList();
        if (old.isEmpty()) {
            return say(PASSED, "Every test passed in one of two runs.");
        }
        String fail = old.size() == 1 ? "1 test fails as it did" : old.size() + " tests fail as they did";
        return say(PASSED, fail + " before this task: " + Names.few(old));
    }

    private boolean newlyCutShort() {
        return !run.gap().isEmpty()
                && baseline.filter(before -> before.gap().isEmpty()).isPresent();
    }

    private long ranBefore() {
        return baseline.map(before -> before.counts().ran()).orElse(0L);
    }

    /** Some runners count only failures, and then a lower count is good news. */
    private boolean baselineCountedPasses() {
        return baseline.filter(before -> before.counts().passed() > 0).isPresent();
    }

    private boolean sawNewTests() {
        long ran = run.counts().ran();
        return run.newTests().unseen().isEmpty()
                || (ran > 0 && ran - ranBefore() >= run.newTests().growth());
    }

    private List<String> fallingCount() {
        return run.gap().isEmpty() && baselineCountedPasses() && run.counts().ran() < ranBefore()
                ? List.of("The number of tests that ran fell from " + ranBefore() + " to "
                        + run.counts().ran() + ".")
                : List.of();
    }

    private Judgement say(Kind kind, String reason) {
        return new Judgement(kind, reason, fallingCount());
    }
}
