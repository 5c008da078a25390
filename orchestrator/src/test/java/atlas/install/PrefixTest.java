package atlas.install;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import atlas.platform.Disk;
import atlas.platform.Environment;
import atlas.platform.Program;
import atlas.platform.Text;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PrefixTest {
    @TempDir
    private Path scratch;

    private Path prefix;
    private Environment environment;

    @BeforeEach
    void aUserWithAJava() throws IOException {
        scratch = scratch.toRealPath();
        prefix = scratch.resolve("it's my tools");
        environment = new Environment(Map.of("PATH", System.getenv("PATH"), "HOME", scratch + "/home"))
                .with("JAVA_HOME", java("17.0.1"));
    }

    @Test
    void theCopyRunsThroughALinkWithItsSourceGoneAndHostsGetAPathThatOutlivesUpgrades() throws IOException {
        Path jar = jar("first");
        new Prefix(prefix, environment).install(jar);
        Files.delete(jar);
        Path link = Files.createSymbolicLink(scratch.resolve("link"), Path.of("it's my tools/bin/atlas"));

        environment = environment.with("JAVA_TOOL_OPTIONS", "-XX:+UseG1GC");
        assertThat(run(link, "connect", "claude-code").err().lines()).allMatch(line -> line.startsWith("Picked up"));
        assertThat(scratch.resolve("home/.claude.json")).content().contains(prefix + "/bin/atlas\"");
        assertThat(recordings()).containsExactly("17.0.1");

        environment = environment.with("JAVA_HOME", java("25"));
        run(link, "--version");
        run(link, "--version");
        assertThat(recordings()).containsExactly("17.0.1", "25");

        Path copy = Files.copy(link, scratch.resolve("copy"));
        assertThat(run(copy, "--version").err()).contains("parted from its folder", "link to its launcher");
    }

    @Test
    void aJavaThatIsMissingOrTooOldIsNamedWithWhatChoseIt() throws IOException {
        var target = new Prefix(prefix, environment);
        target.install(jar("first"));

        environment = environment.with("JAVA_HOME", scratch + "/gone");
        assertThat(run(target.launcher(), "status").err())
                .contains(" JAVA_HOME leads to no " + scratch + "/gone/bin/java");

        environment =
                environment.without("JAVA_HOME"::equals).with("PATH", java("11.0.2") + "/bin:" + System.getenv("PATH"));
        for (Path launcher : List.of(target.launcher(), unbuiltClone())) {
            assertThat(run(launcher, "status").err())
                    .contains("The PATH leads to", "older than 17", "version 11.0.2", "set ATLAS_JAVA_HOME");
        }
    }

    @Test
    void whatAKilledInstallLeftIsClearedAwayAndTheClassesAreRecordedAfterAll() throws IOException {
        var target = new Prefix(prefix, environment);
        Path jar = jar("first");
        Disk.write(prefix.resolve("lib/atlas/0123456789abcdef/start.sh"), "Its jar never came.");
        assertThatThrownBy(() -> new Prefix(prefix, environment.with("KILLED", "while recording")).install(jar))
                .hasMessageContaining("nothing was replaced");
        assertThat(target.launcher()).doesNotExist();

        target.install(jar);

        Path build = prefix.resolve("lib/atlas").resolve(digest("first"));
        assertThat(recordings()).hasSize(2);
        assertThat(Disk.list(build.getParent())).filteredOn(Files::isDirectory).containsExactly(build);
        assertThat(Disk.list(build)).noneMatch(Files::isDirectory);
    }

    @Test
    void anUpgradeKeepsTheBuildsThatMayBeRunning() throws IOException {
        var target = new Prefix(prefix, environment);
        target.install(jar("running"));
        Program.Running server =
                new Program(List.of(target.launcher().toString(), "mcp"), scratch, environment).start();
        assertThat(server.output().read()).isEqualTo('{');

        for (String version : List.of("old", "replaced", "new")) {
            target.install(jar(version));
        }

        server.finish();
        assertThat(Disk.filesUnder(prefix))
                .filteredOn(file -> file.endsWith("atlas.jar"))
                .map(file -> Text.digest(Disk.read(file)))
                .containsExactlyInAnyOrder(digest("running"), digest("replaced"), digest("new"));
    }

    @Test
    void aLinkToACloneIsReplacedButAnotherProgramOfThatNameIsNot() throws IOException {
        Path launcher = Files.createDirectories(prefix.resolve("bin")).resolve("atlas");
        Path clones = unbuiltClone();
        Files.createSymbolicLink(launcher, clones);
        Path jar = jar("first");

        new Prefix(prefix, environment).install(jar);
        assertThat(Files.isSymbolicLink(launcher)).isFalse();
        assertThat(clones).hasSameBinaryContentAs(Path.of("../atlas"));

        Disk.write(launcher, "#!/bin/sh\necho a database's client\n");
        assertThatThrownBy(() -> new Prefix(prefix, environment).install(jar))
                .hasMessageContaining(launcher + " is in the way");
        assertThat(launcher).content().contains("a database's client");
    }

    private Path unbuiltClone() throws IOException {
        Path clone = scratch.resolve("the clone's");
        Disk.write(
                clone.resolve("orchestrator/src/main/resources/atlas/install/start.sh"),
                Text.resource(Prefix.class, "start.sh"));
        return Files.copy(Path.of("../atlas"), clone.resolve("atlas"));
    }

    private Program.Exit run(Path launcher, String... arguments) {
        return new Program(
                        Stream.concat(Stream.of(launcher.toString()), Stream.of(arguments))
                                .toList(),
                        Path.of("/"),
                        environment)
                .run();
    }

    /** It notes a request to record classes, and plays a server. A JVM is costly, so only connect gets the real one. */
    private String java(String version) {
        Path home = scratch.resolve("java-" + version);
        Disk.write(home.resolve("bin/java"), """
                #!/bin/sh
                version=%s
                case $* in
                  -version) echo "version $version" >&2 ;;
                  --enable-native-access*) [ "${version%%%%.*}" -ge 17 ] ;;
                  *ArchiveClassesAtExit*) echo "$version" >>%s/recordings; ${KILLED:+kill -9 $PPID}; exit 1 ;;
                  *.jar\\ mcp) echo '{'; read -r request ;;
                  *.jar\\ connect*) exec %s/bin/java "$@" ;;
                esac
                """.formatted(
                        version, scratch, Text.quoted(System.getProperty("java.home"))));
        home.resolve("bin/java").toFile().setExecutable(true);
        return home.toString();
    }

    private List<String> recordings() {
        return Text.read(scratch.resolve("recordings")).lines().toList();
    }

    /** It leads to the classes under test, since the real jar is made after the tests. */
    private Path jar(String version) throws IOException {
        var manifest = new Manifest();
        Map.of(
                        "Manifest-Version",
                        "1.0",
                        "Main-Class",
                        "atlas.cli.Main",
                        "Implementation-Version",
                        version,
                        "Class-Path",
                        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                                .map(entry -> Path.of(entry).toUri().toString())
                                .collect(joining(" ")))
                .forEach(manifest.getMainAttributes()::putValue);
        Path jar = scratch.resolve(version + ".jar");
        new JarOutputStream(Files.newOutputStream(jar), manifest).close();
        return jar;
    }

    private String digest(String version) {
        return Text.digest(Disk.read(scratch.resolve(version + ".jar")));
    }
}
