package atlas.journeys;

import static atlas.agents.Agent.*;
import static atlas.testing.Project.*;
import static atlas.testing.Script.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import atlas.agents.testing.Call;
import atlas.agents.testing.Reply;
import atlas.testing.Journey;
import atlas.testing.Project;
import atlas.testing.Result;
import atlas.testing.Script;
import org.junit.jupiter.api.Test;

class ChecksTest extends Journey {
    private static String test(String name, String condition) {
        return "var test = require('node:test');\ntest('%s', () => require('node:assert').ok(%s));\n"
                .formatted(name, condition);
    }

    @Test
    void anOldFailureIsNotHeldAgainstATaskButAFailingTestMustTurnGreenBeforeTheArchive() {
        project.write("test/old.test.js", test("was broken before", "false"))
                // One process, where node --test takes one more for each file.
                .write("test/index.js", "require('fs').readdirSync(__dirname).forEach(file => require('./' + file));")
                .started()
                .planned("1.1 RED: test the greeting", "1.2 Forget to write it in `src/other.txt`");
        model.next(
                SISYPHUS,
                write("test/greet.test.js", test("greets", "require('fs').existsSync('src/greet.txt')")),
                done());

        project.run(CHANGE, "--check", "node test").waitsAt("Review the plan");
        project.atlas("approve").waitsAt("Commit 1.1");
        project.atlas("resume", "--check", "node test/").waitsAt("Commit 1.1");
        project.atlas("approve").waitsAt("Commit 1.2");
        project.atlas("approve").waitsAt("The whole change fails its checks").says("greets");

        model.next(SISYPHUS, write("src/greet.txt", "hello\n"), done());
        project.atlas("resume", "--yes").finishes().says("The suite is still red", "was broken before");
        assertThat(project.status()).isEmpty();
    }

    @Test
    void aSuiteRunsAgainOnTheSameFilesOnlyIfSomethingElseMayHaveChanged() {
        project.write(".gitignore", "*.log\n").started().planned("1.1 Look", "1.2 Install", "1.3 Greet in `a.txt`");
        model.next(SISYPHUS, done()).next(SISYPHUS, Script.run("echo installed >> runs.log"), done());

        project.run(CHANGE, "--yes", "--check", "echo checked >> runs.log").finishes();

        // The baseline stands for 1.1, and the check of 1.3 for the whole change.
        assertThat(project.read("runs.log").lines()).containsExactly("checked", "installed", "checked", "checked");
    }

    @Test
    void filesThatChangeDuringTheLastCheckAreCheckedBeforeTheArchive() {
        project.started().planned("1.1 Greet in `src/greet.txt`");
        String savedMeanwhile = Project.CHECK + " && if [ -f src/greet.txt ]; then echo BROKEN > src/mine.txt; fi";

        project.run(CHANGE, "--yes", "--check", savedMeanwhile).waitsAt("The whole change fails its checks");
    }

    @Test
    void aCheckThatCannotRunIsCorrectedWithoutImplementingAgainAndAnArchiveByHandEndsTheRun() {
        project.started().planned("1.1 Greet in `src/greet.txt`");

        project.run(CHANGE, "--yes", "--check", "no-such-runner\ntrue").waitsAt("The checks could not run");
        project.write(".atlas/config.yaml", "check: echo sneaked in\n");
        String output = project.atlas("resume", "--check", "test -f src/greet.txt")
                .waitsAt("Commit 1.1")
                .output();

        assertThat(output).doesNotContain("sneaked");
        assertThat(model.asked()).containsExactly(ATLAS, SISYPHUS, CERBERUS);

        project.write("openspec/changes/archive/.keep", "")
                .git("mv", PLAN, "openspec/changes/archive/2027-01-01-" + CHANGE);
        project.atlas("resume").finishes().says("archived by hand", "stay in your working tree");

        assertThat(project.read("src/greet.txt")).isEqualTo("hello\n");
        project.run(CHANGE).finishes().says("This ticket is finished");
    }

    @Test
    void deletedTestsAreShownAndTheWholeSuiteFollowsTheQuickCheckAndRunsAgainAfterAnOutage() {
        project.write("test/a.test.js", test("stays", "true") + test("is awkward", "true"))
                .started()
                .planned("1.1 Tidy `test/a.test.js`");
        model.next(SISYPHUS, edit("test/a.test.js", test("is awkward", "true"), ""), done());
        project.run(CHANGE, "--check", "test -z \"$OUTAGE\"", "--quick-check", "true")
                .waitsAt("Review the plan");

        Result task = project.atlas("approve").waitsAt("Commit 1.1").says("Tests deleted or renamed: is awkward");
        Result change = project.with("OUTAGE", "yes").atlas("approve").waitsAt("The whole change fails its checks");

        assertThat(model.requestsOf(CERBERUS).get(0).text()).contains("Tests deleted or renamed: is awkward");
        assertThat((task.output() + change.output()).lines().filter(line -> line.startsWith("  Checks: ")))
                .containsExactly("  Checks: true", "  Checks: test -z \"$OUTAGE\"");
        project.atlas("resume", "--model", "antropic/x").exits(2);
        project.with("OUTAGE", "").atlas("resume").waitsAt("Archive");
    }

    @Test
    void aBaselineThatFailsOnlyInTheSandboxOffersToRunOutside() {
        project.started().planned("1.1 Greet in `src/greet.txt`");
        var first = project.run(CHANGE, "--check", "touch .git/seen");
        assumeTrue(!first.output().contains("without a sandbox"));

        project.atlas("resume", "--yes").waitsAt("The checks seem to fail because of the sandbox");
        assertThat(project.path(".git/seen")).doesNotExist();
        project.atlas("approve").waitsAt("Commit 1.1");
        assertThat(project.path(".git/seen")).exists();
    }

    @Test
    void withNoCheckCommandEachStopSaysSoAndAGapBecomesATaskWithinABound() {
        project.write("README.md", "# Greeter\n").commit("Start").planned("1.1 Greet in `src/greet.txt`");
        model.always(
                CERBERUS, request -> taskOf(request).isEmpty() ? Reply.calls(new Call("finish", """
                        {"outcome": "NEEDS_REVISION", "summary": "Nobody bows.", "tasks": ["Bow in `src/bow.txt`"]}""")) : usual(request));
        model.always(
                SISYPHUS,
                request -> project.path("src/bow.txt").toFile().exists() ? Reply.calls(done()) : usual(request));

        project.run(CHANGE, "--yes").waitsAt("Cerberus finds gaps").says("There is no check command", "No tests ran");

        assertThat(model.requestsOf(CERBERUS))
                .filteredOn(request -> taskOf(request).isEmpty())
                .hasSize(3);
        assertThat(project.tasks()).hasSize(3).allMatch(task -> task.startsWith("- [x]"));
        project.atlas("skip").waitsAt("Archive").says("You chose to go on");
    }
}
