package atlas.workflow;

import static org.assertj.core.api.Assertions.assertThat;

import atlas.decisions.Decisions;
import atlas.journal.Event;
import atlas.journal.Route;
import atlas.journal.Run;
import atlas.openspec.TaskList;
import atlas.platform.Disk;
import atlas.testing.Project;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AgendaTest {
    @Test
    void triageMayLetATestFailOnlyInATaskOfTestsThatAnotherFollows(@TempDir Path folder) {
        Path file = folder.resolve("tasks.md");
        Disk.write(
                file,
                Project.taskFile(
                        "Pin the bug in `test/sum.test.js`",
                        "Fix `src/sum.js` and `test/sum.test.js`",
                        "Cover `test/more.test.js`"));
        TaskList tasks = TaskList.read(List.of(file));
        var run = new Run();
        run.apply(new Event.Routed(
                tasks.all().stream()
                        .map(task -> new Route(task.key(), Route.Kind.FAILING_TEST, null, ""))
                        .toList(),
                List.of()));

        var agenda = new Agenda(tasks, run, Decisions.in(folder));

        assertThat(tasks.all()).map(agenda::meantToFail).containsExactly(true, false, false);
    }
}
