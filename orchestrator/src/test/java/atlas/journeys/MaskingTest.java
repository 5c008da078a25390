package atlas.journeys;

import static org.assertj.core.api.Assertions.assertThat;

import atlas.agents.Agent;
import atlas.agents.testing.Reply;
import atlas.journal.WorkspaceLock;
import atlas.platform.Disk;
import atlas.platform.Text;
import atlas.testing.Console;
import atlas.testing.Journey;
import atlas.testing.Project;
import atlas.testing.Script;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class MaskingTest extends Journey {
    private static final String SECRET = "correct-horse-battery";

    @Test
    void aSecretFromTheProjectsFilesReachesNoAttachmentLetterMemoryOrPrompt() {
        project.write(".gitignore", ".env\n*.log\n")
                .write("api/.env", "DB_PASSWORD=" + SECRET + "\n")
                .write("login.log", "Refused: " + SECRET + "\n")
                .started()
                .planned("1.1 Greet in `src/greet.txt`");
        project.run(Project.CHANGE, "--attach", "login.log").waitsAt("Review the plan");
        assertThat(Disk.filesUnder(project.path("")))
                .filteredOn(file -> file.endsWith("login.log.txt"))
                .singleElement()
                .extracting(Text::read)
                .isEqualTo("Refused: [secret]\n");

        project.atlas("memory", "add", "Log in with " + SECRET).exits(2).says("cannot be remembered");

        Path runs = project.path(".atlas/runs");
        WorkspaceLock busy = WorkspaceLock.take(runs, "atlas resume");
        try (busy;
                Console second = project.start(0, List.of("revise", "Log in with " + SECRET))) {
            assertThat(Console.eventually(() -> letterIn(runs), second::shows)).contains("Log in with [secret]");
        }

        model.next(Agent.SISYPHUS, request -> {
            project.write(".env", "API_TOKEN=made-while-the-run-works\n");
            return Reply.calls(Script.write("src/greet.txt", "made-while-the-run-works\n"), Script.done());
        });
        project.atlas("approve").waitsAt("Commit 1.1");
        assertThat(model.last(Agent.CERBERUS).text()).contains("+[secret]").doesNotContain("made-while");
    }

    private static Optional<String> letterIn(Path runs) {
        try {
            return Disk.list(runs).stream()
                    .flatMap(run -> Disk.list(run.resolve("answers")).stream())
                    .filter(file -> file.toString().endsWith(".letter"))
                    .findFirst()
                    .map(Text::read);
        } catch (UncheckedIOException withdrawn) {
            return Optional.empty();
        }
    }
}
