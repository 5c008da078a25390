package atlas.agents.tools;

import static atlas.agents.sandbox.Workspace.SECRET;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import atlas.agents.sandbox.Confines;
import atlas.agents.sandbox.Sandbox;
import atlas.agents.sandbox.Sandbox.Mode;
import atlas.agents.sandbox.Supplies;
import atlas.platform.Disk;
import atlas.platform.Overlap;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A job works in a private copy of a workspace that has an ignored clone in data/api. */
class JobsTest extends InAWorkspace {
    @BeforeEach
    void aProjectWithItsDependenciesInstalled() {
        workspace.write("data/api/.gitignore", "node_modules/\n.env\n");
        workspace.repository("data/api");
        workspace.write("data/api/node_modules/deep/index.js", "deep\n");
        workspace.write("data/api/.env", "NAME=hidden\n");
        workspace.write("data/keys/.env", "API_TOKEN=" + SECRET + "\n");
        workspace.write("data/settings.json", "local\n");
        workspace.write("target/classes/App.class", "stale\n");
        workspace.write("node_modules/left/index.js", "left\n");
        workspace.write("node_modules/old/index.js", "old\n");
        workspace.write("node_modules/gone/index.js", "gone\n");
        workspace.write("py/.gitignore", "*\n");
        workspace.write("py/pyvenv.cfg", "");
        workspace.write("py/lib/python3/site-packages/app.pth", workspace.top + "/src\n");
        workspace.write("py/bin/where", "#!/bin/sh\ncat '" + workspace.top + "/src/app.js'\n");
        workspace.shell("chmod +x py/bin/where; ln -s ../src node_modules/app; ln -s \"$PWD/src\" node_modules/linked");
        workspace.environment = workspace.environment.with("PATH", workspace.top + "/py/bin:" + System.getenv("PATH"));
    }

    @ParameterizedTest
    @EnumSource(names = {"AGENT", "CHECK_OUTSIDE"})
    void jobsAtOnceEachRunTheirOwnCodeOnTheUsersDependenciesAndChangeNone(Mode mode) {
        List<Confines> jobs = List.of(job("first"), job("second"));

        List<String> outputs = Overlap.map(jobs, job -> run(sandbox(job), job, mode, """
                basename "$PWD" > src/app.js
                cat node_modules/app/app.js node_modules/linked/app.js "$(cat py/lib/*/*/app.pth)/app.js"; where
                cat node_modules/left/index.js data/api/node_modules/deep/index.js data/settings.json
                echo changed > node_modules/left/index.js; mkdir node_modules/.cache; git status --short"""));

        String rest = "left\ndeep\nlocal\n M src/app.js\n";
        assertThat(outputs).containsExactly("first\n".repeat(4) + rest, "second\n".repeat(4) + rest);
        assertThat(workspace.read("node_modules/left/index.js")).isEqualTo("left\n");
        assertThat(workspace.top.resolve("node_modules/.cache")).doesNotExist();
        assertThat(List.of("target", "data/keys/.env", "data/api/.env"))
                .allSatisfy(name ->
                        assertThat(jobs.get(0).workspace().resolve(name)).doesNotExist());
    }

    @Test
    void whatAJobDidToItsDependenciesHoldsOutsideTheSandboxAndAfterAResume() {
        Confines job = job("first");
        run(sandbox(job), job, Mode.AGENT, "cd node_modules; rm -r old gone; mkdir old; echo new > old/new.js");
        new Supplies(workspace.confines(), job.workspace()).provide();

        assertThat(run(sandbox(job), job, Mode.CHECK_OUTSIDE, "cd node_modules; echo *; cat old/* left/*"))
                .isEqualTo("app left linked old\nnew\nleft\n");
    }

    @Test
    void theUsersPathsLeadACommandToItsOwnCopyAndToNoSecret() {
        Confines job = job("first");
        Confines other = job("second");
        assumeTrue(sandbox(job).describe().equals("bubblewrap"), "needs bubblewrap");

        String output = run(sandbox(job), job, Mode.CHECK, """
                git log --format=%%s; git branch more; git -C data/api branch more; cat '%s/src/app.js'
                cd '%s'; cat data/*/.env; echo mine > src/app.js; echo x > new; echo x > openspec/changes/login/tasks.md
                echo %s""".formatted(other.workspace(), workspace.top, SECRET));

        assertThat(output).startsWith("Start\n").endsWith("[secret]\n").doesNotContain("hidden", "one\ntwo");
        assertThat(job.workspace().resolve("src/app.js")).hasContent("mine");
        workspace.shell(
                "test -z \"$(git status --short; git branch --list more; git -C data/api branch --list more)\"");
    }

    @Test
    void fileToolsReadTheDependenciesAndNothingElseOfTheUsers() {
        Confines job = job("first");
        hands = new Hands(job);

        assertThat(hands.call("write", "path", "src/new.js", "content", "new")).doesNotStartWith("Refused");
        assertThat(hands.call("read", "path", "node_modules/app/new.js")).contains("new");
        assertThat(hands.call("read", "path", "node_modules/left/index.js")).isEqualTo("1\tleft\n");
        assertThat(hands.call("search", "pattern", "left", "path", "node_modules"))
                .endsWith("left/index.js\n1:left\n");
        assertThat(hands.call("list", "glob", "*.js")).isEqualTo("src/app.js\nsrc/new.js");
        assertThat(hands.call("read", "path", workspace.top + "/data/settings.json"))
                .contains("outside");
        assertThat(hands.call("delete", "path", workspace.top + "/node_modules/left/index.js"))
                .contains("outside");
        assertThat(hands.call("delete", "path", "openspec/changes/login/tasks.md"))
                .contains("read-only");
    }

    @Test
    void aDataSetIsLeftOutAndNamed() {
        workspace.shell("dd if=/dev/zero of=huge.db bs=1 count=0 seek=300000000");
        var supplies = new Supplies(workspace.confines(), folder("first"));

        assertThat(supplies.provide()).containsExactly("huge.db");
        supplies.forget();
        assertThat(Disk.list(workspace.environment.cacheFolder().resolve("sandbox")))
                .isEmpty();
    }

    private Path folder(String name) {
        return workspace.environment.cacheFolder().resolve("jobs").resolve(name);
    }

    private Confines job(String name) {
        Path folder = folder(name);
        for (Path top : workspace.repositories) {
            Path copy = folder.resolve(workspace.top.relativize(top));
            Path git = folder(name + "-git").resolve(top.getFileName());
            Disk.write(git.resolve("commondir"), top + "/.git\n");
            Disk.write(copy.resolve(".git"), "gitdir: " + git + "\n");
            workspace.shell(
                    "git -C '%s' rev-parse HEAD > '%s/HEAD'; git -C '%s' reset -q --hard".formatted(top, git, copy));
        }
        assertThat(new Supplies(workspace.confines(), folder).provide()).isEmpty();
        return workspace.confines().copiedTo(folder);
    }

    private Sandbox sandbox(Confines job) {
        return new Sandbox(
                job, workspace.root.resolve("scratch").resolve(job.workspace().getFileName()));
    }

    private static String run(Sandbox sandbox, Confines job, Mode mode, String command) {
        return sandbox.run(command, job.place(), mode, Duration.ofMinutes(1)).output();
    }
}
