package atlas.checks;

import atlas.checks.results.Counts;
import atlas.checks.results.Output;
import atlas.checks.results.Results;
import atlas.checks.results.TestCase;
import atlas.checks.results.TestCase.Outcome;
import atlas.platform.Text;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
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
    /** Bounds the journal. A run with more is never compared name by name. */
    private static final int MOST_FAILURES = 500;

    private static final int NAME_WIDTH = 200;
    private static final Pattern HIDES_EXIT_CODE = Pattern.compile("failure\\.ignore|[|;][^&]*+$");
    private static final Pattern NO_PYTHON_TESTS =
            Pattern.compile("no tests ran|NO TESTS RAN|deselected in|skipped in");
    private static final Pattern NO_TESTS =
            Pattern.compile("^No test(?:s| files) found, exiting with code 1|^no packages to test");
    private static final Pattern SANDBOX =
            Pattern.compile("(?i)read-only file system|\\b(?:EROFS|EACCES|EPERM|EBUSY)\\b|resource busy"
                    + "|permission denied|operation not permitted|AccessDeniedException|^bwrap: |^sandbox-exec: "
                    + "|Docker (?:daemon|environment)|\\.sock\\b|\\.s\\.PGSQL|cannot open display"
                    + "|(?:ENOENT|no such file|not ?found).*[/'\" ]\\.(?:env|ssh|aws|netrc|kube|gnupg)\\b"
                    + "|\\.(?:env|ssh|aws|netrc|kube|gnupg)\\b.*(?:no such file|not found)");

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
        boolean hidden = HIDES_EXIT_CODE.matcher(command).find();
        boolean succeeded = exitCode == 0 && !(hidden && results.counts().failed() > 0);
        Ownership ownership = new Ownership(changes);
        List<TestCase> failures = results.cases().stream()
                .filter(test -> test.outcome() != Outcome.PASSED)
                // After a true exit 0, a line that looks like a compiler's is only something that a test printed.
                .filter(test -> exitCode != 0 || hidden || test.outcome() != Outcome.NOT_COMPILED)
                .map(test -> Map.entry(ownership.of(test), test))
                .sorted(Map.Entry.comparingByKey())
                .map(Map.Entry::getValue)
                .toList();
        boolean green = !timedOut && (succeeded || (failures.isEmpty() && hasNoTests(exitCode, lines)));
        String gap = green ? results.crash() : gap(exitCode, timedOut, results, failures, changes);
        List<String> unseen = ownership.unseen(results.cases()).stream()
                .map(TestChanges.Test::name)
                .toList();
        boolean explained = gap.isEmpty()
                && failures.stream().noneMatch(test -> test.detail().isEmpty());
        return new CheckRun(
                command,
                exitCode,
                timedOut,
                green,
                took.toMillis(),
                results.counts(),
                stored(failures, ownership),
                gap,
                new NewTests(ownership.growth(results.cases()), Names.few(unseen)),
                green ? null : Obstacle.in(lines, exitCode, changes).orElse(null),
                !green && lines.first(SANDBOX).isPresent(),
                green ? Excerpt.ofGreen(lines) : Excerpt.of(failures, explained, lines));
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

    private static boolean hasNoTests(int exitCode, Output output) {
        Output end = new Output(output.tail(10));
        boolean python = exitCode == 5 || String.join("", output.tail(1)).endsWith("] Error 5");
        return end.first(python ? NO_PYTHON_TESTS : NO_TESTS).isPresent();
    }

    private static String gap(
            int exitCode, boolean timedOut, Results results, List<TestCase> failures, TestChanges changes) {
        if (timedOut || (exitCode > 128 && exitCode < 160)) {
            return "it was killed";
        }
        for (TestCase failure : failures) {
            if (failure.outcome() == Outcome.NOT_COMPILED && !isElsewhereInGo(failure.place(), changes)) {
                return failure.place() + " does not compile";
            }
        }
        if (!results.stop().isEmpty()) {
            return results.stop();
        }
        if (results.counts().failed() > failures.size()) {
            return "it counts failures that neither its output nor a fresh report names";
        }
        if (failures.size() > MOST_FAILURES) {
            return "it has more than " + MOST_FAILURES + " failures";
        }
        return failures.isEmpty() || results.summaries() == 0 ? "no test report explains its exit code" : "";
    }

    /** Go builds each package's tests apart, so a broken test file hides only its own folder. */
    private static boolean isElsewhereInGo(String file, TestChanges changes) {
        return file.endsWith("_test.go")
                && changes.files().stream()
                        .filter(path -> path.endsWith(".go"))
                        .noneMatch(path -> folderOf(path).endsWith(folderOf(file)));
    }

    private static String folderOf(String path) {
        return "/" + path.substring(0, path.lastIndexOf('/') + 1);
    }

    private static List<Failure> stored(List<TestCase> failures, Ownership ownership) {
        Map<String, Integer> times = new HashMap<>();
        List<Failure> stored = new ArrayList<>();
        for (TestCase test : failures.subList(0, Math.min(failures.size(), MOST_FAILURES))) {
            String name = test.name().length() > NAME_WIDTH
                    ? Text.line(test.name(), NAME_WIDTH) + Text.digest(test.name())
                    : test.name();
            // Two tests may share a name, and an old failure must not cover for a new one.
            int time = times.merge(name, 1, Integer::sum);
            stored.add(new Failure(
                    time == 1 ? name : name + " (" + time + ")", test.place(), test.outcome(), ownership.of(test)));
        }
        return List.copyOf(stored);
    }
}
