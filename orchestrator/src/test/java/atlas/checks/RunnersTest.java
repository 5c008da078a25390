package atlas.checks;

import static atlas.checks.Judgement.Kind.FAILED;
import static atlas.checks.Judgement.Kind.PASSED;
import static atlas.checks.Judgement.Kind.UNCLEAR;
import static org.assertj.core.api.Assertions.assertThat;

import atlas.checks.Judgement.Kind;
import atlas.checks.results.Counts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;

class RunnersTest {
    private static final String EVERY = "atlas.checks.Recording#RUNNERS";

    @TempDir
    Path dir;

    @ParameterizedTest
    @FieldSource(EVERY)
    void aGreenRunPassesAndIsCounted(String runner) {
        Judgement judgement = judge(runner, "green", "green", false);

        assertThat(judgement.kind()).isEqualTo(PASSED);
        assertThat(judgement.reason()).matches("[23] passed");
        assertThat(judgement.concerns()).isEmpty();
    }

    @ParameterizedTest
    @FieldSource(EVERY)
    void anOldFailureIsNotHeldAgainstATaskThatAddsAPassingTest(String runner) {
        Judgement judgement = judge(runner, "old", "old-added", false);

        assertThat(judgement.kind()).isEqualTo(PASSED);
        assertThat(judgement.reason()).startsWith("1 test fails as it did").containsIgnoringCase("legacy");
        assertThat(judgement.concerns()).isEmpty();
    }

    @ParameterizedTest
    @FieldSource(EVERY)
    void anOldFailureDoesNotCoverForANewOne(String runner) {
        Judgement judgement = judge(runner, "old", "old-broken", false);

        assertThat(judgement.kind()).isEqualTo(FAILED);
        assertThat(judgement.reason()).startsWith("1 new failure").containsIgnoringCase("adds");
    }

    @ParameterizedTest
    @FieldSource(EVERY)
    void aSyntaxErrorFailsEvenATaskThatIsMeantToFail(String runner) {
        assertThat(judge(runner, "old", "old-syntax", false).kind()).isEqualTo(FAILED);
        assertThat(judge(runner, "old", "old-syntax", true).kind()).isNotEqualTo(PASSED);
    }

    @ParameterizedTest
    @FieldSource(EVERY)
    void aTestOfCodeThatIsNotYetWrittenLandsOnlyWhenItIsMeantToFail(String runner) {
        assertThat(judge(runner, "green", "missing-symbol", true).kind()).isEqualTo(PASSED);
        assertThat(judge(runner, "green", "missing-symbol", false).kind()).isEqualTo(FAILED);
    }

    @ParameterizedTest
    @CsvSource({
        "pytest, old-killed, COULD_NOT_RUN",
        "unittest, old-killed, COULD_NOT_RUN",
        "jest, old-killed, COULD_NOT_RUN",
        "node-tap, old-killed, FAILED",
        "node-spec, old-killed, FAILED",
        "vitest, old-killed, FAILED",
        "go, old-killed, FAILED",
        "go, fatal, FAILED",
        "go, import-cycle, FAILED",
        "cargo, old-killed, FAILED",
        "maven, old-killed, FAILED",
        "gradle, old-killed, FAILED",
        "pytest, old-exits, UNCLEAR",
        "unittest, old-exits, UNCLEAR",
        "jest, old-exits, UNCLEAR",
        "node-tap, old-exits, UNCLEAR",
        "node-spec, old-exits, UNCLEAR",
        "cargo, exits, UNCLEAR",
        "pytest, old-skipped, UNCLEAR",
        "go, old-unfound, UNCLEAR"
    })
    void aRunThatLeavesTestsOutNeverPassesOnAnOldFailure(String runner, String state, Kind kind) {
        assertThat(judge(runner, "old", state, false).kind()).isEqualTo(kind);
    }

    @ParameterizedTest
    @CsvSource({"pytest, verbose", "jest, verbose"})
    void verboseOutputNamesTheNewTests(String runner, String state) {
        assertThat(Recording.of(runner, state).under(dir).newTests().unseen()).isEmpty();
        assertThat(judge(runner, "old", state, false).kind()).isEqualTo(PASSED);
    }

