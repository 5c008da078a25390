package atlas.agents.sandbox;

import static atlas.agents.sandbox.Workspace.SECRET;
import static org.assertj.core.api.Assertions.assertThat;

import atlas.agents.sandbox.Sandbox.Mode;
import atlas.agents.sandbox.Sandbox.Outcome;
import atlas.platform.Disk;
import atlas.platform.Environment;
import atlas.platform.Text;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NoSandboxTest {
    private Workspace workspace;

    @BeforeEach
    void aProject(@TempDir Path folder) {
        workspace = new Workspace(folder);
    }

    @Test
    void itSaysWhyThereIsNone() {
        Sandbox sandbox = workspace.noSandbox();

        assertThat(sandbox.available()).isFalse();
        assertThat(sandbox.describe()).isEqualTo("none (ATLAS_SANDBOX=off)");
    }

    @Test
    void theUsersIgnoredFilesArePutBackAndTheChangedVersionIsKept() {
        workspace.write(".env", "NAME=mine");
        workspace.write("local.db", "mine");
        workspace.write("data/notes.txt", "mine");
        workspace.write("target/app.jar", "built");

        Outcome outcome = run("git clean -qfdx; echo theirs > local.db");

        assertThat(outcome.restored()).containsExactlyInAnyOrder(".env", "local.db", "data/notes.txt");
        assertThat(outcome.restored()).allMatch(name -> workspace.read(name).endsWith("mine"));
        assertThat(workspace.top.resolve("target")).doesNotExist();
        Path kept = Disk.filesUnder(workspace.environment.cacheFolder()).get(0);
        assertThat(Text.read(kept)).isEqualTo("theirs\n");
        assertThat(outcome.output()).contains(kept.getParent().toString());
    }

    @Test
    void aFileThatWasDeletedJustBeforeAKillComesBackOnTheNextStart() {
        workspace.write("local.db", "mine");
        // Atlas's cache as a kill in mid-command would leave it.
        run("cp -R ~/.cache ../at-the-kill");
        workspace.shell("rm local.db; rm -r ~/.cache; mv ../at-the-kill ~/.cache");

        assertThat(workspace.noSandbox().recover()).containsExactly("local.db");
        assertThat(workspace.read("local.db")).isEqualTo("mine");
    }

    @Test
    void aDatabaseTooLargeToCopyStillSurvivesItsDeletion() throws IOException {
        try (var database =
                new RandomAccessFile(workspace.top.resolve("large.db").toFile(), "rw")) {
            database.setLength(100_000_000);
        }

        assertThat(run("rm large.db").restored()).containsExactly("large.db");
        assertThat(workspace.top.resolve("large.db")).hasSize(100_000_000);
    }

    @Test
    void whatAtlasWritesDuringACommandIsNotTakenForDamage() {
        workspace.write("openspec/changes/login/runs/.gitignore", "*");
        workspace.write("openspec/changes/login/runs/journal", "one\n");

        assertThat(run("echo two >> openspec/changes/login/runs/journal").restored())
                .isEmpty();
    }

    @Test
    void outputHasNoSecretsAndNoTerminalEscapes() {
        workspace.write(".env", """
                export STRIPE_KEY="%s"
                BASE_URL=http://localhost:3000
                DATABASE_URL=postgres://app:dummy-db-password@localhost/app
                """.formatted(SECRET));

        assertThat(run("printf '\\033[31mred\\033[0m\\033]0;title\\007\\n'; cat .env")
                        .output())
                .isEqualTo("""
                        red
                        export STRIPE_KEY="[secret]"
                        BASE_URL=http://localhost:3000
                        DATABASE_URL=postgres://app:[secret]@localhost/app
                        """);
    }

    @Test
    void theUsersOtherSecretsAreWithheldOrMaskedWhereverTheyAreKept() {
        workspace.environment = workspace
                .environment
                .with("PGPASSWORD", "short")
                .with("STRIPE_KEY", "/dummy-key-0123456789")
                .with("DATABASE_URL", "postgres://app:dummy-db-password@localhost/app")
                .with("SONAR_PROJECT_KEY", "our-own-project")
                .with("GIT_ASKPASS", "/usr/bin/true");
        workspace.write("web/.npmrc", "//registry.invalid/:_authToken=" + SECRET + "\n");
        workspace.shell("git remote add origin https://" + "dummy012".repeat(5) + "@git.invalid/app");

        assertThat(run("echo $PGPASSWORD$STRIPE_KEY $DATABASE_URL $SONAR_PROJECT_KEY $GIT_ASKPASS; cat web/.npmrc;"
                                + " git remote get-url origin; echo /dummy-key-0123456789")
                        .output())
                .isEqualTo("""
                        postgres://app:[secret]@localhost/app our-own-project /usr/bin/true
                        //registry.invalid/:_authToken=[secret]
                        https://[secret]@git.invalid/app
                        [secret]
                        """);
    }

    @Test
    void endlessOutputIsCappedAndEndsAtTheDeadline() {
        Outcome outcome = workspace.noSandbox().run("yes", workspace.top, Mode.AGENT, Duration.ofMillis(300));

        assertThat(outcome.timedOut()).isTrue();
        assertThat(outcome.output()).hasSizeLessThan(25_000);
    }

    private Outcome run(String command) {
        return workspace.noSandbox().run(command, workspace.top, Mode.AGENT, Duration.ofMinutes(1));
    }

    @Test
    void aJobsShellIsNotOneThatWasLeftInItsVirtualenv() {
        Path job = workspace.root.resolve("job");
        Disk.write(job.resolve(".venv/bin/bash"), "#!/bin/sh\necho planted\n");
        assertThat(job.resolve(".venv/bin/bash").toFile().setExecutable(true)).isTrue();
        Environment active = workspace.environment.with("PATH", workspace.top + "/.venv/bin:" + System.getenv("PATH"));

        assertThat(new Move(workspace.top, job).in(active).find("bash")).isEqualTo(active.find("bash"));
    }
}
