package atlas.checks;

import atlas.checks.results.Counts;
import atlas.checks.results.Output;
import atlas.checks.results.Results;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One run of the check command, small enough to store after every task.
 *
 * @param green it exited 0 and the command hides no failure, or the runner said that there are no tests yet
 * @param failed the failures that have a name, the task's own first
 * @param gap why the failures may not be all there are; empty when the run reached its end and named each
 * @param sandboxSigns the output of a red run reads as if something was hidden or read-only
 * @param excerpt what a reader needs of a red run, or the end of a green one
 */
public record CheckRun(
        String command,
        int exitCode,
        boolean timedOut,
        boolean green,
        long millis,
        Counts counts,
        List<Failure> failed,
        String gap,
        NewTests newTests,
        @Nullable Obstacle obstacle,
        boolean sandboxSigns,
        String excerpt) {
    /**
     * The tests that the task adds.
     *
     * @param growth how many more tests the run should count than its baseline
     * @param unseen a few of those that the run did not name; empty when it named all
     */
    public record NewTests(int growth, String unseen) {}

    /** Reads a finished run. {@code output} has no terminal escapes; reports are looked for under {@code folder}. */
    public static CheckRun read(
            String command,
            int exitCode,
            boolean timedOut,
            String output,
            Instant started,
            Duration took,
            Path folder,
            TestChanges changes) {
        Output lines = Output.of(output, folder);
        Results results = Results.of(command, lines, folder, started, started.plus(took));
        return new Reading(command, exitCode, timedOut, lines, results, changes).run(took);
    }

    /** This run, standing for work that adds no test to the code that it ran on. */
    public CheckRun again() {
        return new CheckRun(
                command,
                exitCode,
                timedOut,
                green,
                millis,
                counts,
                failed,
                gap,
                new NewTests(0, ""),
                obstacle,
                sandboxSigns,
                excerpt);
    }

    public Duration took() {
        return Duration.ofMillis(millis);
    }

    /** Ended by SIGHUP, SIGINT, SIGKILL or SIGTERM, which come from outside, unlike a crash. */
    boolean killed() {
        return Set.of(129, 130, 137, 143).contains(exitCode);
    }

    /** The names of the failures. */
    public Set<String> failures() {
        return failed.stream().map(Failure::name).collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** One line, such as "2 failed, 30 passed" or "exit 1". */
    public String summary() {
        if (timedOut) {
            return "timed out after " + took().toSeconds() + " s";
        }
        String counted = counts.inWords();
        if (counted.isEmpty()) {
            return green && exitCode != 0 ? "no tests yet" : "exit " + exitCode;
        }
        return green || counts.failed() > 0 ? counted : "exit " + exitCode + ", " + counted;
    }
}
