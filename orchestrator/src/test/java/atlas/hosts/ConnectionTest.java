package atlas.hosts;

import static atlas.hosts.Connection.Result.ADDED;
import static atlas.hosts.Connection.Result.REMOVED;
import static atlas.hosts.Connection.Result.SKIPPED;
import static atlas.hosts.Connection.Result.UNCHANGED;
import static atlas.hosts.Connection.Result.UPDATED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import atlas.agents.Agent;
import atlas.agents.AgentFiles;
import atlas.hosts.Connection.Line;
import atlas.hosts.Connection.Result;
import atlas.platform.Disk;
import atlas.platform.Environment;
import atlas.platform.Json;
import atlas.platform.Program;
import atlas.platform.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.tomlj.Toml;

class ConnectionTest {
    @TempDir
    Path home;

    private Environment environment;
    private Path launcher = Path.of("/opt/atlas/atlas");

    @BeforeEach
    void anEmptyHome() {
        environment = new Environment(Map.of("HOME", home.toString()));
    }

    @ParameterizedTest
    @MethodSource("atlas.hosts.Host#ids")
    void aHostIsConnectedOnceAndLeftAsItWas(String host) {
        assertThat(results(connection(host, true, false).connect())).containsOnly(ADDED);
        assertThat(home).isEmptyDirectory();

        assertThat(results(plain(host).connect())).hasSize(9).containsOnly(ADDED);
        List<Path> files = Disk.filesUnder(home);
        files.forEach(file -> Disk.io(() -> Files.setLastModifiedTime(file, FileTime.fromMillis(0))));
        assertThat(results(plain(host).connect())).containsOnly(UNCHANGED);
        assertThat(results(connection(host, true, false).disconnect())).containsOnly(REMOVED);
        assertThat(Disk.filesUnder(home))
                .isEqualTo(files)
                .allMatch(file -> file.toFile().lastModified() == 0);

        assertThat(results(plain(host).disconnect())).containsOnly(REMOVED);
        assertThat(home).isEmptyDirectory();
        assertThat(results(plain(host).disconnect())).containsOnly(UNCHANGED);
    }

