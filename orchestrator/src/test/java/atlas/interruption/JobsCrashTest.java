package atlas.interruption;

import static org.assertj.core.api.Assertions.assertThat;

import atlas.platform.Disk;
import atlas.testing.Project;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/**
 * Crashes a run of several jobs over and over. Their threads pass the checkpoints in no fixed order, so each crash
 * comes a seeded number of checkpoints after the last.
 */
@Execution(ExecutionMode.CONCURRENT)
@Order(3)
class JobsCrashTest {
    private static final boolean ALL = "all".equals(System.getProperty("atlas.crashes"));
    private static final String[] RUN =
            Story.run(Story.TICKET, "--yes", "--jobs=4", "--branch").toArray(String[]::new);

    /** Fewer than these could all go on starting up. */
    private static final int FEWEST = 3;

    @TempDir
    Path scratch;

    @TestFactory
    Stream<DynamicTest> jobsComeToTheSameCommitsAndRepeatNoAnsweredRequest() {
        String calm;
        long replies;
        try (var project = open("calm")) {
            project.atlas(RUN).finishes().says("[1.1 Add", "[1.2 Wave");
            calm = Story.outcomeInAnyOrder(project);
            replies = Story.replies(project);
        }
        assertThat(calm).contains("*atlas/add-greeting", " main Start");
        assertThat(calm).contains("Archive add-greeting", "+please", "+made", "MM staged.txt", "?? untracked.txt");
        return IntStream.rangeClosed(1, ALL ? 4 : 1)
                .mapToObj(seed -> DynamicTest.dynamicTest("seed " + seed, () -> {
                    try (var project = open("seed-" + seed)) {
                        assertThat(crashUntilItEnds(project, new Random(seed))).isGreaterThan(3);
                        assertThat(Story.outcomeInAnyOrder(project)).isEqualTo(calm);
                        assertThat(Story.replies(project)).isEqualTo(replies);
                        assertThat(project.environment().cacheFolder().resolve("worktrees"))
                                .isEmptyDirectory();
                    }
                }));
    }

    private static int crashUntilItEnds(Project project, Random random) {
        var left = new AtomicInteger(Integer.MAX_VALUE);
        project.atEachCheckpoint(() -> {
            if (left.decrementAndGet() <= 0) {
                throw new Crash();
            }
        });
        project.atlas(Story.run(Story.TICKET, "--jobs=4").toArray(String[]::new))
                .waitsAt("Review the plan");
        for (int crashes = 0; ; crashes++) {
            left.set(FEWEST + random.nextInt(ALL ? 10 : 30));
            try {
                project.atlas(RUN).finishes();
                return crashes;
            } catch (Crash crash) {
                assertThat(project.read("unstaged.txt")).isEqualTo("one\nunstaged\n");
            }
        }
    }

    private Project open(String name) {
        var project = new Project(Disk.io(() -> Files.createDirectories(scratch.resolve(name))));
        Story.inJobs(project);
        return project;
    }
}
