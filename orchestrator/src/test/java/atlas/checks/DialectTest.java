package atlas.checks;

import static org.assertj.core.api.Assertions.assertThat;

import atlas.platform.CommandShell;
import atlas.platform.Disk;
import atlas.platform.Environment;
import atlas.platform.Os;
import atlas.platform.Program;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DialectTest {
    @TempDir
    Path scripts;

    @Test
    void aCheckOfSeveralLinesFailsWithAnyOfThem() {
        assertThat(outcome("echo one\nfalse\necho two")).isEqualTo("one 1");
        assertThat(outcome("sh -c 'exit 3' && echo built # don't skip\n\necho two"))
                .isEqualTo("3");
        assertThat(outcome("false &&\n  echo built\necho two")).isEqualTo("1");
        assertThat(outcome("! echo TODO\necho two")).isEqualTo("TODO 1");
        var cmd = new CommandShell(Path.of("cmd.exe"), Os.WINDOWS);
        assertThat(Dialect.stoppingAtAFailedLine("lint\r\nbuild &&\r\n  test\r\n", cmd))
                .isEqualTo("lint && build && test");
    }

    @Test
    void aCheckThatIsAScriptKeepsItsMeaning() {
        assertThat(outcome("[ -f .env ] && . ./.env\n# Tests\necho one \\\n  two |\n  cat"))
                .isEqualTo("one two 0");
        assertThat(outcome("cat <<END\none\nEND\necho two")).isEqualTo("one two 0");
        assertThat(outcome("echo 'one\nand\ntwo'")).isEqualTo("one and two 0");
        assertThat(outcome("for try in false true; do\n$try && break\ndone\necho up"))
                .isEqualTo("up 0");
        assertThat(outcome("set +e\nfalse\necho $?")).isEqualTo("1 0");
    }

    /** What it prints, and its exit code. */
    private String outcome(String command) {
        var environment = new Environment(Map.of("PATH", System.getenv("PATH")));
        CommandShell shell = CommandShell.of(environment);
        CommandShell.Call call = shell.call(Dialect.stoppingAtAFailedLine(command, shell), environment);
        Program.Exit exit = new Program(call.words(), scripts, call.environment()).run();
        return exit.out().replace('\n', ' ') + exit.code();
    }

    @ParameterizedTest
    @CsvSource({
        "bash, package-lock.json package.json, ([ -d node_modules ] || npm ci) && npm test",
        "pwsh, package-lock.json package.json, if (!(Test-Path node_modules)) { npm ci }; npm test",
        "cmd, package-lock.json package.json, (if not exist node_modules npm ci) & npm test",
        "cmd, pom.xml mvnw, .\\mvnw.cmd -B -fae test",
        "powershell, build.gradle gradlew, .\\gradlew.bat cleanTest test --continue",
        "bash, manage.py, python manage.py test",
        "cmd, manage.py .venv/Scripts/python.exe, .\\.venv\\Scripts\\python manage.py test"
    })
    void aCheckIsFoundInTheWordsOfTheShellOnWindows(String shell, String files, String check, @TempDir Path project) {
        for (String file : files.split(" ", -1)) {
            Disk.write(project.resolve(file), "{\"scripts\": {\"test\": \"jest\"}, \"dependencies\": {\"a\": \"1\"}}");
        }

        assertThat(Dialect.of(
                        CheckCommands.find(project).orElseThrow(),
                        new CommandShell(Path.of(shell + ".exe"), Os.WINDOWS)))
                .isEqualTo(check);
    }
}
