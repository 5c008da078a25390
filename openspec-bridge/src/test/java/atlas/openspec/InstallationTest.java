package atlas.openspec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import atlas.platform.Disk;
import atlas.platform.Environment;
import atlas.platform.Overlap;
import atlas.platform.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Scripts stand in for npm and OpenSpec here; the other tests run what the real npm installed. */
class InstallationTest {
    private static final String NPM = """
            echo "$PWD [$npm_config_registry]" >> "$HOME/npm-calls"
            mkdir -p node_modules/.bin
            echo '#!/bin/sh' > node_modules/.bin/openspec
            chmod +x node_modules/.bin/openspec
            """;

    @TempDir
    Path home;

    private final List<String> notices = new CopyOnWriteArrayList<>();
    private Environment environment;

    @BeforeEach
    void setUp() {
        script("bin/npm", NPM);
        String path = home.resolve("repo/bin") + ":" + home.resolve("bin") + ":/usr/bin:/bin";
        environment = new Environment(Map.of("HOME", home.toString(), "PATH", path));
    }

    @Test
    void aRecentCopyOnThePathIsUsedWithoutBeingStarted() throws IOException {
        Path program = script("lib/bin/openspec.js", "exit 1");
        Disk.write(home.resolve("lib/package.json"), "{\"name\":\"@fission-ai/openspec\",\"version\":\"1.14.0\"}");
        Files.createSymbolicLink(home.resolve("bin/openspec"), program);

        assertThat(describe()).startsWith("OpenSpec 1.14.0, from the PATH");
        assertThat(notices).isEmpty();
    }

    @Test
    void aShimIsAskedForItsVersion() {
        script("bin/openspec", "echo 2.0.1");

        assertThat(describe()).startsWith("OpenSpec 2.0.1, from the PATH");
    }

    @Test
    void aCopyWithNoNodeToRunItAsksForNode() {
        script("bin/openspec", "[ $1 = --version ] && echo 2.0.1 || exec env no-such-node");
        Disk.write(home.resolve("repo/openspec/config.yaml"), "");

        assertThatThrownBy(() -> locate().newChange("add-login"))
                .isInstanceOfSatisfying(
                        Problem.class, problem -> assertThat(problem.next()).startsWith("install Node"));
    }

    @Test
    void anOldCopyIsPassedOverAndThePinnedOneInstalledOnce() {
        script("bin/openspec", "echo 1.6.0");

        assertThat(Overlap.map(List.of(1, 2, 3), each -> describe())).allMatch(text -> text.contains("own copy"));
        assertThat(home.resolve("npm-calls")).content().hasLineCount(1);
        assertThat(notices).singleElement().asString().startsWith("Installing OpenSpec 1.13.2");
    }

    @Test
    void nothingInTheRepositoryRunsOrSteersTheInstall() {
        script("repo/bin/openspec", "touch \"$HOME/ran\"; echo 1.13.2");
        script("repo/bin/npm", "touch \"$HOME/ran\"");
        environment = environment.with("npm_execpath", "npm-cli.js").with("npm_config_registry", "the repository's");

        assertThat(describe()).contains("own copy");
        assertThat(home.resolve("ran")).doesNotExist();
        assertThat(home.resolve("npm-calls")).content().contains(".cache/atlas/openspec/", "[]");
    }

    @Test
    void aFailedOrKilledInstallIsNotTakenForAWholeOne() {
        script("bin/npm", NPM + "echo 'npm error code ENOTFOUND' >&2; exit 1");
        assertThatThrownBy(this::describe).isInstanceOf(Problem.class).hasMessageContaining("ENOTFOUND");

        Path left = script(".cache/atlas/openspec/partial-1/node_modules/.bin/openspec", "");
        script("bin/npm", NPM);

        assertThat(describe()).contains("own copy");
        assertThat(home.resolve("npm-calls")).content().hasLineCount(2);
        assertThat(left).doesNotExist();
    }

    @Test
    void listingChangesInstallsNothing() {
        assertThat(locate().changes()).isEmpty();
        assertThat(home.resolve(".cache")).doesNotExist();
    }

    private String describe() {
        return locate().describe();
    }

    private OpenSpec locate() {
        return OpenSpec.locate(home.resolve("repo"), home.resolve("repo"), environment, notices::add);
    }

    private Path script(String path, String body) {
        Path file = home.resolve(path);
        Disk.write(file, "#!/bin/sh\n" + body + "\n");
        assertThat(file.toFile().setExecutable(true)).isTrue();
        return file;
    }
}
