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
    @Test
    void aCheckOfSeveralLinesFailsWithAnyOfThem(@TempDir Path folder) {
        var environment = new Environment(Map.of("PATH", System.getenv("PATH")));
        CommandShell shell = CommandShell.of(environment);
        CommandShell.Call call =
                shell.call(Dialect.stoppingAtAFailedLine("echo one\nfalse\necho two", shell), environment);

        Program.Exit exit = new Program(call.words(), folder, call.environment()).run();

        assertThat(exit.ok()).isFalse();
        assertThat(exit.out().lines()).containsExactly("one");
        assertThat(Dialect.stoppingAtAFailedLine("lint\r\ntest\r\n", new CommandShell(Path.of("cmd.exe"), Os.WINDOWS)))
                .isEqualTo("lint && test");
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
