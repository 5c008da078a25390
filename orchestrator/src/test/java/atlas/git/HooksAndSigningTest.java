package atlas.git;

import static atlas.git.Diffs.hook;
import static atlas.git.Diffs.lines;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import atlas.platform.Problem;
import atlas.platform.Program;
import atlas.testing.Project;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HooksAndSigningTest extends WithATask {
    private String status;

    @BeforeEach
    void aTaskIsDoneBesideTheUsersWork() {
        project.with("COLOUR", "green").write("a.txt", nineLines()).commit("Start");
        project.edit("a.txt", "line 1", "staged").write("new.txt", "new\n").git("add", ".");
        status = project.edit("a.txt", "line 9", "unstaged").status();
        begin();
        task(() -> project.edit("a.txt", "line 5", "task"));
    }

    @Test
    void aHookSeesTheTaskAsStagedAndTheUsersShellWithoutKeys() {
        hook(project, "pre-commit", "git diff --cached", "env", "exit 1");

        assertThat(tryToCommit().orElseThrow())
                .contains("+task", "COLOUR=green")
                .doesNotContain("+staged", Project.KEY);
        assertThat(project.subjects()).containsExactly("Start");
        assertThat(project.status()).isEqualTo(status);
    }

    @Test
    void aMessageHookMayRefuseOrRewriteTheMessage() {
        hook(project, "commit-msg", "echo Name a ticket; exit 1");
        assertThat(tryToCommit()).contains("Name a ticket");

        hook(project, "commit-msg", "echo SHOP-1 > \"$1\"");
        commit();

        assertThat(project.subjects()).endsWith("SHOP-1");
        assertThat(lines(project, "diff", "--cached", "a.txt")).containsExactly("-line 1", "+staged");
    }

    @Test
    void aCommitThatAHookUndoesIsAFailureAndNoReasonToTryAgain() {
        hook(project, "post-commit", "git reset -q --soft HEAD~");

        assertThatThrownBy(this::tryToCommit).hasMessageContaining("HEAD has not moved");
        assertThat(project.status()).isEqualTo(status);
    }

    /** The steps of lint-staged: a stash as a backup, the unstaged hunks put aside, then a rewrite that it adds. */
    @Test
    void aHookThatStashesRewritesAndAddsLeavesTheUsersWorkAsItWas() {
        hook(
                project,
                "pre-commit",
                "set -e",
                "git diff --binary --unified=0 -- a.txt > .git/unstaged.patch",
                "git stash store -m backup $(git stash create)",
                "git checkout --force -- a.txt",
                "sed s/task/TASK/ a.txt > .git/fixed && cat .git/fixed > a.txt",
                "git add a.txt",
                "git apply --unidiff-zero .git/unstaged.patch",
                "git stash drop -q");

        commit();

        assertThat(lines(project, "show")).containsExactly("-line 5", "+TASK");
        assertThat(lines(project, "diff", "--cached", "a.txt")).containsExactly("-line 1", "+staged");
        assertThat(lines(project, "diff")).containsExactly("-line 9", "+unstaged");
        assertThat(project.status()).isEqualTo(status);
    }

    @Test
    void aCommitIsSigned() {
        assumeTrue(project.environment().find("ssh-keygen").isPresent(), "ssh-keygen is not installed");
        String key = project.path("../home/signing-key").toString();
        new Program(
                        List.of("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key),
                        project.path(""),
                        project.environment())
                .run();
        signWith("ssh", key);

        commit();

        assertThat(project.git("cat-file", "commit", "HEAD")).contains("BEGIN SSH SIGNATURE");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ssh", "openpgp"})
    void whenSigningFailsThereIsNoCommit(String format) {
        signWith(format, project.path("../home/no-such-key").toString());
        project.git("config", "gpg.openpgp.program", "false");

        assertThatThrownBy(this::commit).isInstanceOf(Problem.class).hasMessageContaining("failed to write commit");
        assertThat(project.subjects()).containsExactly("Start");
        assertThat(project.status()).isEqualTo(status);
    }

    private void signWith(String format, String key) {
        project.git("config", "commit.gpgSign", "true");
        project.git("config", "gpg.format", format);
        project.git("config", "user.signingKey", key);
    }
}
