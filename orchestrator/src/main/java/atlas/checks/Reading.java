package atlas.checks;

import atlas.checks.results.Output;
import atlas.checks.results.Results;
import atlas.checks.results.TestCase;
import atlas.checks.results.TestCase.Outcome;
import atlas.platform.Text;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Works out from all that a run reported whether it is green, what failed, and what it may have left untold. */
record Reading(String command, int exitCode, boolean timedOut, Output output, Results results, TestChanges changes) {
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

    CheckRun run(Duration took) {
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
        boolean green = !timedOut && (succeeded || (failures.isEmpty() && hasNoTests()));
        String gap = green ? results.crash() : gap(failures);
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
                new CheckRun.NewTests(ownership.growth(results.cases()), Names.few(unseen)),
                green ? null : Obstacle.in(output, exitCode, changes).orElse(null),
                !green && output.first(SANDBOX).isPresent(),
                green ? Excerpt.ofGreen(output) : Excerpt.of(failures, explained, output));
    }

    private boolean hasNoTests() {
        Output end = new Output(output.tail(10));
        boolean python = exitCode == 5 || String.join("", output.tail(1)).endsWith("] Error 5");
        return end.first(python ? NO_PYTHON_TESTS : NO_TESTS).isPresent();
    }

    private String gap(List<TestCase> failures) {
        if (timedOut || (exitCode > 128 && exitCode < 160)) {
            return "it was killed";
        }
        for (TestCase failure : failures) {
            if (failure.outcome() == Outcome.NOT_COMPILED && !isElsewhereInGo(failure.place())) {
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
    private boolean isElsewhereInGo(String file) {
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
