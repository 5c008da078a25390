package atlas.agents.sandbox;

import static atlas.agents.sandbox.Workspace.SECRET;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import atlas.agents.sandbox.Sandbox.Mode;
import atlas.agents.sandbox.Sandbox.Outcome;
import atlas.platform.Disk;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class BubblewrapTest {
    private Workspace workspace;

    @BeforeEach
    void aProject(@TempDir Path folder) {
        workspace = new Workspace(folder);
        assumeTrue(workspace.sandbox().describe().equals("bubblewrap"), "needs bubblewrap");
    }

    @Test
    void aCommandWritesToTheWorkspaceAndTheCachesAndNowhereElse() {
        run("echo a > made.txt; echo b > ~/.cache/made; echo c > ~/made; echo d > ../made", Mode.AGENT);

        assertThat(workspace.top.resolve("made.txt")).hasContent("a");
        assertThat(workspace.home.resolve(".cache/made")).hasContent("b");
        assertThat(workspace.home.resolve("made")).doesNotExist();
        assertThat(workspace.root.resolve("made")).doesNotExist();
    }

    @Test
    void temporaryFilesLastFromOneCommandToTheNext() {
        run("echo kept > $TMPDIR/note", Mode.AGENT);

        assertThat(run("cat /tmp/note", Mode.AGENT).output()).isEqualTo("kept\n");
    }

    @Test
    void thePlanGitAndTheHooksCannotBeChanged() {
        workspace.write(".husky/pre-commit", "npm test\n");
        workspace.shell("git config core.hooksPath .husky/_");

        Outcome outcome = run("""
                echo x > openspec/changes/login/tasks.md; mv openspec moved; echo x > .husky/pre-commit
                git commit --allow-empty -qm More; git log --format=%s""", Mode.CHECK);

        assertThat(outcome.output()).contains("Read-only file system").endsWith("\nStart\n");
        assertThat(workspace.read("openspec/changes/login/tasks.md")).isEqualTo("- [ ] 1.1 Log in\n");
        assertThat(workspace.read(".husky/pre-commit")).isEqualTo("npm test\n");
    }

    @Test
    void secretFilesAndKeysAreOutOfSight() {
        workspace.write(".env", "NAME=hidden-one\n");
        workspace.write("web/.env.local", "NAME=hidden-two\n");
        workspace.write(".env.example", "NAME=shown\n");
        Disk.write(workspace.home.resolve(".ssh/id_ed25519"), "hidden-three");
        Disk.write(workspace.home.resolve(".config/atlas/config.yaml"), "hidden-four");
        workspace.environment = workspace.environment.with("OPENAI_API_KEY", "hidden-five");
        workspace.shell("git worktree add -q --detach .trees/fix; echo NAME=hidden-six > .trees/fix/.env");
        workspace.shell("echo account.json >> .gitignore");
        Disk.write(workspace.home.resolve("xdg/gh/hosts.yml"), "hidden-seven");
        workspace.environment = workspace
                .environment
                .with("XDG_CONFIG_HOME", workspace.home + "/xdg")
                .with("ATLAS_HOME", workspace.home + "/.config/atlas")
                .with(
                        "GOOGLE_APPLICATION_CREDENTIALS",
                        workspace.write("account.json", "hidden-eight").toString());

        for (Mode mode : List.of(Mode.AGENT, Mode.CHECK)) {
            assertThat(run("cat .env* web/.env* ~/.ssh/* ~/.config/atlas/* .trees/*/.env ~/xdg/*/* *.json; env", mode)
                            .output())
                    .contains("NAME=shown")
                    .doesNotContain("hidden-");
        }
    }

    @Test
    void aCommittedKeyIsForChecksAloneEvenInAFolderCalledBuildOrInAClone() {
        workspace.write("build/signing.key", "committed\n");
        workspace.write("lib/test.key", "cloned\n");
        workspace.shell("git add build; cd lib; git init -q; git add .");

        assertThat(run("cat build/* lib/*", Mode.AGENT).output()).isEmpty();
        assertThat(run("cat build/* lib/*", Mode.CHECK).output()).isEqualTo("committed\ncloned\n");
    }

    @Test
    void aCheckHasThePackageManagersPasswordAndAnAgentOnlyTheRestOfItsSettings() {
        Disk.write(workspace.home.resolve(".npmrc"), "fund=false\n//registry.invalid/:_authToken=" + SECRET + "\n");

        assertThat(run("cat ~/.npmrc", Mode.CHECK).output()).contains("fund=false", "_authToken=[secret]");
        assertThat(run("cat ~/.npmrc", Mode.AGENT).output()).contains("fund=false", "_authToken=hidden");
    }

    @Test
    void anAgentHasNoNetworkUntilItIsAllowed() throws IOException {
        try (var server = new ServerSocket(0, 5, InetAddress.getByName("localhost"))) {
            String connect = ": > /dev/tcp/localhost/" + server.getLocalPort();

            assertThat(run(connect, Mode.AGENT).code()).isNotZero();
            assertThat(run(connect, Mode.AGENT_WITH_NETWORK).code()).isZero();
            assertThat(run(connect, Mode.CHECK).code()).isZero();
        }
    }

    @Test
    void aCommandWorksOnACopyOfTheUsersDatabase() {
        workspace.write("local.db", "mine");
        workspace.write("data/notes.txt", "mine too");
        workspace.write("target/app.jar", "built");

        Outcome outcome = run("echo test > local.db; cat local.db; git clean -qfdx 2> /dev/null", Mode.CHECK);

        assertThat(outcome.output()).isEqualTo("test\n");
        assertThat(outcome.restored()).containsExactly("local.db");
        assertThat(workspace.read("local.db") + ", " + workspace.read("data/notes.txt"))
                .isEqualTo("mine, mine too");
        assertThat(workspace.top.resolve("target")).doesNotExist();
    }

    @Test
    void aTestMayDeleteTheDatabaseThatItMadeLastTime() {
        assertThat(run("echo one > test.db", Mode.CHECK).code()).isZero();

        assertThat(run("rm test.db", Mode.CHECK).code()).isZero();
    }

    @Test
    void aLargeIgnoredFolderIsReadOnly() throws IOException {
        Path data = Files.createDirectory(workspace.top.resolve("data"));
        for (int i = 0; i < 400; i++) {
            Files.writeString(data.resolve(i + ".csv"), "row");
        }

        assertThat(run("rm -r data", Mode.AGENT).code()).isNotZero();
        assertThat(Disk.list(data)).hasSize(400);
    }

    @Test
    void aLinkedWorktreeSeesItsHistoryButNotTheMainTreesSecrets() {
        workspace.write(".env", "NAME=hidden\n");
        Path linked = workspace.home.resolve(".cache/atlas/worktrees/one");
        workspace.shell("git worktree add -q --detach '" + linked + "'");
        var sandbox = new Sandbox(
                new Confines(linked, linked, List.of(linked), List.of(), List.of(), workspace.environment),
                workspace.root.resolve("scratch"));

        Outcome outcome = sandbox.run(
                "git log --format=%s; touch new; cat '" + workspace.top + "/.env'; git branch more; touch ../two",
                linked,
                Mode.AGENT,
                Duration.ofMinutes(1));

        assertThat(outcome.output()).startsWith("Start\n").doesNotContain("hidden");
        assertThat(linked.resolve("new")).exists();
        assertThat(linked.resolveSibling("two")).doesNotExist();
        assertThat(workspace.top.resolve(".git/refs/heads/more")).doesNotExist();
    }

    @Test
    @Timeout(60)
    void aDaemonEndsWithItsCommand() {
        run("setsid flock lock sh -c 'touch held; sleep 300' & until [ -e held ]; do sleep 0.01; done", Mode.AGENT);

        assertThat(run("flock lock echo free", Mode.AGENT).output()).isEqualTo("free\n");
    }

    private Outcome run(String command, Mode mode) {
        return workspace.sandbox().run(command, workspace.top, mode, Duration.ofMinutes(1));
    }
}
