package atlas.git;

import static atlas.git.Diffs.lines;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import atlas.platform.Disk;
import atlas.platform.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UsersWorkTest extends WithATask {
    @BeforeEach
    void start() {
        project.write("a.txt", nineLines()).write("b.txt", nineLines()).commit("Start");
    }

    @Test
    void eachKindOfUncommittedWorkKeepsItsStateThroughACommit() {
        project.edit("a.txt", "line 1", "staged").write("new.txt", "new\n").write("intended.txt", "soon\n");
        project.git("add", "a.txt", "new.txt");
        project.git("add", "-N", "intended.txt");
        project.git("mv", "b.txt", "c.txt");
        project.edit("a.txt", "line 4", "unstaged").write("notes.txt", "mine\n");
        String status = project.status();
        begin();

        task(() -> project.edit("a.txt", "line 5", "task"));
        assertThat(user(() -> project.edit("a.txt", "line 6", "later"))).isEmpty();
        commit();

        assertThat(lines(project, "show")).containsExactly("-line 5", "+task");
        assertThat(lines(project, "diff", "--cached", "a.txt")).containsExactly("-line 1", "+staged");
        assertThat(lines(project, "diff", "a.txt")).containsExactly("-line 4", "+unstaged", "-line 6", "+later");
        assertThat(project.status()).isEqualTo(status);
    }

    @ParameterizedTest
    @ValueSource(strings = {"--assume-unchanged", "--skip-worktree"})
    void aFileThatTheUserHidesFromGitIsSeenAndStaysHidden(String mark) {
        project.git("update-index", mark, "a.txt", "b.txt");
        project.edit("a.txt", "line 1", "local").edit("b.txt", "line 1", "local");
        String marks = project.git("ls-files", "-v");
        begin();

        task(() -> project.edit("a.txt", "line 5", "task"));
        commit();

        assertThat(lines(project, "show")).containsExactly("-line 5", "+task");
        assertThat(project.git("ls-files", "-v")).isEqualTo(marks);
        takeBack();
        assertThat(project.read("a.txt")).isEqualTo(nineLines().replace("line 1", "local"));
    }

    @Test
    void anOverlapIsAClashAndAnErasureIsMet() {
        project.edit("a.txt", "line 1", "mine").edit("b.txt", "line 1", "mine");
        project.write("draft.txt", "mine\n").write("notes.txt", "mine\n");
        begin();

        task(() -> {
            project.edit("a.txt", "mine", "task").edit("draft.txt", "mine\n", "mine\ntask\n");
            project.edit("b.txt", "mine", "line 1").edit("b.txt", "line 9", "task");
            Disk.delete(project.path("notes.txt"));
        });

        assertThat(landing().clashes()).containsExactly("a.txt", "draft.txt");
        assertThat(landing().met()).containsExactly("b.txt", "notes.txt");
        takeBack();
        assertThat(files.code()).isEqualTo(work.base());
    }

    @Test
    void modesLinksAndOddNamesAreCommittedAndTakenBack() throws IOException {
        link("link", "a.txt");
        project.write("run.sh", "true\n").write("was a file", "x\n").commit("More");
        Files.setPosixFilePermissions(project.path("a.txt"), PosixFilePermissions.fromString("rw-------"));
        begin();

        task(() -> {
            project.edit("a.txt", "line 5", "task").write("深い/-naïve \"*\"\t.txt", "x\n");
            Disk.delete(project.path("was a file"));
            project.write("was a file/inside", "y\n").edit("b.txt", "line 5", "task");
            project.path("run.sh").toFile().setExecutable(true);
            link("link", "b.txt");
        });
        user(() -> project.path("b.txt").toFile().setExecutable(true));
        commit();

        assertThat(project.git("show", "--summary"))
                .contains("100644 => 100755 run.sh")
                .doesNotContain("b.txt");
        assertThat(project.status()).isEqualTo(" M b.txt");
        takeBack();
        assertThat(project.git("diff", "--name-only", "HEAD~")).contains("b.txt");
        assertThat(files.code()).isEqualTo(work.base());
        assertThat(project.path("深い")).doesNotExist();
        assertThat(Files.readSymbolicLink(project.path("link"))).isEqualTo(Path.of("a.txt"));
        assertThat(Files.getPosixFilePermissions(project.path("a.txt")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aFileOfTheUsersWhoseNameIsNotUtf8StaysOutOfTheCommit() {
        begin();
        task(() -> project.edit("a.txt", "line 5", "task"));

        user(() -> shell("echo mine > \"$(printf 'caf\\351')\""));
        commit();

        assertThat(project.filesIn("HEAD")).containsExactly("a.txt");
        assertThat(project.status()).startsWith("?? caf");
    }

    @Test
    void aChangeToTheIgnoreRulesNeitherAddsNorRemovesTheUsersFiles() {
        project.write(".gitignore", "*.db\n")
                .write("web/.gitignore", "cache/\n")
                .commit("Ignore");
        project.write("local.db", "rows\n").write("web/cache/page", "x\n").write("notes.txt", "mine\n");
        begin();

        project.write(".gitignore", "notes.txt\n").write("web/.gitignore", "").write("made.txt", "x\n");
        Disk.delete(project.path("b.txt"));

        assertThat(files.shiftedByIgnoreRules(work.result(), files.code()))
                .containsExactlyInAnyOrder("local.db", "web/cache/page", "notes.txt");
    }

    @Test
    void takingATaskBackOverwritesNothingThatHasTakenAFilesPlace() {
        project.write("old/x.txt", "x\n").commit("More");
        begin();
        task(() -> List.of("a.txt", "old").forEach(path -> Disk.delete(project.path(path))));
        commit();

        project.write(".git/info/exclude", "a.txt\n").write("a.txt", "mine\n").write("old", "mine\n");
        takeBack();

        assertThat(List.of(project.read("a.txt"), project.read("old"))).containsOnly("mine\n");
    }

    @Test
    void aFileTooLargeToMergeIsAClash() {
        String filler = "0123456789abcde\n".repeat(Trees.LARGEST_MERGE / 16);
        project.write("a.txt", nineLines() + filler).commit("Grow").edit("a.txt", "line 1", "mine");
        begin();

        task(() -> project.write("a.txt", project.read("a.txt") + "task\n"));

        assertThat(landing().clashes()).containsExactly("a.txt");
    }

    @Test
    void conflictsLeftByAStashAreNotTakenForCode() {
        project.edit("a.txt", "line 1", "stashed").git("stash", "-q");
        project.edit("a.txt", "line 1", "committed").commit("Other");
        shell("! git stash pop");

        assertThatThrownBy(this::begin).hasMessageContaining("conflicts that are not resolved");
    }

    @Test
    void mergesRebasesAndSwitchesAreNoticed() {
        project.git("switch", "-qc", "other");
        project.edit("a.txt", "line 1", "theirs").commit("Theirs").git("switch", "-q", "main");
        project.edit("a.txt", "line 1", "ours").commit("Ours");
        begin();
        Head before = repository.head();

        for (String operation : List.of("merge", "rebase", "cherry-pick", "revert", "am")) {
            shell(
                    operation.equals("am")
                            ? "! git format-patch -1 --stdout other | git am"
                            : "! git " + operation + " other");
            assertThat(repository.operation()).contains(operation);
            project.git(operation, "--abort");
        }
        assertThat(repository.operation()).isEmpty();

        project.git("switch", "-qc", "on-the-spot");
        assertThat(repository.moved(before, repository.head())).isFalse();
        project.git("switch", "-q", "other");
        assertThat(repository.moved(before, repository.head())).isTrue();
    }

    private void shell(String command) {
        Program.Exit exit = new Program(List.of("sh", "-c", command), project.path(""), project.environment()).run();
        assertThat(exit.ok()).as(exit.err()).isTrue();
    }
}
