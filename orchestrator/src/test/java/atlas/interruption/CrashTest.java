package atlas.interruption;

import static atlas.agents.Agent.*;
import static atlas.agents.Agent.CERBERUS;
import static atlas.agents.Agent.SISYPHUS;
import static atlas.testing.Project.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import atlas.agents.Agent;
import atlas.agents.testing.Call;
import atlas.decisions.Decisions;
import atlas.platform.Disk;
import atlas.platform.Environment;
import atlas.platform.Program;
import atlas.platform.Text;
import atlas.testing.Project;
import atlas.testing.Result;
import atlas.testing.Script;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/**
 * Crashes a command at its journal writes and side effects, and types it again until it ends as if nothing had
 * happened. {@code -Datlas.crashes=all} tries every point; otherwise {@code -Datlas.seed} picks a sample.
 */
@Execution(ExecutionMode.CONCURRENT)
class CrashTest {
    private static final boolean ALL = "all".equals(System.getProperty("atlas.crashes"));
    private static final long SEED = Long.getLong("atlas.seed", 1);
    private static final List<String> WHOLE_RUN = Story.run(Story.TICKET, "--yes");

    private record Ending(int code, String outcome, List<Agent> asked) {}

    private record Played(Ending ending, Points points, List<String> crashes) {}

    @TempDir
    Path scratch;

    @TestFactory
    Stream<DynamicTest> aWholeRunComesToTheSameCommitsOnItsOwnBranch() {
        return crashing(Story::whole, Story.run(Story.TICKET, "--yes", "--branch"), ending -> {
            assertThat(ending.outcome()).contains("*atlas/add-greeting Archive add-greeting", " main Start");
            assertThat(ending.code()).isZero();
            assertThat(ending.outcome())
                    .contains("Archive add-greeting", "+please", "+made", "MM staged.txt", "?? untracked.txt");
            assertThat(ending.asked()).contains(HERMES).hasSize(14);
        });
    }

    @TestFactory
    Stream<DynamicTest> anApprovalCommitsOneTask() {
        return crashing(
                CrashTest::atTheFirstCommit,
                List.of("approve"),
                ending -> assertThat(ending.outcome()).contains("+- [x] 1.1", "?? src/c.txt"));
    }

    @TestFactory
    Stream<DynamicTest> aSkipLeavesOneTaskOpen() {
        return crashing(
                CrashTest::atTheFirstCommit,
                List.of("skip"),
                ending -> assertThat(ending.outcome())
                        .contains("?? src/c.txt")
                        .doesNotContain("[x] 1.1", "?? src/a.txt"));
    }

    @TestFactory
    Stream<DynamicTest> anUndoTakesBackOneTask() {
        Consumer<Project> afterTwoTasks = project -> {
            twoTasks(project);
            project.run(CHANGE).waitsAt("Review the plan");
            Stream.of("Commit 1.1", "Commit 1.2", "Archive")
                    .forEach(stop -> project.atlas("approve").waitsAt(stop));
        };
        return crashing(
                afterTwoTasks,
                List.of("undo"),
                ending -> assertThat(ending.outcome()).contains("Revert 1.2").doesNotContain("Revert 1.1"));
    }

    @TestFactory
    Stream<DynamicTest> aPlanThatACommandChangedIsPutBack() {
        Consumer<Project> tampered = project -> {
            twoTasks(project.with("ATLAS_SANDBOX", "off"));
            project.run(
                            CHANGE,
                            "--yes",
                            "--check",
                            "grep -qs hello src/a.txt && rm -f %s/proposal.md src/a.txt; true".formatted(PLAN))
                    .waitsAt("The plan changed");
        };
        return crashing(
                tampered,
                List.of("decline"),
                ending -> assertThat(ending.outcome()).doesNotContain(" D " + PLAN));
    }

    @TestFactory
    Stream<DynamicTest> aQuestionSetsItsTaskAsideOnce() {
        return crashing(
                CrashTest::twoQuestions,
                Story.run(CHANGE, "--yes"),
                ending -> assertThat(ending.outcome())
                        .contains("?? " + PLAN + "/" + Decisions.FILE)
                        .doesNotContain("half.txt"));
    }

    @TestFactory
    Stream<DynamicTest> anAnswerBringsTheWorkBack() {
        Consumer<Project> asked = project -> {
            twoQuestions(project);
            project.run(CHANGE, "--yes").waitsAt("2 tasks");
        };
        return crashing(
                asked,
                List.of("answer", "Q1", "2"),
                ending ->
                        assertThat(ending.outcome()).contains("?? src/half.txt", "?? src/rest.txt", "Answer: Casual"));
    }

    @TestFactory
    Stream<DynamicTest> aManualStepIsNotedAndTickedAndTheEvidenceKept() {
        Consumer<Project> waiting = project -> {
            Story.withUsersWork(project.started().planned("1.1 Get a key"));
            var evidence = List.of(Map.of("scenario", "A visitor arrives", "proof", "README.md:1"));
            project.model
                    .next(SISYPHUS, Call.finish("needs_human", "Ask ops."))
                    .next(
                            CERBERUS,
                            Call.of("finish", Map.of("outcome", "APPROVED", "summary", "Met.", "evidence", evidence)));
            project.run(CHANGE, "--yes").waitsAt("1 task");
        };
        return crashing(
                waiting,
                List.of("done", "In the vault"),
                ending -> assertThat(ending.outcome())
                        .contains("+- [x] 1.1", "Note: In the vault", "Evidence: README.md:1"));
    }

