package atlas.git;

import static atlas.git.Diffs.lines;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import atlas.platform.Disk;
import atlas.testing.Project;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RepositoryKindsTest extends WithATask {
    @Test
    void theFirstCommitHoldsOnlyTheTask() {
        project.write("staged.txt", "mine\n").git("add", ".");
        begin();

        task(() -> project.write("a.txt", "task\n"));
        commit();

        assertThat(project.filesIn("HEAD")).containsExactly("a.txt");
        assertThat(project.status()).isEqualTo("A  staged.txt");
    }

    @Test
    void aDetachedHeadMovesOnAndTheBranchStays() {
        project.started().git("switch", "-q", "--detach");
        begin();
        Head before = repository.head();

        task(() -> project.write("a.txt", "task\n"));
        commit();

        assertThat(repository.moved(before, repository.head())).isFalse();
        assertThat(project.git("rev-parse", "main", "HEAD~").lines()).containsOnly(before.commit());
    }

    @Test
    void aLinkedWorktreeCommitsToItsOwnBranchAndIndex() {
        Path linked = project.path("../linked").normalize();
        project.started().git("worktree", "add", "-qb", "side", linked.toString());
        project.write("staged.txt", "mine\n").git("add", ".");
        beginIn(linked);

        task(() -> Disk.write(linked.resolve("a.txt"), "task\n"));
        commit();
        String ref = trees.pin("run/1/result", work.result());

        assertThat(project.filesIn("side")).containsExactly("a.txt");
        assertThat(project.git("-C", linked.toString(), "status", "--porcelain"))
                .isEmpty();
        assertThat(project.status()).isEqualTo("A  staged.txt");
        assertThat(project.git("rev-parse", ref)).isEqualTo(work.result().name());
    }

    @Test
    void aSubmoduleStaysAsTheUserHasItAndAPlanInsideOneIsNotCommitted() {
        project.started().git("clone", "-q", ".", "../library");
        project.git("-c", "protocol.file.allow=always", "submodule", "-q", "add", "../library", "openspec");
        project.commit("Add a submodule").git("config", "submodule.recurse", "true");
        project.git("-C", "openspec", "commit", "-q", "--allow-empty", "-m", "Ahead");
        project.write(Project.TASKS, "- [ ] Greet\n").write("openspec/README.md", "mine\n");
        String pointer = project.git("submodule", "status");
        begin();

        task(() -> project.write("a.txt", "task\n"));
        commit();
        takeBack();

        assertThat(project.filesIn("HEAD")).containsExactly("a.txt");
        assertThat(project.git("submodule", "status")).isEqualTo(pointer);
        assertThat(project.read("openspec/README.md")).isEqualTo("mine\n");
        assertThat(files.withPlan(trees.head(), List.of(Project.PLAN))).isEqualTo(trees.head());
    }

    @Test
    void aPlanBehindALinkIsNotCommitted() {
        project.write("../shared/changes/add-greeting/tasks.md", "- [ ] Greet\n");
        link("openspec", "../shared");
        project.started();
        begin();

        assertThat(files.withPlan(trees.head(), List.of(Project.PLAN))).isEqualTo(trees.head());
    }

    @ParameterizedTest
    @ValueSource(strings = {"--sparse-index", "--no-sparse-index"})
    void aSparseCheckoutLosesNothingOutsideItsCone(String index) {
        project.write("in/a.txt", nineLines()).write("out/b.txt", "far\n").commit("Start");
        project.git("sparse-checkout", "set", "--cone", index, "in");
        begin();

        task(() -> project.edit("in/a.txt", "line 5", "task").write("new/c.txt", "task\n"));
        commit();

        assertThat(project.filesIn("HEAD")).containsExactly("in/a.txt", "new/c.txt");
        assertThat(project.status()).isEmpty();
        takeBack();
        assertThat(project.read("in/a.txt")).isEqualTo(nineLines());
        assertThat(project.path("new")).doesNotExist();
        assertThat(project.path("out")).doesNotExist();
    }

    @Test
    void aFileOutsideTheConeIsSeenAlsoWhereGitDoesNotLookForIt() {
        project.write("in/a.txt", "near\n").write("out/b.txt", "far\n").write("out/c.txt", "far\n");
        project.commit("Start").git("sparse-checkout", "set", "--cone", "in");
        // As git was before 2.36.
        project.git("config", "sparse.expectFilesOutsideOfPatterns", "true");
        begin();

        task(() -> project.write("out/b.txt", "task\n"));
        commit();

        assertThat(project.filesIn("HEAD")).containsExactly("out/b.txt");
    }

    @Test
    void aTagOfTheSameNameDoesNotRenameTheBranch() {
        project.started().git("tag", "main");
        begin();

        assertThat(repository.head().branch()).isEqualTo("main");
    }

    @Test
    void aPointerIsSeenToMoveThoughTheSubmoduleIsIgnored() {
        project.write(".gitmodules", "[submodule \"lib\"]\npath = lib\nurl = ./lib\nignore = all\n")
                .commit("Start");
        String before = project.git("rev-parse", "HEAD");
        project.git("update-index", "--add", "--cacheinfo", "160000," + before + ",lib");
        String tree = project.git("write-tree");
        begin();

        assertThat(trees.in(Repositories.TOP).paths(before, tree)).containsExactly("lib");
    }

    @Test
    void theUsersTasteInOutputChangesNothingThatIsRead() {
        project.write("a.txt", nineLines()).write(".gitignore", "built\n").commit("Café");
        String first = project.git("rev-parse", "HEAD");
        project.edit("a.txt", "line 5", "task").commit("Naïve");
        project.git("config", "i18n.logOutputEncoding", "ISO-8859-1");
        project.with("GIT_DIFF_OPTS", "-u0").with("GIT_ICASE_PATHSPECS", "1");
        begin();

        assertThat(new History(repository).subjects(first, "HEAD"))
                .singleElement()
                .asString()
                .endsWith("Naïve");
        assertThat(Patch.between(repository.git, first, "HEAD", 3, "")).contains("\n line 2\n");
        assertThat(repository.ignores(project.path("built"))).isTrue();
    }

    @Test
    void lfsFilesAreCommittedAsPointersRestoredAsFilesAndNeverMerged() {
        assumeTrue(project.environment().find("git-lfs").isPresent(), "git-lfs is not installed");
        project.git("lfs", "install", "--local");
        project.git("lfs", "track", "*.bin");
        project.write("data.bin", "first\n").commit("Start");
        begin();

        task(() -> project.write("data.bin", "second\n"));
        commit();
        assertThat(project.git("show", "HEAD:data.bin")).startsWith("version https://git-lfs");
        assertThat(project.status()).isEmpty();
        takeBack();
        assertThat(project.read("data.bin")).isEqualTo("first\n");

        begin();
        task(() -> project.write("data.bin", "third\n"));
        assertThat(landing().clashes()).containsExactly("data.bin");
        assertThat(project.git("cat-file", "--filters", landing().tree().name() + ":data.bin"))
                .isEqualTo("third");
    }

    @ParameterizedTest
    @CsvSource({"true,true", "true,false", "input,true"})
    void withAutocrlfTheCommitHasLfAndTheFileKeepsItsOwnLineEnds(String autocrlf, boolean crlfOnDisk) {
        project.git("config", "core.autocrlf", autocrlf);
        project.write("a.txt", crlfOnDisk ? nineLines().replace("\n", "\r\n") : nineLines())
                .commit("Start");
        project.git("config", "core.safecrlf", "true");
        String mine = project.edit("a.txt", "line 1", "mine").read("a.txt");
        begin();

        task(() -> project.edit("a.txt", "line 5", "task"));
        commit();
        takeBack();

        assertThat(project.git("show", "HEAD:a.txt") + "\n")
                .isEqualTo(nineLines().replace("line 5", "task"));
        assertThat(project.read("a.txt")).isEqualTo(mine);
    }

    @Test
    void aFileCommittedWithCrlfKeepsItUnderAutocrlf() {
        project.write("tasks.md", "- [ ] Greet\r\n").commit("Start").git("config", "core.autocrlf", "true");
        byte[] open = Disk.read(project.path("tasks.md"));
        begin();

        task(() -> project.edit("tasks.md", "[ ]", "[x]"));

        assertThat(trees.replace(work.result(), "tasks.md", Disk.read(project.path("tasks.md")), open))
                .isEqualTo(trees.head());
    }

    @ParameterizedTest
    @ValueSource(strings = {"core.splitIndex", "core.ignoreStat", "feature.manyFiles"})
    void settingsOfTheIndexChangeNothing(String setting) {
        project.git("config", setting, "true");
        project.write("a.txt", nineLines()).commit("Start").edit("a.txt", "line 1", "mine");
        begin();

        task(() -> project.edit("a.txt", "line 5", "task"));
        commit();

        assertThat(lines(project, "show")).containsExactly("-line 5", "+task");
        assertThat(lines(project, "diff", "--cached")).isEmpty();
    }

    @Test
    void theIdentityComesFromGitsOwnSettingsAndItsLackIsExplained() {
        project.started().write("../home/.gitconfig", "[user]\nuseConfigOnly = true\n");
        begin();
        task(() -> project.write("a.txt", "task\n"));
        assertThatThrownBy(this::commit).hasMessageContaining("does not know your name");

        project.write("../home/work", "[user]\nname = Work\nemail = work@example.com\n")
                .git("config", "--global", "includeIf.gitdir:my project/.path", "~/work");
        commit();

        assertThat(project.git("log", "-1", "--format=%ae")).isEqualTo("work@example.com");
    }
}
