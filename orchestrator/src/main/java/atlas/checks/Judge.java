package atlas.checks;

import atlas.checks.Judgement.Kind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Judges a run against its baseline: the same command on the code just before the task. */
public final class Judge {
    private static final Duration WITHOUT_BASELINE = Duration.ofMinutes(30);

    /** Leaves room for a cold cache, new dependencies and a busy machine after a quick baseline. */
    private static final Duration SHORTEST = Duration.ofMinutes(5);

    private static final int TIMES_BASELINE = 4;

    private Judge() {}

    /** {@code meantToFail} is for a task whose job is a failing test. */
    public static Judgement judge(Optional<CheckRun> baseline, CheckRun run, boolean meantToFail) {
        return new Comparison(baseline, run).judge(meantToFail);
    }

    /** Whether the only new failures are in tests that the task did not add or touch, so one more run is worthwhile. */
    public static boolean suspectsFlake(Optional<CheckRun> baseline, CheckRun run) {
        List<Failure> fresh = new Comparison(baseline, run).fresh();
        return judge(baseline, run, false).kind() == Kind.FAILED
                && !run.timedOut()
                && !fresh.isEmpty()
                && fresh.stream().allMatch(failure -> failure.test() && failure.owner() == Failure.Owner.OTHER);
    }

    /** Judges two runs of the same code. A test that passed in either is flaky: reported, and not held against it. */
    public static Judgement afterRerun(Optional<CheckRun> baseline, CheckRun first, CheckRun second) {
        Comparison again = new Comparison(baseline, second);
        List<String> firstFailures = Comparison.names(new Comparison(baseline, first).fresh());
        List<String> flaky = new ArrayList<>();
        if (second.gap().isEmpty()) {
            Set<String> failing = second.failures();
            firstFailures.stream().filter(name -> !failing.contains(name)).forEach(flaky::add);
        }
        if (first.gap().isEmpty()) {
            Set<String> failing = first.failures();
            Comparison.names(again.fresh().stream().filter(Failure::test).toList()).stream()
                    .filter(name -> !failing.contains(name))
                    .forEach(flaky::add);
        }
        Judgement judgement = again.excusing(Set.copyOf(flaky)).judge(false);
        if (flaky.isEmpty()) {
            return judgement;
        }
        List<String> concerns = new ArrayList<>(judgement.concerns());
        concerns.add("Flaky, failing in only one of two runs of the same code: " + Names.few(flaky));
        return new Judgement(judgement.kind(), judgement.reason(), List.copyOf(concerns));
    }

    /** How long the next run may take. A baseline that stopped early says nothing about a whole run. */
    public static Duration deadline(Optional<CheckRun> baseline) {
        Duration least = baseline.filter(run -> run.gap().isEmpty()).isPresent() ? SHORTEST : WITHOUT_BASELINE;
        Duration scaled = baseline.filter(run -> !run.timedOut())
                .map(run -> run.took().multipliedBy(TIMES_BASELINE))
                .orElse(Duration.ZERO);
        return scaled.compareTo(least) > 0 ? scaled : least;
    }
}
