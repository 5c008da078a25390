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

        assertThat(run(link, "connect", "claude-code").err()).isEmpty();
        assertThat(scratch.resolve("home/.claude.json")).content().contains(prefix + "/bin/atlas\"");
        assertThat(recordings()).containsExactly("17.0.1");

        environment = environment.with("JAVA_HOME", java("25"));
        run(link, "--version");
        run(link, "--version");
        assertThat(recordings()).containsExactly("17.0.1", "25");

        environment = environment.with("JAVA_HOME", java("1.8.0"));
        assertThat(run(link, "--version").err()).contains("older than 17", "ATLAS_JAVA_HOME");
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
        Path clones = Files.copy(Path.of("../atlas"), scratch.resolve("clone's"));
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
        Disk.write(home.resolve("release"), "JAVA_VERSION=\"%s\"\n".formatted(version));
        Disk.write(home.resolve("bin/java"), """
                #!/bin/sh
                case $* in
                  *ArchiveClassesAtExit*) echo %s >>%s/recordings; exit 1 ;;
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
