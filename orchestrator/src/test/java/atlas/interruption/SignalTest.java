package atlas.interruption;

import static atlas.agents.Agent.*;
import static atlas.testing.Project.*;
import static atlas.testing.Script.*;
import static org.assertj.core.api.Assertions.assertThat;

import atlas.agents.testing.Reply;
import atlas.platform.Disk;
import atlas.testing.Journey;
import atlas.testing.OwnJvm;
import java.nio.file.Files;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Real signals to a real process. Each {@code end()} also waits until every child has gone. */
@EnabledOnOs(OS.LINUX)
@Order(2)
class SignalTest extends Journey {
    private static final int KILLED = 128 + 9;

    /** Stands still for as long as the file {@code out/hold} is there, and says so. */
    private static final String HOLD = "if [ -e out/hold ]; then touch out/held; sleep 1000; fi";

    @Test
    void ctrlCInARequestACheckAndAHookLosesNothingAndASecondRunIsRefused() {
        planned();
        model.next(ATLAS, request -> Reply.calls(done()).ending(Reply.End.STALLED));
        try (var atlas = start()) {
            Running.await(() -> !model.asked().isEmpty());
            project.atlas("resume").exits(1).says("already running", "`atlas run` (process " + atlas.pid() + ")");
            atlas.pressCtrlC();
            atlas.end().exits(130).says("Interrupted", "atlas resume");
        }

        try (var atlas = startAndHold()) {
            atlas.pressCtrlC();
            atlas.end().exits(130).says("Interrupted");
        }
        project.atlas("resume").waitsAt("Commit 1.1");

        Hooks.add(project, "pre-commit", HOLD);
        try (var atlas = startAndHold()) {
            atlas.pressCtrlC();
            assertThat(atlas.end().exits(130).output()).doesNotContain("refused", "failed");
        }

        finishesWithOneCommitForTheTask();
        assertThat(model.asked()).containsExactly(ATLAS, ATLAS, SISYPHUS, CERBERUS, CERBERUS);
    }

    @Test
    void aClosedTerminalEndsACommandAndAKillInsideGitLeavesNoLockToClear() {
        planned();
        model.next(SISYPHUS, run("echo ran >> ran.txt; touch out/held; sleep 1000"), done());
        try (var atlas = start()) {
            awaitHeld();
            atlas.closeTerminal();
            atlas.end();
        }

        project.atlas("resume").waitsAt("Commit 1.1");
        assertThat(model.last(SISYPHUS).results()).first().asString().startsWith("Interrupted");

        Hooks.add(project, "reference-transaction", HOLD);
        try (var atlas = startAndHold()) {
            atlas.kill(true);
            atlas.end().exits(KILLED);
        }
        assertThat(project.path(".git/refs/heads/main.lock")).exists();

        finishesWithOneCommitForTheTask();
        assertThat(project.git("show", "HEAD~:ran.txt")).isEqualTo("ran");
    }

    private void planned() {
        project.write(".gitignore", "out\n")
                .started()
                .write(".atlas/config.yaml", "check: '" + HOLD + "'\n")
                .planned("1.1 Greet in `src/greet.txt`");
        Disk.io(() -> Files.createDirectories(project.path("out")));
    }

    private Running start() {
        return new Running(project, OwnJvm.ATLAS, Story.run(CHANGE, "--yes"));
    }

    private Running startAndHold() {
        project.write("out/hold", "");
        Running atlas = start();
        awaitHeld();
        return atlas;
    }

    private void awaitHeld() {
        Running.await(() -> Files.exists(project.path("out/held")));
        Disk.delete(project.path("out/held"));
        Disk.delete(project.path("out/hold"));
    }

    private void finishesWithOneCommitForTheTask() {
        project.atlas("resume", "--yes").finishes();
        assertThat(project.subjects()).hasSize(4);
        assertThat(project.filesIn("HEAD~")).contains(TASKS, "src/greet.txt");
        assertThat(project.status()).isEmpty();
    }
}