    @Test
    void aLargePrivateConfigBehindALinkStaysAllThreeAndIsBackedUp() throws IOException {
        Path real = home.resolve("dotfiles/claude.json");
        String before = "{\n  \"history\": [" + "\"履歴\", ".repeat(300_000) + "1e400],\n  \"mcpServers\": {}\n}";
        Disk.write(real, before);
        Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-------"));
        Path link = Files.createSymbolicLink(home.resolve(".claude.json"), real);

        Path backup = backupOf(plain("claude-code").connect().get(0));

        assertThat(Json.read(Text.read(real)).at("/mcpServers/atlas").toString())
                .isEqualTo("{\"type\":\"stdio\",\"command\":\"/opt/atlas/atlas\",\"args\":[\"mcp\"]}");
        plain("claude-code").disconnect();
        assertThat(link).isSymbolicLink();
        for (Path file : List.of(real, backup)) {
            assertThat(file).hasBinaryContent(before.getBytes(UTF_8));
            assertThat(Files.getPosixFilePermissions(file)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
        }
    }

    @Test
    void whatTheUserWroteOrEditedGoesOnlyByForceAndIntoABackup() {
        Path own = home.resolve(".claude/agents/oracle.md");
        Path edited = home.resolve(".claude/agents/hermes.md");
        Disk.write(own, "My own oracle");
        assertThat(results(plain("claude-code").connect())).containsOnlyOnce(SKIPPED);
        Disk.write(edited, Text.read(edited) + "Be brief.");

        assertThat(results(plain("claude-code").disconnect())).containsOnlyOnce(SKIPPED, UNCHANGED);
        assertThat(Text.read(edited)).endsWith("Be brief.");
        connection("claude-code", false, true).disconnect();
        assertThat(Disk.filesUnder(home.resolve(".claude"))).containsExactly(own);

        Line replaced = connection("claude-code", false, true).connect().get(4);
        assertThat(replaced.result()).isEqualTo(UPDATED);
        assertThat(backupOf(replaced)).hasContent("My own oracle");
    }

    @ParameterizedTest
    @MethodSource("atlas.hosts.Host#ids")
    void aMovedLauncherIsAnUpdateAndNoEdit(String host) {
        plain(host).connect();
        launcher = Path.of("/srv/atlas/atlas");

        List<Line> lines = plain(host).connect();

        assertThat(results(lines)).startsWith(UPDATED, UPDATED, UNCHANGED);
        assertThat(lines.subList(0, 2))
                .allSatisfy(line -> assertThat(Text.read(line.file()))
                        .containsOnlyOnce("/srv/")
                        .doesNotContain("/opt/"));
    }

    @Test
    void aBrokenConfigIsLeftAloneWithWhatToAddAndTheRestIsDone() {
        Path config = home.resolve(".copilot/mcp-config.json");
        Disk.write(config, "{\n\"token\": hunter2\n}");

        List<Line> lines = connection("copilot", false, true).connect();

        assertThat(results(lines)).startsWith(SKIPPED, ADDED);
        assertThat(lines.get(0).note())
                .contains("line 2", "{\"mcpServers\":{\"atlas\":{")
                .doesNotContain("hunter2");
        assertThat(config).hasContent("{\n\"token\": hunter2\n}");
    }

    @Test
    void whatTheHostAddedSinceSurvivesADisconnect() {
        plain("claude-code").connect();
        Path state = home.resolve(".claude.json");
        Disk.write(state, Text.read(state).replaceFirst("\n}\n$", ",\n  \"numStartups\": 1\n}\n"));

        plain("claude-code").disconnect();

        assertThat(Text.read(state)).isEqualTo("{\n  \"numStartups\": 1\n}\n");
    }

    @Test
    void whatVsCodeAndCopilotShareStaysUntilBothAreGone() {
        plain("copilot").connect();
        assertThat(results(plain("vscode").connect())).startsWith(ADDED, UNCHANGED);

        assertThat(plain("copilot").disconnect().get(2).note()).isEqualTo("kept for vscode");
        assertThat(home.resolve(".copilot/agents/atlas.agent.md")).hasBinaryContent(AgentFiles.bundled(Agent.ATLAS));

        plain("vscode").disconnect();
        assertThat(home).isEmptyDirectory();
    }

    @Test
    void eachHostsVariableMovesItsFiles() {
        Stream.of("COPILOT_HOME", "CODEX_HOME", "CLAUDE_CONFIG_DIR", "XDG_CONFIG_HOME")
                .forEach(name ->
                        environment = environment.with(name, home.resolve(name).toString()));

        Stream.of("copilot", "codex", "claude-code").forEach(host -> plain(host).connect());

        assertThat(Disk.list(home)).hasSize(4);
        assertThat(Disk.filesUnder(home))
                .contains(
                        home.resolve("COPILOT_HOME/mcp-config.json"),
                        home.resolve("CODEX_HOME/config.toml"),
                        home.resolve("CLAUDE_CONFIG_DIR/.claude.json"));
    }

    @Test
    void theAgentsGetEachHostsOwnToolsAndModels() {
        plain("claude-code").connect();
        plain("codex").connect();
        String prompt = AgentFiles.load(List.of()).of(Agent.CERBERUS).prompt();

        assertThat(Text.read(home.resolve(".claude/agents/cerberus.md")))
                .contains("name: cerberus\n", "tools: Read, Grep, Glob\nmodel: sonnet\n", prompt);
        assertThat(Text.read(home.resolve(".claude/agents/prometheus.md"))).contains("Agent(oracle, hermes)");
        var reviewer = Toml.parse(Text.read(home.resolve(".codex/agents/cerberus.toml")));
        assertThat(reviewer.getString("developer_instructions")).isEqualTo(prompt + "\n");
        assertThat(reviewer.getString("sandbox_mode")).isEqualTo("read-only");
        assertThat(reviewer.getString("model")).matches("gpt-\\S+");
    }

    @Test
    void codexIsToldToHandOnWhatATrackerNeeds() {
        plain("codex").connect();

        assertThat(Toml.parse(Text.read(home.resolve(".codex/config.toml")))
                        .getArrayOrEmpty("mcp_servers.atlas.env_vars")
                        .toList())
                .contains("JIRA_URL", "JIRA_API_TOKEN", "GH_TOKEN", "AZURE_DEVOPS_EXT_PAT", "HTTPS_PROXY")
                .contains("ATLAS_JAVA_HOME", "SSL_CERT_FILE");
    }

    @Test
    void theHookReachesALauncherWhosePathAShellWouldMisread() throws IOException {
        launcher = home.resolve("it's $HOME/atlas");
        Disk.write(launcher, "#!/bin/sh\necho \"$@\"\n");
        Files.setPosixFilePermissions(launcher, PosixFilePermissions.fromString("rwx------"));

        Path hooks = plain("codex").connect().get(1).file();

        String command = Json.read(Text.read(hooks)).findValue("command").asText();
        assertThat(new Program(List.of("/bin/sh", "-c", command), home, environment)
                        .run()
                        .out())
                .isEqualTo("hook session-start --harness codex\n");
    }

    private Connection plain(String host) {
        return connection(host, false, false);
    }

    private Connection connection(String host, boolean dryRun, boolean force) {
        return new Connection(Host.named(host), launcher, environment, dryRun, force);
    }

    private static List<Result> results(List<Line> lines) {
        return lines.stream().map(Line::result).toList();
    }

    private static Path backupOf(Line line) {
        return Path.of(line.note().replace("backup: ", ""));
    }
}
