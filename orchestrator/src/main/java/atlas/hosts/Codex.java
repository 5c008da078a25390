package atlas.hosts;

import atlas.agents.Agent;
import atlas.agents.routing.ModelIds;
import atlas.platform.Environment;
import atlas.platform.Json;
import atlas.platform.Network;
import atlas.trackers.Trackers;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** OpenAI Codex. Its custom agents run only as subagents, so Atlas itself is a skill of the main one. */
final class Codex extends Host {
    /** Atlas's own settings, and what it needs to find its files and to have git sign a commit. */
    private static final String SETTINGS = """
            JAVA_HOME ATLAS_JAVA_HOME ATLAS_HOME ATLAS_SANDBOX ATLAS_SHELL ATLAS_TRANSCRIPTS
            XDG_CONFIG_HOME XDG_CACHE_HOME SSH_AUTH_SOCK GNUPGHOME GPG_TTY""";

    Codex() {
        super("codex", "Start codex in your repository, trust the new hook in /hooks, then type: $atlas <ticket>");
    }

    @Override
    List<Part> parts(Launcher launcher, Environment environment) {
        Path folder = folder(environment, "CODEX_HOME", ".codex");
        ObjectNode server = launcher.server().without("type");
        // Codex hands a server little but HOME and PATH, unless the variables are named.
        ArrayNode variables = server.putArray("env_vars");
        Stream.of(SETTINGS.split("\\s", -1)).forEach(variables::add);
        Network.VARIABLES.forEach(variables::add);
        new Trackers(environment, List::of, notice -> {}).variables().forEach(variables::add);
        // By itself it waits less than a rebuild takes.
        server.put("startup_timeout_sec", 120);
        return Stream.concat(
                        Stream.of(
                                new TomlServer(folder.resolve("config.toml"), server),
                                launcher.hookIn(folder.resolve("hooks.json"), this)),
                        Role.all().map(role -> agent(role, folder, environment)))
                .toList();
    }

    private static Part agent(Role role, Path folder, Environment environment) {
        String name = role.agent().title();
        if (role.agent() == Agent.ATLAS) {
            // Codex now prefers ~/.agents/skills, but other hosts read that too, and would have Atlas twice.
            return new FilePart(name, folder.resolve("skills/atlas/SKILL.md"), role.markdown(""));
        }
        ObjectNode keys = Json.object().put("name", name).put("description", role.description());
        ModelIds.firstAt("openai", role.list("model"), environment).ifPresent(id -> keys.put("model", id));
        if (!role.list("tools").contains("edit")) {
            keys.put("sandbox_mode", "read-only");
        }
        keys.put("developer_instructions", role.file().body());
        return new FilePart(
                name, folder.resolve("agents/" + role.agent().id() + ".toml"), TomlServer.lines(keys) + "\n");
    }
}
