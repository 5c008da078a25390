package atlas.agents.tools;

import static atlas.agents.sandbox.Workspace.SECRET;
import static org.assertj.core.api.Assertions.assertThat;

import atlas.platform.Disk;
import atlas.platform.Json;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReadingTest extends InAWorkspace {

    @Test
    void allToolDefinitionsTogetherAreSmall() {
        hands.tools.add(hands.bench.running(workspace.sandbox(), List.of(), (command, need, id) -> false, Watch.NONE));

        assertThat(Json.write(hands.tools.stream().map(Tool::spec).toList())).hasSizeLessThan(2_000);
    }

    @Test
    void linesComeBackAsTheyAreAndWhatIsCutIsSaid() {
        workspace.write("long.txt", "line\n".repeat(2_500));
        workspace.write("min.js", "x".repeat(2_100));

        assertThat(hands.call("read", "path", "src/app.js")).isEqualTo("1\tone\n2\ttwo\n");
        assertThat(hands.call("read", "path", "long.txt")).endsWith("[lines 1-2000 of 2500; read on with offset 2001]");
        assertThat(hands.call("read", "path", "long.txt", "offset", 2_500))
                .isEqualTo("2500\tline\n\n[lines 2500-2500 of 2500]");
        assertThat(hands.call("read", "path", "min.js")).endsWith("x[100 more characters cut]");
    }

    @Test
    void whatCannotBeReadIsExplained() {
        workspace.write("logo.png", "PNG\0");
        workspace.write("dump.sql", "x".repeat(Desk.LARGEST_FILE + 1));
        workspace.shell("mkfifo pipe");

        assertThat(hands.call("read", "path", "logo.png")).contains("binary");
        assertThat(hands.call("read", "path", "dump.sql")).contains("larger than 4 MB");
        assertThat(hands.call("read", "path", "pipe")).contains("cannot be opened");
        assertThat(hands.call("read", "path", "src")).contains("is a folder");
        assertThat(hands.call("read", "path", "src/ap.js")).endsWith("The nearest name is src/app.js.");
        assertThat(hands.call("read", "path", "a\0b")).contains("not a valid path");
    }

    @Test
    void nothingOutsideTheWorkspaceAndNoSecretFileIsReadEvenThroughALink() {
        Disk.write(workspace.root.resolve("outside/note"), "private");
        workspace.write(".env", "NAME=private");
        workspace.write("web/.env.local", "NAME=private");
        workspace.shell("ln -s ../outside out; ln -s .env settings");

        for (String path :
                List.of("../outside/note", "out/note", "no/../out/note", ".env", "settings", ".git/config")) {
            assertThat(hands.call("read", "path", path)).startsWith("Refused").doesNotContain("private");
            assertThat(hands.bench.show(workspace.top.resolve(path), 1_000)).isEmpty();
        }
        assertThat(hands.call("search", "pattern", "private")).isEqualTo("No matches.");
        assertThat(hands.call("search", "pattern", "private", "path", "out")).startsWith("Refused");
        assertThat(hands.call("search", "pattern", "private", "glob", "../*")).startsWith("Refused");
        assertThat(hands.call("list", "path", "out")).startsWith("Refused");
    }

    @Test
    void aDotEnvThatIsALinkIsRefusedToo() {
        workspace.write("local-settings", "NAME=private");
        workspace.shell("ln -s local-settings .env");

        assertThat(hands.call("read", "path", ".env")).contains("may hold secrets");
    }

    @Test
    void aSecretThatStrayedIntoTheCodeIsMasked() {
        workspace.write(".env", "API_TOKEN=" + SECRET);
        Path config = workspace.write("config.js", "token = '" + SECRET + "'\n");

        assertThat(List.of(
                        hands.call("read", "path", "config.js"),
                        hands.call("search", "pattern", "token ="),
                        hands.call("edit", "path", "config.js", "old", "token = '[secret]';", "new", ""),
                        hands.bench.show(config, 1_000).orElseThrow()))
                .allMatch(shown -> shown.contains("token = '[secret]'"));
        assertThat(hands.call("write", "path", "config.js", "content", "key = '[secret]'"))
                .contains("replace a secret");
    }

    @Test
    void aSecretThatIsAddedToAKnownFileIsMaskedAtOnceAndStaysSo() {
        workspace.write(".env", "PORT=80");
        workspace.write("config.js", "token = '" + SECRET + "'\n");
        assertThat(hands.call("read", "path", "config.js")).contains(SECRET);

        workspace.write(".env", "API_TOKEN=" + SECRET);
        assertThat(hands.call("read", "path", "config.js")).doesNotContain(SECRET);

        workspace.write(".env", "PORT=80");
        assertThat(hands.call("search", "pattern", "token")).contains("[secret]");
    }

    @Test
    void searchFindsNewFilesAndIgnoredOnesOnlyWhenAsked() {
        workspace.write("src/größe.py", "zero\ntwo(2)\n");
        workspace.write("target/app.js", "two\n");

        assertThat(hands.call("search", "pattern", "tw\\w")).isEqualTo("src/app.js\n2:two\nsrc/größe.py\n2:two(2)\n");
        assertThat(hands.call("search", "pattern", "two(", "glob", "*.{md,py}")).isEqualTo("src/größe.py\n2:two(2)\n");
        assertThat(hands.call("search", "pattern", "two(", "glob", "*.py")).isEqualTo("src/größe.py\n2:two(2)\n");
        assertThat(hands.call("search", "pattern", "one", "path", "src/app.js")).isEqualTo("src/app.js\n1:one\n");
        assertThat(hands.call("search", "pattern", "two", "path", "target")).isEqualTo("target/app.js\n1:two\n");
        assertThat(hands.call("search", "pattern", "--help")).isEqualTo("No matches.");
    }

    @Test
    void aMatchComesWithTheLinesAroundItAndTheyCanBeEditedAtOnce() {
        workspace.write("src/sum.js", "a\r\n7\r\nneedle\r\n--\r\nb\r\nc\r\nneedle");
        workspace.write("src/.env.local", "NAME=private\nneedle\n");
        workspace.write("src/top.js", "needle\nz\n");

        assertThat(hands.call("search", "pattern", "needle", "context", 1))
                .isEqualTo("src/sum.js\n2-7\n3:needle\n4---\n6-c\n7:needle\nsrc/top.js\n1:needle\n2-z\n");
        assertThat(hands.call("edit", "path", "src/sum.js", "old", "7", "new", "8"))
                .startsWith("Edited");

        workspace.write("src/top.js", "needle\nz\nmine\n");
        hands.call("search", "pattern", "needle", "context", 1);
        assertThat(hands.call("write", "path", "src/top.js", "content", "")).contains("has changed since");
    }

    @Test
    void manyMatchesAreCounted() {
        workspace.write("many.txt", "again\n".repeat(150));

        assertThat(hands.call("search", "pattern", "again")).contains("100:again\n[cut: 150 matching lines");

        workspace.write("many.txt", ("again\n" + "more\n".repeat(9)).repeat(50));
        assertThat(hands.call("search", "pattern", "again", "context", 999)).contains("400-more\n[cut: 50 matching");
    }

    @Test
    void aLongListIsFoldedIntoFolders() {
        workspace.write("target/app.jar", "");
        workspace.shell("mkdir src/pages; cd src/pages; touch $(seq 250)");

        assertThat(hands.call("list", "path", "src")).isEqualTo("src/app.js\nsrc/pages/ (250 files)");
        assertThat(hands.call("list", "glob", "*.md")).isEqualTo("openspec/changes/login/tasks.md");
        assertThat(hands.call("list")).doesNotContain("target");
        assertThat(hands.call("list", "path", "target")).isEqualTo("target/app.jar");
    }
}
