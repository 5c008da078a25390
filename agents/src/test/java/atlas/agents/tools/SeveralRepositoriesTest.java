package atlas.agents.tools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import atlas.agents.sandbox.Sandbox;
import atlas.platform.Disk;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The outer repository ignores data/ and *.db. Inside are an ignored clone, a plain clone and two submodules. */
class SeveralRepositoriesTest extends InAWorkspace {
    private static final List<String> INNER = List.of("data/api", "web", "lib", "theirs");

    @BeforeEach
    void severalRepositories() {
        for (String name : INNER) {
            workspace.write(name + "/.gitignore", ".env\n*.local\n");
            workspace.write(name + "/src/schema.db", "needle\n");
            workspace.write(name + "/my.local", "needle of mine\n");
            workspace.write(name + "/.env", "NAME=needle-hidden\n");
            workspace.repository(name);
        }
        // As git submodule add and absorbgitdirs leave them, which are slow shell scripts.
        workspace.shell("""
                mkdir .git/modules; git add lib theirs
                for name in lib theirs; do
                  printf '[submodule "%s"]\\npath = %s\\nurl = ./%s\\n' $name $name $name >> .gitmodules
                  git -C $name init -q --separate-git-dir ../.git/modules/$name
                done""");
        workspace.repositories.remove(workspace.top.resolve("theirs"));
        workspace.write("outer.db", "needle\n");
        workspace.write("outer.local", "needle\n");
        hands = new Hands(workspace);
    }

    @Test
    void oneCallCoversEachRepositoryByItsOwnIgnoreRules() {
        assertThat(hands.call("search", "pattern", "needle").lines().filter(line -> !line.startsWith("1:")))
                .containsExactly("outer.local", "data/api/src/schema.db", "web/src/schema.db", "lib/src/schema.db");
        assertThat(hands.call("list").lines())
                .contains("outer.local", "data/api/src/schema.db", "web/src/schema.db", "lib/src/schema.db")
                .doesNotContain("outer.db", "web/my.local", "web/", "lib");
        assertThat(hands.call("search", "pattern", "needle", "glob", "d*/**/src/*.db"))
                .isEqualTo("data/api/src/schema.db\n1:needle\n");
        assertThat(hands.call("list", "glob", "*/src/*.db")).isEqualTo("lib/src/schema.db\nweb/src/schema.db");
        assertThat(hands.call("list", "path", "data", "glob", "*.db")).isEqualTo("data/api/src/schema.db");
    }

    @Test
    void listedRepositoriesCanBeEditedButNotTheirGitFoldersOrIgnoredFiles() {
        for (String name : List.of("data/api", "web", "lib")) {
            assertThat(hands.call("delete", "path", name + "/src/schema.db")).doesNotStartWith("Refused");
            assertThat(hands.call("delete", "path", name + "/my.local")).contains("the user's own");
            assertThat(hands.call("write", "path", name + "/.git/hooks/pre-commit", "content", ""))
                    .contains("read-only");
        }
        assertThat(hands.call("delete", "path", "theirs/src/schema.db")).contains("read-only");
    }

    @Test
    void soCanACommandEvenInAnIgnoredFolderThatIsTooLargeToCopy() {
        workspace.shell("cd data; touch $(seq 400)");

        String output = run("for r in data/api web lib theirs; do cat $r/.env; echo new > $r/src/schema.db;"
                + " echo new > $r/my.local; git -C $r commit -qam More; mv $r $r.moved; done; rm data/1");

        assertThat(output).doesNotContain("hidden");
        assertThat(INNER.stream().map(name -> workspace.read(name + "/src/schema.db")))
                .containsExactly("new\n", "new\n", "new\n", "needle\n");
        assertThat(INNER).allMatch(name -> workspace.read(name + "/my.local").equals("needle of mine\n"));
        INNER.forEach(name -> workspace.shell("test $(git -C " + name + " rev-list --count HEAD) = 1"));
        assertThat(workspace.top.resolve("data/1")).exists();
    }

    @Test
    void filesInNoRepositoryAreOpenLessTheirSecretsAndDependencies() {
        Disk.delete(workspace.top.resolve("lib"));
        Disk.delete(workspace.top.resolve("theirs"));
        workspace.forgetGit();
        workspace.write("node_modules/left/index.js", "needle\n");
        workspace.write("env/pyvenv.cfg", "needle\n");
        workspace.write("bin/.env", "NAME=needle-hidden\n");
        hands = new Hands(workspace);

        assertThat(hands.call("search", "pattern", "needle").lines().filter(line -> !line.startsWith("1:")))
                .containsExactly("outer.db", "outer.local", "data/api/src/schema.db", "web/src/schema.db");
        assertThat(hands.call("list"))
                .contains("src/app.js", "web/src/schema.db")
                .doesNotContain("left", "pyvenv");
        assertThat(hands.call("list", "glob", "*.js")).isEqualTo("src/app.js");
        assertThat(hands.call("search", "pattern", "needle", "path", "node_modules"))
                .contains("left/index.js");
        assertThat(hands.call("delete", "path", "outer.db")).doesNotStartWith("Refused");
        assertThat(run("cat bin/.env web/.env; echo new > outer.local")).isEmpty();
        assertThat(workspace.read("outer.local")).isEqualTo("new\n");
    }

    private String run(String command) {
        Sandbox sandbox = workspace.sandbox();
        assumeTrue(sandbox.describe().equals("bubblewrap"), "needs bubblewrap");
        return sandbox.run(command, workspace.top, Sandbox.Mode.AGENT, Duration.ofMinutes(1))
                .output();
    }
}
