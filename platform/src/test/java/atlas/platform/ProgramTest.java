package atlas.platform;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class ProgramTest {
    private static final Environment ENVIRONMENT = new Environment(Map.of("PATH", System.getenv("PATH")));
    /** Leaves a process whose parent is gone, and which ignores TERM. */
    private static final String ORPHAN = "(trap '' TERM; sleep 300 & echo $! > draft; mv draft pid); ";

    @TempDir
    Path folder;

    @Test
    void aRunningProgramIsTalkedToAndEndsWithAllThatItStarted() throws IOException, InterruptedException {
        var keys = ENVIRONMENT.with("GH_TOKEN", "granted").with("OPENAI_API_KEY", "withheld");
        String script = ORPHAN + "echo ready >&2; read -r word; echo $word $GH_TOKEN $OPENAI_API_KEY; sleep 300";
        var running = new Program(List.of("sh", "-c", script), folder, keys)
                .granting(Set.of("GH_TOKEN"))
                .start();

        running.input().write("hello\n".getBytes(UTF_8));
        running.input().flush();

        assertThat(new BufferedReader(new InputStreamReader(running.output(), UTF_8)).readLine())
                .isEqualTo("hello granted");
        assertThat(running.end().err()).startsWith("ready");
        awaitTheOrphansEnd();
    }

    @Test
    void noProgramComesFromWhereAgentsWrite() {
        Path project = folder.resolve("project");
        Path poetrys = folder.resolve("home/.cache/pypoetry/virtualenvs/app");
        Path usersOwn = folder.resolve("home/.virtualenvs/tools");
        Disk.write(project.resolve(".git"), "");
        for (Path virtualenv : List.of(project.resolve(".venv"), poetrys, usersOwn)) {
            Path planted = virtualenv.resolve("bin/uname");
            Disk.write(planted, "#!/bin/sh\necho planted\n");
            assertThat(planted.toFile().setExecutable(true)).isTrue();
            Environment active = ENVIRONMENT
                    .with("HOME", folder + "/home")
                    .with("VIRTUAL_ENV", virtualenv.toString())
                    .with("PATH", planted.getParent() + ":" + System.getenv("PATH"));
            Environment wary = active.distrusting(project);

            assertThat(wary.uncovering(List.of("sh"))).isEqualTo(wary);
            assertThat(List.of(
                            new Program(List.of("uname"), project, wary),
                            new Program(List.of("sh", "-c", "uname"), project, wary.uncovering(List.of("uname"))),
                            Program.typed("uname", List.of(), project, active)))
                    .as(virtualenv.toString())
                    .map(program -> program.run().out().contains("planted"))
                    .containsOnly(virtualenv.equals(usersOwn));
        }
    }

    @Test
    void argumentsInputAndBothStreamsArriveAsTheyAre() {
        var exit = new Program(
                        List.of("sh", "-c", "cat; printf %s \"$1\" >&2; exit 3", "sh", "$(date) *"),
                        folder,
                        ENVIRONMENT)
                .input("größe".getBytes(UTF_8))
                .run();

        assertThat(List.of(exit.out(), exit.err(), exit.code())).containsExactly("größe", "$(date) *", 3);
    }

    @Test
    void aProgramGetsNoModelKey() {
        var environment = ENVIRONMENT.with("OPENAI_API_KEY", "dummy").with("COLOUR", "red");

        assertThat(new Program(List.of("env"), folder, environment).run().out())
                .contains("COLOUR=red")
                .doesNotContain("OPENAI");
    }

    @Test
    void aMissingProgramIsNamed() {
        assertThatThrownBy(() -> new Program(List.of("no-such-program"), folder, ENVIRONMENT).run())
                .isInstanceOf(Problem.class)
                .hasMessageContaining("no-such-program");
    }

    @Test
    void whatAProgramLeavesRunningEndsWithIt() throws Exception {
        assertThat(shell(ORPHAN + "echo done", folder).run().out()).isEqualTo("done\n");

        awaitTheOrphansEnd();
    }

    @Test
    void theDeadlineEndsAProgramThatNeitherReadsNorHeedsTerm() {
        var exit = shell("trap '' TERM; sleep 300", folder)
                .input(new byte[1 << 20])
                .deadline(Duration.ofMillis(100))
                .run();

        assertThat(exit.timedOut()).isTrue();
        assertThat(exit.ok()).isFalse();
    }

    @Test
    void interruptingTheCallerEndsTheWholeTree() throws Exception {
        var result = new CompletableFuture<Throwable>();
        var caller = new Thread(() -> shell(ORPHAN + "sleep 300", folder).run());
        caller.setUncaughtExceptionHandler((thread, thrown) -> result.complete(thrown));
        caller.start();
        await(() -> Files.exists(folder.resolve("pid")));

        caller.interrupt();

        assertThat(result.get()).isInstanceOf(CancellationException.class);
        awaitTheOrphansEnd();
    }

    @Test
    void nothingOutlivesAKilledJvm() throws Exception {
        Process jvm = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Victim.class.getName(),
                        folder.toString())
                .start();
        await(() -> Files.exists(folder.resolve("pid")) || !jvm.isAlive());

        jvm.destroyForcibly();

        awaitTheOrphansEnd();
    }

    @Test
    void longOutputKeepsItsStartAndItsEndAndSaysWhatWasCut() {
        var exit = shell("seq 100000; echo failed >&2", folder).merged(400).run();

        assertThat(exit.cut()).isTrue();
        assertThat(exit.out())
                .startsWith("1\n2\n")
                .containsPattern("\n\\[588\\d{3} bytes cut]\n99\\d{3}\n")
                .endsWith("100000\nfailed\n")
                .hasSizeLessThan(440);
    }

    @Test
    void outputThatJustFitsIsWhole() {
        assertThat(shell("printf 12345678", folder).merged(8).run().out()).isEqualTo("12345678");
    }

    @Test
    void endlessOutputIsClosedAfterItsFirstBytes() {
        var exit =
                new Program(List.of("yes"), folder, ENVIRONMENT).firstBytes(6).run();

        assertThat(List.of(exit.out(), exit.cut(), exit.timedOut())).containsExactly("y\ny\ny\n", true, false);
    }

    private static Program shell(String script, Path folder) {
        return new Program(List.of("sh", "-c", script), folder, ENVIRONMENT);
    }

    /** A process that has ended and that nobody has reaped still has an id, but no command. */
    private void awaitTheOrphansEnd() throws InterruptedException {
        long pid = Long.parseLong(Text.read(folder.resolve("pid")).strip());
        await(() -> ProcessHandle.of(pid)
                .flatMap(process -> process.info().command())
                .isEmpty());
    }

    private static void await(BooleanSupplier condition) throws InterruptedException {
        while (!condition.getAsBoolean()) {
            Thread.sleep(10);
        }
    }

    static final class Victim {
        private Victim() {}

        public static void main(String[] arguments) {
            shell("sleep 0.1; " + ORPHAN + "sleep 300", Path.of(arguments[0])).run();
        }
    }
}
