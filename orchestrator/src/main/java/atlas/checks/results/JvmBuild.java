package atlas.checks.results;

import atlas.platform.Text;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** How far Maven or Gradle got. Their tests are named by their reports. */
final class JvmBuild {
    private static final Pattern TOTAL = Pattern.compile("(?:\\[\\w++] )?Tests run: (\\d{1,9}), Failures: (\\d{1,9}),"
            + " Errors: (\\d{1,9}), Skipped: (\\d{1,9})(?:, Flakes: \\d++)?");
    private static final Pattern SKIPPED = Pattern.compile("\\[INFO] (.+?) \\.*+ ?SKIPPED");
    private static final Pattern GOAL =
            Pattern.compile("\\[ERROR] Failed to execute goal (?:[^: ]++:([^: ]++):.*? )?on project ([^:]++): (.*)");
    private static final Pattern CRASH =
            Pattern.compile("forked VM terminated|There was (?:a timeout|an error) in the fork");
    private static final Pattern TASK = Pattern.compile("Execution failed for task '([^']++)'.*");
    private static final Pattern TASK_END = Pattern.compile("\\* Try:");
    /** Surefire leaves out "There are test failures" when the tests threw rather than failed an assertion. */
    private static final Pattern TESTS_FAILED =
            Pattern.compile("for the individual test results|There were failing tests");

    private static final Pattern NOT_COMPILED = Pattern.compile("Compilation (?:fail|error)");
    private static final Pattern GOAL_END = Pattern.compile("\\[ERROR] (?:-> \\[Help|Failed to|To see)");
    private static final Pattern GRADLE_TOTAL = Pattern.compile("\\d++ tests? completed, \\d++ failed.*");
    private static final Pattern REACTOR_SUMMARY = Pattern.compile("^\\[INFO] Reactor Summary");
    private static final Pattern RESUME = Pattern.compile("you can resume the build with");
    private static final Pattern PAST_UNIT_TESTS = Pattern.compile(" (?:verify|install)\\b");
    private static final Pattern UNIT_TESTS_FAILED = Pattern.compile("Failed to execute goal \\S*surefire");
    private static final String GO_ON = " (-Dmaven.test.failure.ignore goes on)";

    private JvmBuild() {}

    /** Holds the console's totals against the reports, so that a report which is not found hides no failure. */
    static void count(Output output, boolean reported, long reportedFailures, Results results) {
        List<Counts> totals = new ArrayList<>();
        output.each(
                TOTAL,
                (line, at) -> totals.add(Counts.outOf(
                        Long.parseLong(line.group(1)),
                        Long.parseLong(line.group(2)) + Long.parseLong(line.group(3)),
                        Long.parseLong(line.group(4)))));
        output.each(GRADLE_TOTAL, (line, at) -> totals.add(Counts.in(line.group())));
        long failed = totals.stream().mapToLong(Counts::failed).sum();
        if (reported) {
            results.count(Counts.of("failed", Math.max(0, failed - reportedFailures)));
        } else {
            totals.forEach(results::summary);
        }
    }

    static void read(String command, Output output, Path folder, Results results) {
        output.first(CRASH).ifPresent(line -> results.crashed("the tests' JVM crashed"));
        output.each(SKIPPED, (line, at) -> results.stopped("Maven skipped the module " + line.group(1) + GO_ON));
        output.each(GOAL, (line, at) -> {
            String plugin = line.group(1) == null ? "dependencies" : line.group(1);
            int end = at + 1 + output.after(at, GOAL_END).size();
            step(plugin + " in " + line.group(2), output.lines().subList(at, end), results);
        });
        if (output.count(GOAL) > 0) {
            unannouncedSkips(command, output, folder.resolve("pom.xml"), results);
        }
        output.each(TASK, (line, at) -> {
            if (!command.contains("--continue")) {
                results.stopped("Gradle stopped at the first task that failed (--continue goes on)");
            }
            step("task " + line.group(1), output.after(at, TASK_END), results);
        });
    }

    private static void unannouncedSkips(String command, Output output, Path pomFile, Results results) {
        String pom = Text.readIfAny(pomFile);
        boolean reactor = pom.contains("<module>") || output.first(RESUME).isPresent();
        if (reactor && output.first(REACTOR_SUMMARY).isEmpty()) {
            results.stopped("Maven does not say whether it skipped a module" + GO_ON);
        }
        if (pom.contains("maven-failsafe-plugin")
                && PAST_UNIT_TESTS.matcher(command).find()
                && output.first(UNIT_TESTS_FAILED).isPresent()) {
            results.stopped("Maven stopped before the integration tests" + GO_ON);
        }
    }

    private static void step(String name, List<String> detail, Results results) {
        if (Output.first(detail, TESTS_FAILED).isPresent()) {
            return;
        }
        results.stopped(name + " failed");
        if (Output.first(detail, NOT_COMPILED).isEmpty() && !name.contains("surefire")) {
            results.add(TestCase.step(name, detail));
        }
    }
}