    /** The disk fills once in each leg of a whole run. Mounting a small one takes root. */
    @Test
    @EnabledIfSystemProperty(named = "atlas.crashes", matches = "all")
    void aFullDiskPausesTheRunAndCostsNoRound() {
        Path disk = folder();
        assumeTrue(succeeds("mount", "-t", "tmpfs", "-o", "size=8m", "tmpfs", disk.toString()));
        try (var project = new Project(disk)) {
            Played calm = play(Story::whole, WHOLE_RUN, Map.of());
            var chosen = calm.points().sample(new Random(SEED));
            var points = new Points(project);
            Path filler = disk.resolve("filler");
            Story.whole(project);
            project.atEachCheckpoint(() -> {
                if (points.reaches(chosen)) {
                    fill(filler);
                }
            });

            int pauses = 0;
            for (Result result = type(project, WHOLE_RUN); result.code() != 0; result = type(project, WHOLE_RUN)) {
                assertThat(filler).as(result.output()).exists();
                assertThat(result.exits(1).output())
                        .containsPattern("disk is full|(?i)no space left|out of diskspace|ENOSPC");
                Disk.delete(filler);
                pauses++;
            }

            Disk.delete(filler);
            assertThat(pauses).isGreaterThan(chosen.size() / 2);
            assertThat(Story.outcome(project)).isEqualTo(calm.ending().outcome());
            assertThat(Story.requests(project).stream()
                            .map(request -> request.body())
                            .distinct())
                    .hasSameSizeAs(calm.ending().asked());
        } finally {
            assertThat(succeeds("umount", "--lazy", disk.toString())).isTrue();
        }
    }

    private static void twoTasks(Project project) {
        Story.withUsersWork(
                project.started().planned("1.1 Write `src/a.txt` and `src/b.txt`", "1.2 Write `src/c.txt`"));
    }

    private static void twoQuestions(Project project) {
        twoTasks(project);
        project.model
                .next(
                        SISYPHUS,
                        Script.write("src/half.txt", "half\n"),
                        Script.write("src/rest.txt", "rest\n"),
                        Script.asks("Formal or casual?", "README.md:1"))
                .next(SISYPHUS, Script.asks("And to wave?", "README.md:1"));
    }

    private static void atTheFirstCommit(Project project) {
        twoTasks(project);
        project.begin().waitsAt("Commit 1.1");
    }

    private Stream<DynamicTest> crashing(Consumer<Project> setUp, List<String> command, Consumer<Ending> expected) {
        Played calm = play(setUp, command, Map.of());
        expected.accept(calm.ending());
        var choices = ALL ? calm.points().all() : List.of(calm.points().sample(new Random(SEED)));
        System.out.printf(
                "atlas %s: crashing at %d of %d points%n",
                command.get(0),
                choices.stream().mapToInt(Map::size).sum(),
                calm.points().count());
        return choices.stream()
                .map(chosen -> dynamicTest("at " + chosen.values(), () -> {
                    Played crashed = play(setUp, command, chosen);
                    assertThat(crashed.ending())
                            .as(String.join("\n", crashed.crashes()))
                            .isEqualTo(calm.ending());
                    assertThat(crashed.crashes()).hasSize(chosen.size());
                }));
    }

    private Played play(Consumer<Project> setUp, List<String> command, Map<Points.Leg, Integer> chosen) {
        try (var project = new Project(folder())) {
            setUp.accept(project);
            var points = new Points(project);
            var crashes = new ArrayList<String>();
            Path holder = project.path(".atlas/runs/holder");
            var heldAtDeath = new AtomicReference<String>();
            project.atEachCheckpoint(() -> {
                if (heldAtDeath.get() == null && points.reaches(chosen)) {
                    heldAtDeath.set(Text.read(holder));
                }
                if (heldAtDeath.get() != null) {
                    throw new Crash();
                }
            });
            String answered = lastEvent(project);
            List<String> next = command;
            while (true) {
                try {
                    int code = type(project, next).code();
                    assertThat(Disk.list(project.path(".atlas/runs")))
                            .noneMatch(run -> code == 0 && Files.exists(run.resolve("sandbox")));
                    return new Played(new Ending(code, Story.outcome(project), project.model.asked()), points, crashes);
                } catch (Crash crash) {
                    // An Error runs the finally blocks that a kill does not.
                    Disk.write(holder, heldAtDeath.getAndSet(null));
                    String last = lastEvent(project);
                    crashes.add("Crashed after " + Text.line(last, 200));
                    // The next stop has been shown by now, so the same answer again would be meant for that one.
                    next = last.contains("\"Stopped\"") && !last.equals(answered) ? List.of("resume") : command;
                }
            }
        }
    }

    private static String lastEvent(Project project) {
        return Story.journals(project).stream()
                .flatMap(journal -> Text.read(journal).lines())
                .reduce("", (earlier, later) -> later);
    }

    private static Result type(Project project, List<String> command) {
        return project.atlas(command.toArray(String[]::new));
    }

    private Path folder() {
        return Disk.io(() -> Files.createTempDirectory(scratch, "run"));
    }

    private boolean succeeds(String... command) {
        return new Program(List.of(command), scratch, new Environment(Map.of("PATH", System.getenv("PATH"))))
                .run()
                .ok();
    }

    private static void fill(Path filler) {
        try (OutputStream out = Files.newOutputStream(filler)) {
            while (true) {
                out.write(new byte[4096]);
            }
        } catch (IOException expected) {
            // It is full.
        }
    }
}
