package atlas.platform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.AccessDeniedException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The rules for Windows, on whatever system the tests run. */
class WindowsTest {
    @TempDir
    private Path disk;

    @Test
    void aVariableIsTheSameInAnyCaseAndSoIsAKey() {
        var windows = new Environment(Map.of("Path", "a", "Anthropic_Api_Key", "k", "UserProfile", "me"), Os.WINDOWS);

        assertThat(windows.with("PATH", "b").withoutKeys().variables().values()).containsExactlyInAnyOrder("b", "me");
        assertThat(windows.get("ANTHROPIC_API_KEY")).contains("k");
        assertThat(windows.home()).isEqualTo(Path.of("me"));
    }

    @Test
    void aProgramIsFoundByItsEndingAndNeverAsTheScriptForBash() {
        programs("node js/npm", "node js/npm.js", "node js/npm.cmd");
        Environment windows =
                windows("\"" + disk.resolve("node js") + "\";relative").with("PATHEXT", ".EXE;.JS;.CMD");

        assertThat(windows.findAll("npm")).containsExactly(disk.resolve("node js/npm.cmd"));
        assertThat(windows.find(disk.resolve("node js/npm").toString())).contains(disk.resolve("node js/npm.cmd"));
    }

    @Test
    void theShellIsGitBashElsePowerShellElseCmdAndNeverWsl() {
        Environment windows = windows(disk.resolve("System32") + ";" + disk.resolve("Git/cmd"));
        programs("System32/bash.exe", "Git/cmd/git.exe");
        assertThat(CommandShell.of(windows).name()).isEqualTo("Windows cmd.exe");

        programs("System32/powershell.exe");
        assertThat(CommandShell.of(windows).name()).isEqualTo("Windows PowerShell 5.1");

        programs("Git/bin/bash.exe", "Git/usr/bin/bash.exe");
        assertThat(CommandShell.of(windows).program()).isEqualTo(disk.resolve("Git/bin/bash.exe"));
        assertThat(CommandShell.of(windows.with("ATLAS_SHELL", "bash")).name()).isEqualTo("Git Bash (Windows)");

        assertThat(CommandShell.of(windows.with("ATLAS_SHELL", "powershell")).syntax())
                .isEqualTo(CommandShell.Syntax.POWERSHELL);
        assertThatThrownBy(() -> CommandShell.of(windows.with("ATLAS_SHELL", "fish")))
                .hasMessageContaining("ATLAS_SHELL cannot be used");
    }

    @Test
    void aProgramsArgumentsAreQuotedAsItsRuntimeReadsThem() {
        assertThat(WindowsLine.of(List.of("git.exe", "*.md", "", "say \"hi\"", "a\\\"b", "C:\\a b\\"), windows(""))
                        .words())
                .containsExactly("git.exe", "\"*.md\"", "\"\"", "\"say \\\"hi\\\"\"", "\"a\\\\\\\"b\"", "C:\\a b\\");
    }

    @Test
    void whatCmdWouldActOnReachesAShimInAVariable() {
        WindowsLine line = WindowsLine.of(List.of("C:\\npm.cmd", "view", "%PATH% \"& calc\\"), windows(""));

        assertThat(line.words()).last().isEqualTo("\"\"%ATLAS_ARGUMENT_0%\" view \"%ATLAS_ARGUMENT_2%\"\"");
        assertThat(line.environment().get("ATLAS_ARGUMENT_2")).contains("%PATH% \"\"& calc\\\\");
        assertThatThrownBy(() -> WindowsLine.of(List.of("C:\\npm.cmd", "a\ncalc"), windows("")))
                .hasMessageContaining("line break");
    }

    @Test
    void aRenameWaitsForWhoeverHasTheFileOpenButOnlyOnWindows() {
        var tries = new AtomicInteger();
        Disk.Io<Integer> rename = () -> {
            if (tries.incrementAndGet() < 4) {
                throw new AccessDeniedException("tasks.md");
            }
            return tries.get();
        };

        assertThatThrownBy(() -> Disk.patiently(Os.LINUX, rename)).hasMessageContaining("tasks.md");
        assertThat(Disk.patiently(Os.WINDOWS, rename)).isEqualTo(4);
    }

    @Test
    void aNameThatNoFileCanHaveLeadsNowhere() {
        assertThat(Disk.resolved(disk, "src/../a.js")).contains(disk.resolve("a.js"));
        assertThat(Disk.resolved(disk, "a\0.js")).isEmpty();
    }

    private static Environment windows(String path) {
        return new Environment(Map.of("Path", path), Os.WINDOWS);
    }

    private void programs(String... names) {
        for (String name : names) {
            Disk.write(disk.resolve(name), "");
            disk.resolve(name).toFile().setExecutable(true);
        }
    }
}