    @ParameterizedTest
    @CsvSource({"pytest, piped", "maven, ignoring"})
    void aCommandThatHidesItsExitCodeIsJudgedByItsFailures(String runner, String state) {
        assertThat(Recording.of(runner, state).exitCode()).isZero();
        assertThat(judge(runner, "old", state, false).kind()).isEqualTo(FAILED);
    }

    @ParameterizedTest
    @FieldSource(EVERY)
    void aPipeHidesNoFileThatDoesNotCompileOrLoad(String runner) {
        Recording broken = Recording.of(runner, "missing-symbol");
        String others = "\n9 passed in 0.01s\n";
        CheckRun piped = new Recording(
                        broken.command() + " | tee log", 0, broken.output() + others, broken.diff(), broken.reports())
                .under(dir);

        assertThat(Judge.judge(Optional.of(Recording.of(runner, "green").under(dir)), piped, false)
                        .kind())
                .isIn(FAILED, UNCLEAR);
    }

    @Test
    void aBrokenFileDoesNotCoverForItsNamesakeInAnotherPackage() {
        String broken = "# calc/a\na/main_test.go:3:1: undefined: Add\nFAIL\tcalc/a [build failed]\n";
        String failing = "--- FAIL: TestAdds (0.00s)\n    main_test.go:9: got 3\nFAIL\nFAIL\tcalc/%s\t0.01s\n";
        Optional<CheckRun> before = Optional.of(
                Recording.printed(1, broken + "ok  \tcalc/b\t0.01s\n").under(dir));
        CheckRun elsewhere =
                Recording.printed(1, broken + failing.formatted("b")).under(dir);
        CheckRun mended = Recording.printed(1, failing.formatted("a")).under(dir);

        assertThat(Judge.judge(before, elsewhere, false).reason()).isEqualTo("1 new failure: calc/b.TestAdds");
        assertThat(Judge.judge(before, mended, false).kind()).isEqualTo(PASSED);
    }

    @Test
    void anOldFailureDoesNotCoverForAFallInCoverage() {
        Recording old = Recording.of("pytest", "old");
        CheckRun run = old.withOutput(
                        "FAIL Required test coverage of 90% not reached. Total coverage: 71.43%\n" + old.output())
                .under(dir);

        assertThat(Judge.judge(Optional.of(old.under(dir)), run, false).reason())
                .isEqualTo("1 new failure: the required coverage");
    }

    @ParameterizedTest
    @CsvSource({"reactor, Maven skipped the module app", "quiet, whether it skipped a module"})
    void anOldFailureThatStopsAReactorIsAskedAbout(String state, String why) {
        Judgement judgement = judge("maven", state, state, false);

        assertThat(judgement.kind()).isEqualTo(UNCLEAR);
        assertThat(judgement.reason()).contains(why, "-Dmaven.test.failure.ignore");
    }

    @Test
    void anOldMavenTestThatThrowsIsAnOldFailureToo() {
        assertThat(judge("maven", "throws", "throws", false).kind()).isEqualTo(PASSED);
    }

    @Test
    void aFailingUnitTestHidesTheIntegrationTests() throws IOException {
        Files.writeString(dir.resolve("pom.xml"), "<artifactId>maven-failsafe-plugin</artifactId>");

        CheckRun run = Recording.of("maven", "old").withCommand("mvn verify").in(dir);

        assertThat(run.gap()).contains("before the integration tests");
    }

    @ParameterizedTest
    @CsvSource({"maven", "gradle"})
    void aReportThatIsNotFoundHidesNoFailure(String runner) {
        Recording broken = Recording.of(runner, "old-broken");
        Map<String, String> reports = new HashMap<>(broken.reports());
        reports.keySet().removeIf(file -> file.startsWith("app/"));

        CheckRun run = broken.withReports(reports).under(dir);

        assertThat(run.gap()).contains("counts failures");
    }

