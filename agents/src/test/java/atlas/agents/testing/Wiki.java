package atlas.agents.testing;

import atlas.platform.Disk;
import atlas.platform.Environment;
import atlas.platform.Text;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** An MCP server of the user's, installed in their home. */
public record Wiki(Environment environment) {
    public Path install() {
        Path script = environment.home().resolve("wiki.js");
        Disk.write(script, Text.resource(Wiki.class, "/atlas/agents/servers/wiki.js"));
        return script;
    }

    /** {@code settings} are JSON members, in single quotes. */
    public void configure(String settings) {
        install();
        configureOnly("'command': 'node', 'args': ['${HOME}/wiki.js'], " + settings);
    }

    public void configureOnly(String settings) {
        Disk.write(
                environment.configFolder().resolve("mcp.json"),
                "\uFEFF// Mine\r\n{'mcpServers': {'wiki': {%s,}}}"
                        .formatted(settings)
                        .replace('\'', '"'));
    }

    public List<String> comments() {
        Path file = environment.home().resolve("comments");
        return Files.exists(file) ? Text.read(file).lines().toList() : List.of();
    }
}
