package atlas.agents.tools;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import atlas.platform.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class EditingTest extends InAWorkspace {
    private static final String APP = "src/app.js";
    private static final Object[] ADD_A_LINE = {"path", APP, "old", "two\n", "new", "two\nthree\n"};

    @Test
    void aFileMustBeReadOrShownBeforeItIsChanged() {
        assertThat(hands.call("edit", ADD_A_LINE)).contains("Read it before");
        assertThat(hands.call("write", "path", APP, "content", "")).contains("Read it before");

        assertThat(hands.bench.show(workspace.top.resolve(APP), 3)).isEmpty();
        assertThat(hands.bench.show(workspace.top.resolve(APP), 100)).contains("one\ntwo\n");

        assertThat(hands.call("edit", ADD_A_LINE)).isEqualTo("Edited src/app.js.");
        assertThat(workspace.read(APP)).isEqualTo("one\ntwo\nthree\n");
    }

    @Test
    void aFileInUtf16IsQuotedButNotOverwritten() {
        Path rules = workspace.top.resolve("AGENTS.md");
        byte[] saved = "\uFEFFUse tabs.\r\n".getBytes(UTF_16LE);
        Disk.write(rules, saved);

        assertThat(hands.bench.show(rules, 100).orElseThrow()).startsWith("Use tabs.");
        assertThat(hands.call("write", "path", "AGENTS.md", "content", "None.")).startsWith("Refused");
        assertThat(rules).hasBinaryContent(saved);
    }

    @Test
    void whatTheUserChangedSinceTheReadIsNotOverwritten() {
        hands.call("read", "path", APP);
        workspace.write(APP, "mine\ntwo\n");

        assertThat(List.of(
                        hands.call("edit", ADD_A_LINE),
                        hands.call("write", "path", APP, "content", "theirs"),
                        hands.call("delete", "path", APP)))
                .allMatch(result -> result.contains("has changed since you read it"));
        assertThat(workspace.read(APP)).isEqualTo("mine\ntwo\n");
    }

    @Test
    void aKillBeforeOrAfterTheWriteLeavesOneEdit() {
        hands.call("read", "path", APP);
        hands.killedAfter = key -> key.startsWith("change");
        assertThatThrownBy(() -> hands.callAs("first", "edit", ADD_A_LINE)).isInstanceOf(Hands.Killed.class);
        hands.killedBefore = key -> key.startsWith("seen");
        assertThatThrownBy(() -> hands.callAs("first", "edit", ADD_A_LINE)).isInstanceOf(Hands.Killed.class);

        assertThat(hands.callAs("first", "edit", ADD_A_LINE)).startsWith("Edited");
        assertThat(hands.call("edit", "path", APP, "old", "one", "new", "1")).startsWith("Edited");
        assertThat(hands.callAs("first", "edit", ADD_A_LINE)).startsWith("Edited");

        assertThat(workspace.read(APP)).isEqualTo("1\ntwo\nthree\n");
    }

    @Test
    void rewritingAFileKeepsItsBomItsLineEndsAndItsMode() throws IOException {
        Path script = workspace.write("run.cmd", "\uFEFFone\r\ntwo\r\n");
        workspace.shell("chmod +x run.cmd");
        hands.call("read", "path", "run.cmd");

        hands.call("write", "path", "run.cmd", "content", "1\n2\n3\n");

        assertThat(Files.readString(script)).isEqualTo("\uFEFF1\r\n2\r\n3\r\n");
        assertThat(script).isExecutable();
    }

    @Test
    void aLineThatWasShownCutIsNotWrittenBackCut() {
        String page = "<img src='" + "A".repeat(3_000) + "'>\n";
        workspace.write("index.html", page);
        String shown = hands.call("read", "path", "index.html").substring("1\t".length());

        assertThat(hands.call("write", "path", "index.html", "content", "<h1>Hi</h1>\n" + shown))
                .endsWith("Use edit.");
        assertThat(workspace.read("index.html")).isEqualTo(page);
    }

    @Test
    void thePlanGitHooksSubmodulesAndTheOutsideAreNotWritable() {
        workspace.write(".gitmodules", "[submodule \"lib\"]\npath = vendor/lib\n");
        workspace.shell("git config core.hooksPath .hooks; ln -s .. up; ln -s ../nowhere dangling");

        for (String path : List.of(
                "openspec/changes/login/new.md",
                ".git/hooks/pre-commit",
                "web/.GIT/config",
                ".hooks/pre-commit",
                "vendor/lib/a.js",
                "../new",
                "up/new",
                "dangling",
                "dangling/new",
                "src/app.js/new",
                ".env")) {
            assertThat(hands.call("write", "path", path, "content", "x"))
                    .as(path)
                    .startsWith("Refused");
            assertThat(Files.exists(workspace.top.resolve(path))).as(path).isFalse();
        }
    }

    @Test
    void thePlannerWritesThePlanAndNothingElseEvenWhereGitIgnoresIt() {
        workspace.shell("echo openspec >> .gitignore; git rm -qr --cached openspec");
        hands.tools.addAll(0, hands.bench.editing(workspace.top.resolve("openspec/changes/login"), Watch.NONE));
        String tasks = "openspec/changes/login/tasks.md";
        hands.call("read", "path", tasks);

        assertThat(hands.call("edit", "path", tasks, "old", "Log in", "new", "Sign in"))
                .startsWith("Edited");
        assertThat(hands.call("write", "path", "src/new.js", "content", "")).contains("the only folder");
    }

    @Test
    void theUsersIgnoredFilesAreLeftAloneButTheAgentsOwnAndBuildOutputAreNot() {
        workspace.write("local.db", "mine");
        workspace.write("target/app.jar", "built");
        hands.call("read", "path", "local.db");
        hands.call("write", "path", "test.db", "content", "theirs");

        assertThat(hands.call("write", "path", "local.db", "content", "")).contains("the user's own");
        assertThat(hands.call("delete", "path", "local.db")).contains("the user's own");
        assertThat(hands.call("delete", "path", "test.db")).startsWith("Deleted");
        assertThat(hands.call("delete", "path", "target/app.jar")).startsWith("Deleted");
        assertThat(workspace.read("local.db")).isEqualTo("mine");
    }

    @Test
    void deletingALinkLeavesWhatItLeadsTo() {
        workspace.shell("ln -s src/app.js link");

        assertThat(hands.callAs("once", "delete", "path", "link")).isEqualTo("Deleted link.");
        assertThat(hands.callAs("once", "delete", "path", "link")).isEqualTo("Deleted link.");
        assertThat(workspace.top.resolve(APP)).exists();
    }

    @Test
    void aChangeHappensInsideTheWatch() {
        var events = new ArrayList<String>();
        hands.tools.addAll(0, hands.bench.editing(workspace.top, new Watch() {
            @Override
            public <T> T writing(Path file, Supplier<T> work) {
                events.add("exists: " + Files.exists(file));
                T result = work.get();
                events.add("exists: " + Files.exists(file));
                return result;
            }

            @Override
            public <T> T running(String command, Supplier<T> work) {
                throw new AssertionError("no command runs");
            }
        }));

        hands.call("write", "path", "new/file.js", "content", "");

        assertThat(events).containsExactly("exists: false", "exists: true");
    }
}
