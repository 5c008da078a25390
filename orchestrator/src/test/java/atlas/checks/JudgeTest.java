package atlas.checks;

import static atlas.checks.Judgement.Kind.COULD_NOT_RUN;
import static atlas.checks.Judgement.Kind.FAILED;
import static atlas.checks.Judgement.Kind.PASSED;
import static atlas.checks.Judgement.Kind.UNCLEAR;
import static atlas.checks.Recording.printed;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JudgeTest {
    @TempDir
    Path dir;

    @ParameterizedTest
    @CsvSource({
        "127, sh: 1: jest: not found",
        "127, sh: 1: ./mvnw: not found",
        "1, python3: No module named pytest",
        "1, npm error code ENOTFOUND",
        "143, ''"
    })
    void troubleWithTheMachineIsNoFailure(int exitCode, String output) {
        assertThat(judge(failing(), printed(exitCode, output).under(dir))).isEqualTo(COULD_NOT_RUN);
    }

    @Test
    void aMissingProgramIsTheTasksFaultOnlyWhenItBroughtItIn() {
        CheckRun run = printed(127, "sh: 1: jest: not found")
                .withDiff("diff --git a/package.json b/package.json\n@@ -1 +1 @@\n+\"test\": \"jest\"\n")
                .under(dir);

        assertThat(judge(failing(), run)).isEqualTo(FAILED);
        assertThat(judge(run, run)).isEqualTo(COULD_NOT_RUN);
        assertThat(Judge.judge(Optional.empty(), run, false).kind()).isEqualTo(COULD_NOT_RUN);
    }

    @Test
    void aNetworkWarningDoesNotExcuseACompileError() {
        Recording broken = Recording.of("cargo", "old-syntax");
        CheckRun run = broken.withOutput("warning: spurious network error\n" + broken.output())
                .under(dir);

        assertThat(judge(Recording.of("cargo", "old").under(dir), run)).isEqualTo(FAILED);
    }

    @Test
    void anUnknownRunnerIsJudgedByItsExitCode() {
        CheckRun green = printed(0, "fine").under(dir);
        CheckRun red = printed(1, "wrong").under(dir);

        assertThat(judge(red, green)).isEqualTo(PASSED);
        assertThat(judge(green, red)).isEqualTo(FAILED);
        assertThat(judge(red, red)).isEqualTo(UNCLEAR);
        assertThat(Judge.judge(Optional.of(green), red, true).kind()).isEqualTo(UNCLEAR);
    }

    @Test
    void withoutABaselineOnlyTheTasksOwnTestsCanFailIt() {
        assertThat(Judge.judge(Optional.empty(), failing("a"), false).kind()).isEqualTo(UNCLEAR);
        assertThat(Judge.judge(Optional.empty(), pytest("old-red-test"), false).kind())
                .isEqualTo(FAILED);
    }

    @Test
    void aProjectWithNoTestsYetPassesButOneThatLostThemAllDoesNot() {
        CheckRun none = printed(5, "no tests ran in 0.01s").under(dir);

        assertThat(Judge.judge(Optional.of(none), none, false).reason()).isEqualTo("no tests yet");
        assertThat(judge(failing(), none)).isEqualTo(UNCLEAR);
    }

    @Test
    void gradleMayFindEverythingUpToDate() {
        CheckRun run = printed(0, "BUILD SUCCESSFUL in 1s")
                .withCommand("./gradlew test")
                .under(dir);

        assertThat(judge(Recording.of("gradle", "green").under(dir), run)).isEqualTo(PASSED);
    }

    @Test
    void aFallingCountIsShown() {
        CheckRun fewer = printed(0, "3 passed in 0.01s").under(dir);

        assertThat(Judge.judge(Optional.of(failing()), fewer, false).concerns())
                .containsExactly("The number of tests that ran fell from 5 to 3.");
    }

    @Test
    void anOldFailureDoesNotCoverForOneOfALikeName() {
        String prefix = "x".repeat(250);

        assertThat(judge(failing("a"), failing("a", "a"))).isEqualTo(FAILED);
        assertThat(judge(failing(prefix + "a"), failing(prefix + "b"))).isEqualTo(FAILED);
    }

    @Test
    void aTaskThatIsMeantToFailLandsWithItsOwnFailureAndNoOther() {
        Optional<CheckRun> old = Optional.of(pytest("old"));

        assertThat(Judge.judge(old, pytest("old-red-test"), true).reason())
                .isEqualTo("This task's own tests fail, as it intends: tests/test_new.py::test_zero");
        assertThat(Judge.judge(Optional.of(pytest("green")), pytest("old-red-test"), true)
                        .kind())
                .isEqualTo(FAILED);
        assertThat(Judge.judge(old, pytest("green"), true).concerns())
                .containsExactly("This task was to add a failing test, but nothing fails.");
    }

    @Test
    void onlyAFailureInATestThatTheTaskLeftAloneIsRunAgain() {
        assertThat(Judge.suspectsFlake(Optional.of(failing()), failing("a"))).isTrue();
        assertThat(Judge.suspectsFlake(Optional.of(pytest("old")), pytest("old-red-test")))
                .isFalse();
        assertThat(Judge.suspectsFlake(Optional.of(pytest("old")), pytest("old-syntax")))
                .isFalse();
    }

    @Test
    void aTestThatFailsInOneRunOfTwoIsReportedAsFlaky() {
        Optional<CheckRun> baseline = Optional.of(failing());

        Judgement flaky = Judge.afterRerun(baseline, failing("a"), failing());

        assertThat(flaky.kind()).isEqualTo(PASSED);
        assertThat(flaky.concerns())
                .singleElement()
                .asString()
                .startsWith("Flaky")
                .endsWith("test_a");
        assertThat(Judge.afterRerun(baseline, failing("a"), failing("b")).kind())
                .isEqualTo(PASSED);
        assertThat(Judge.afterRerun(baseline, failing("a", "b"), failing("a")).kind())
                .isEqualTo(FAILED);
        assertThat(Judge.afterRerun(baseline, failing("a"), pytest("old-exits")).kind())
                .isEqualTo(UNCLEAR);
    }

    @Test
    void theDeadlineFollowsAWholeBaseline() {
        assertThat(Judge.deadline(Optional.empty())).hasMinutes(30);
        assertThat(Judge.deadline(Optional.of(took(0, false, 1)))).hasMinutes(5);
        assertThat(Judge.deadline(Optional.of(took(0, false, 10)))).hasMinutes(40);
        assertThat(Judge.deadline(Optional.of(took(1, false, 1)))).hasMinutes(30);
        assertThat(Judge.deadline(Optional.of(took(137, true, 30)))).hasMinutes(30);
    }

    @Test
    void aTimeoutFailsTheTaskOnlyWhenTheChecksUsedToFinish() {
        CheckRun late = took(137, true, 5);

        assertThat(judge(failing(), late)).isEqualTo(FAILED);
        assertThat(judge(late, late)).isEqualTo(COULD_NOT_RUN);
    }

    @Test
    void theSandboxIsBlamedForWhatFailsOnlyInsideIt() {
        CheckRun readOnly = printed(1, "touch: Read-only file system").under(dir);

        assertThat(readOnly.sandboxSigns()).isTrue();
        assertThat(failing("a").sandboxSigns()).isFalse();
    }

    @Test
    void theExcerptStartsWithTheTasksOwnFailureAndStaysShort() {
        CheckRun many = failing(IntStream.range(0, 600).mapToObj(n -> "é" + n).toArray(String[]::new));

        assertThat(pytest("old-red-test").excerpt())
                .startsWith("FAILED tests/test_new.py::test_zero")
                .contains("assert add(0, 0) == 1");
        assertThat(many.excerpt().getBytes(UTF_8)).hasSizeLessThanOrEqualTo(6000);
        assertThat(judge(many, many)).isEqualTo(UNCLEAR);
    }

    private static Judgement.Kind judge(CheckRun baseline, CheckRun run) {
        return Judge.judge(Optional.of(baseline), run, false).kind();
    }

    private CheckRun pytest(String state) {
        return Recording.of("pytest", state).under(dir);
    }

    /** Five tests pass beside these. */
    private CheckRun failing(String... tests) {
        StringBuilder output = new StringBuilder();
        for (String test : tests) {
            output.append("FAILED tests/test_calc.py::test_").append(test).append('\n');
        }
        return printed(Math.min(tests.length, 1), output + "" + tests.length + " failed, 5 passed in 0.01s")
                .under(dir);
    }

    private CheckRun took(int exitCode, boolean timedOut, int minutes) {
        return CheckRun.read(
                "./check", exitCode, timedOut, "", Instant.now(), Duration.ofMinutes(minutes), dir, TestChanges.NONE);
    }
}
