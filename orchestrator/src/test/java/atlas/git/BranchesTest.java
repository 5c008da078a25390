package atlas.git;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import atlas.platform.Disk;
import atlas.testing.Journey;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class BranchesTest extends Journey {
    private Branches branches;

    @BeforeEach
    void aRepository() {
        project.started();
        branches = new Branches(
                Repository.around(project.path(""), project.environment()).orElseThrow());
    }

    @Test
    void cuttingABranchTouchesNoWorkAndCanBeRepeatedHalfway() {
        project.write("README.md", "staged\n").git("add", "README.md");
        project.write("README.md", "unstaged\n").write("notes.txt", "mine\n");
        String before = project.status();

        branches.cut("greet");
        project.git("switch", "-q", "-");
        branches.cut("greet");

        assertThat(project.git("branch", "--show-current")).isEqualTo("atlas/greet");
        assertThat(project.status()).isEqualTo(before);
        assertThat(branches.base("atlas/greet")).hasValue("main");
    }

    @Test
    void aBranchWithOtherCommitsIsNeverMoved() {
        withWorkOnTheBranch();

        assertThatThrownBy(() -> branches.cut("greet"))
                .hasMessageContaining("This run commits on the branch atlas/greet");

        assertThat(project.git("log", "-1", "--format=%s", "atlas/greet")).isEqualTo("Greet");
    }

    @Test
    void aSwitchThatWouldOverwriteAnEditOrAnIgnoredFileMovesNothing() {
        withWorkOnTheBranch();
        for (String file : new String[] {"README.md", "greet.txt"}) {
            project.write(".git/info/exclude", "greet.txt\n").write(file, "mine\n");

            assertThatThrownBy(this::enter).hasMessageContainingAll("Atlas cannot switch", file);

            assertThat(project.read(file)).isEqualTo("mine\n");
            assertThat(project.git("branch", "--show-current")).isEqualTo("main");
            project.git("restore", "README.md");
        }
    }

    @Test
    void aSwitchThatWasKilledHalfwayIsFinishedAndOtherWorkComesAlong() {
        withWorkOnTheBranch();
        project.write("greet.txt", "hello\n").write("README.md", "# Greets\n").write("notes.txt", "mine\n");

        enter();

        assertThat(project.git("branch", "--show-current")).isEqualTo("atlas/greet");
        assertThat(project.status()).isEqualTo("?? notes.txt");
        assertThat(project.read("wave.txt")).isEqualTo("wave\n");
    }

    @Test
    void aLoginThatACheckoutLeftBehindIsNoticedAlsoInAnIncludedFile() {
        var clone = new Throwaway(branches.repository(), project.path("../scratch"));
        project.git("remote", "add", "origin", "ssh://git@example.com:22/acme/shop");
        assertThat(clone.holdsLogin()).isFalse();

        project.write("../login", "[http \"https://example.com/\"]\nextraheader = AUTHORIZATION: basic ZHVtbXk=\n");
        project.git(
                "config",
                "includeIf.gitdir:%s.path".formatted(project.path(".git")),
                project.path("../login").toString());

        assertThat(clone.holdsLogin()).isTrue();
    }

    @Test
    void aHostThatIsAnAliasInSshsSettingsIsAlsoGivenByItsRealName() {
        // The real ssh reads the account's home, whatever HOME says.
        Path ssh = project.write("../bin/ssh", "#!/bin/sh\n[ \"$*\" = '-G work' ] && echo hostname github.com\n")
                .path("../bin/ssh")
                .normalize();
        assertThat(ssh.toFile().setExecutable(true)).isTrue();
        project.with(
                "PATH",
                ssh.getParent() + ":" + project.environment().get("PATH").orElseThrow());
        project.git("remote", "add", "origin", "git@work:acme/shop.git");
        project.git("remote", "add", "upstream", "ssh://git@work:22/them/shop");
        project.git("remote", "add", "web", "https://work/acme/shop");

        assertThat(Repository.around(project.path(""), project.environment())
                        .orElseThrow()
                        .remoteUrls())
                .containsExactly(
                        "ssh://git@work:22/them/shop",
                        "ssh://git@github.com:22/them/shop",
                        "git@work:acme/shop.git",
                        "git@github.com:acme/shop.git",
                        "https://work/acme/shop");
    }

    private void withWorkOnTheBranch() {
        branches.cut("greet");
        project.write("greet.txt", "hello\n")
                .write("README.md", "# Greets\n")
                .write("wave.txt", "wave\n")
                .commit("Greet");
        project.git("switch", "-q", "main");
    }

    private void enter() {
        branches.enter("greet", Disk.io(() -> Files.createDirectories(project.path("../scratch"))));
    }
}
