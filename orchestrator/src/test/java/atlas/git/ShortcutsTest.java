package atlas.git;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import atlas.platform.Disk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The quick ways to a tree give what git's slow ones do. */
class ShortcutsTest extends WithATask {
    @Test
    void anEditedTreeIsTheOneThatGitWouldWrite() {
        project.write("a", "file").write("b/c/d", "deep").write("b.txt", "").write("e/only", "last");
        project.commit("Start");
        Snapshot start = Snapshot.of(project.git("rev-parse", "HEAD^{tree}"));
        List.of("a", "b/c", "e").forEach(path -> Disk.delete(project.path(path)));
        project.write("a/now", "a folder").write("b/c", "a file").write("新/\"odd\"\n\tname", "");
        link("b/link", "../a");
        project.commit("Swap files and folders");
        begin();
        Snapshot swapped = trees.head();
        Snapshot empty = trees.of(Snapshot.of(""));

        for (Snapshot from : List.of(start, swapped, empty)) {
            for (Snapshot to : List.of(start, swapped, empty)) {
                assertThat(trees.take(from, to, path -> true)).isEqualTo(to);
            }
        }
    }

    @Test
    void aLookAtOneFileAgreesWithAWholeSnapshot() {
        project.write("dos.txt", "one\r\n").write("tracked.log", "old\n").write("gone/last", "");
        project.commit("Start").write(".gitignore", "*.log\n").git("config", "core.autocrlf", "true");
        begin();
        Snapshot code = files.code();

        for (String path : List.of("dos.txt", "new/dos.txt", "tracked.log", "ignored.log")) {
            project.write(path, "two\r\n");
            code = files.codeWith(code, path);
            assertThat(code).as(path).isEqualTo(files.code());
        }
        Disk.delete(project.path("gone"));
        assertThat(files.codeWith(code, "gone/last")).isEqualTo(files.code());
    }

    @Test
    void aSnapshotThatBuildsOnTheLastAgreesWithAFreshOne() {
        project.write("kept.txt", "one\n").write("tracked.log", "old\n").commit("Start");
        project.write(".gitignore", "*.log\n").write("notes.txt", "mine\n");
        begin();
        WorkingTrees warm = files;
        List<Runnable> edits = List.of(
                () -> project.write("kept.txt", "two\n"),
                () -> project.write("notes.txt", "ours\n"),
                () -> project.write("new/file", ""),
                () -> project.write(".git/info/exclude", "notes.txt\n"),
                () -> project.write("new/.gitignore", "*\n"),
                () -> Disk.delete(project.path("tracked.log")),
                () -> project.write("tracked.log", "back\n"),
                () -> project.path("kept.txt").toFile().setExecutable(true),
                () -> project.git("gc", "-q", "--prune=now"));

        for (Runnable edit : edits) {
            edit.run();
            Snapshot quick = warm.code();
            project.git("cat-file", "-e", quick.in(Repositories.TOP));
            assertThat(quick).isEqualTo(afresh()).isEqualTo(warm.code());
        }
    }

    @Test
    void aTreeThatIsGoneIsAFailureAndNotAnEmptyDifference() {
        project.started();
        begin();
        Snapshot start = files.code();
        Snapshot gone = Snapshot.of("1".repeat(40));
        project.write("line\nbreak", "");

        assertThatThrownBy(() -> trees.paths(start, gone)).hasMessageContaining("Git failed");
        assertThatThrownBy(() -> trees.paths(gone, start)).hasMessageContaining("Git failed");
        assertThat(trees.paths(start, files.code())).containsExactly("line\nbreak");
    }

    @Test
    void aPatchSaysWhereLineEndsChange() {
        project.write("a-dos", "one\r\ntwo\r\n").write("b-unix", "one\n").write("c-kept", "one\r\n");
        project.commit("Start");
        begin();
        Snapshot start = files.code();
        project.write("a-dos", "one\ntwo\n").write("b-unix", "one\ntwo\r\n");
        project.write("c-kept", "one\r\ntwo\r\nend").write("d-new", "one\r\n");

        String patch = trees.patch(start, files.code());

        assertThat(patch).doesNotContain("\r");
        assertThat(patch.lines().filter(line -> line.matches("(\\+\\+\\+|\\\\ New) .*")))
                .containsExactly(
                        "+++ b/a-dos",
                        "\\ New lines end in LF, where the file had CRLF",
                        "+++ b/b-unix",
                        "\\ New lines end in CRLF, where the file had LF",
                        "+++ b/c-kept",
                        "+++ b/d-new");
    }

    private Snapshot afresh() {
        Repositories only = Repositories.of(repository);
        Path scratch = Disk.io(() -> Files.createTempDirectory(project.path(".."), ""));
        return new WorkingTrees(only, new Forest(only, scratch), project.path("openspec/changes")).code();
    }

    @Test
    void headIsTheSameWhetherItsRefIsLoosePackedOrDetached() {
        project.started().git("switch", "-qc", "größe/x");
        begin();
        String commit = project.git("rev-parse", "HEAD");

        assertThat(repository.head()).isEqualTo(new Head("größe/x", commit));
        project.git("pack-refs", "--all");
        assertThat(repository.head()).isEqualTo(new Head("größe/x", commit));
        project.git("switch", "-q", "--detach");
        assertThat(repository.head()).isEqualTo(new Head("", commit));
    }

    @Test
    void gitNeedNotReadACommittedFileAgain() {
        project.started();
        begin();
        task(() -> project.write("greet.txt", "hello\n"));

        commit();

        assertThat(project.git("diff-files", "--name-only")).isEmpty();
    }

    @Test
    void whatTheUserDoesToTheirIndexBetweenSnapshotsIsSeen() {
        project.write("mine.txt", "old\n").write(".gitignore", "*.log\n").commit("Start");
        begin();
        Snapshot staged = files.staged();

        project.git("update-index", "--skip-worktree", "mine.txt");
        project.write("mine.txt", "hidden\n").write("kept.log", "").git("add", "-f", "kept.log");

        assertThat(trees.paths(work.base(), files.code())).containsExactly("kept.log", "mine.txt");
        assertThat(trees.paths(staged, files.staged())).containsExactly("kept.log");
    }
}
