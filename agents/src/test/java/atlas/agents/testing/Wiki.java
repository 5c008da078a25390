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
        return NodeProgram.install("wiki.cjs", environment.home().resolve("wiki"));
    }

    /** {@code settings} are JSON members, in single quotes. */
    public void configure(String settings) {
        install();
        configureOnly("'command': '${HOME}/wiki', " + settings);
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