    @Test
    void aModuleUnderSrcHasItsReportsRead() {
        Map<String, String> moved = new HashMap<>();
        Recording old = Recording.of("maven", "old");
        old.reports().forEach((file, xml) -> moved.put("src/" + file, xml));

        assertThat(old.withReports(moved).under(dir).failures()).containsExactly("calc.LegacyTest.legacy");
    }

    @Test
    void aReportFromAnEarlierRunIsIgnored() throws IOException {
        Path report = dir.resolve("junit.xml");
        Files.writeString(report, "\uFEFF<testsuite><testcase name='adds'><failure/></testcase></testsuite>");
        assertThat(Recording.printed(1, "").in(dir).failures()).containsExactly("adds");

        Files.setLastModifiedTime(report, FileTime.from(Instant.now().minusSeconds(60)));

        assertThat(Recording.printed(1, "").in(dir).counts()).isEqualTo(Counts.NONE);
    }

    @Test
    void aReportThatIsCutOffLeavesAGap() {
        String xml = "<testsuite><testcase name='adds'><failure/></testcase><testcase na";

        assertThat(Recording.printed(1, "")
                        .withReports(Map.of("junit.xml", xml))
                        .under(dir)
                        .gap())
                .contains("cut off");
    }

    @ParameterizedTest
    @CsvSource({
        "cargo, cargo test --no-fail-fast && npm test",
        "pytest, pytest && ruff check",
        "pytest, pytest; ruff check",
        "pytest, 'pytest\nruff check'",
        "go, go test -failfast ./..."
    })
    void whatComesAfterAnOldFailureInTheCommandIsNotTakenOnTrust(String runner, String command) {
        CheckRun run = Recording.of(runner, "old").withCommand(command).under(dir);

        assertThat(Judge.judge(Optional.of(run), run, false).kind()).isEqualTo(UNCLEAR);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Makefile:2: test", "test"})
    void makeThatStopsInTheMiddleOfARecipeLeavesAGap(String place) throws IOException {
        Recording old = Recording.of("pytest", "old");
        Recording make = old.withCommand("make -k test").withOutput(old.output() + "make: *** [" + place + "] Error 1");

        Files.writeString(dir.resolve("Makefile"), "test:\r\n\tpytest \\\r\n\t  -q\r\n\r\nlint:\r\n\tmypy .\r\n");
        assertThat(make.in(dir).gap()).isEmpty();
        Files.writeString(dir.resolve("Makefile"), "test:\n\tpytest\n\n# Types\n\tmypy .\n");
        assertThat(make.in(dir).gap()).isEqualTo("make stopped in the middle of test");
        Files.writeString(dir.resolve("Makefile"), "test:\n\tpytest && mypy .\n");
        assertThat(make.in(dir).gap()).isEqualTo("nothing shows how \"mypy .\" went");
    }

    @Test
    void aFailingTestScriptHidesTheScriptAfterIt() throws IOException {
        Files.writeString(dir.resolve("package.json"), "{\"scripts\": {\"test\": \"jest\", \"posttest\": \"eslint\"}}");

        assertThat(Recording.of("jest", "old").in(dir).gap()).isEqualTo("npm left out the posttest script");
    }

    @Test
    void namesAreTheSameThroughALinkToTheProject() throws IOException {
        Path link = Files.createSymbolicLink(dir.resolve("link"), Files.createDirectory(dir.resolve("real")));

        assertThat(Recording.of("node-tap", "old").in(link).failures())
                .containsExactly("test/a.test.js > calc > keeps legacy");
    }

    @ParameterizedTest
    @FieldSource(EVERY)
    void windowsLineEndsChangeNothing(String runner) {
        Recording run = Recording.of(runner, "old-added");
        Recording windows = run.withOutput(run.output().replace("\n", "\r\n"))
                .withDiff(run.diff().replace("\n", "\r\n"));

        assertThat(windows.under(dir)).isEqualTo(run.under(dir));
    }

    private Judgement judge(String runner, String before, String after, boolean meantToFail) {
        return Judge.judge(
                Optional.of(Recording.of(runner, before).under(dir)),
                Recording.of(runner, after).under(dir),
                meantToFail);
    }
}
