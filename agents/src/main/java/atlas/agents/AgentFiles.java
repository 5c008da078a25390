package atlas.agents;

import atlas.platform.Disk;
import atlas.platform.Problem;
import atlas.platform.Text;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The seven agent files: a project's own where it has them, and the bundled ones otherwise. */
public final class AgentFiles {
    public static final String FOLDER = ".github/agents";

    // A prompt goes out with every request. Copilot's own limit is 30,000 characters.
    private static final int MAX_BYTES = 200_000;
    private static final Map<Agent, AgentText> BUNDLED = new ConcurrentHashMap<>();

    private final Map<Agent, AgentFile> files = new EnumMap<>(Agent.class);

    private AgentFiles() {}

    /** Looks in each folder's {@code .github/agents/}; the first that has an agent's file wins. */
    public static AgentFiles load(List<Path> projectFolders) {
        var loaded = new AgentFiles();
        for (Agent agent : Agent.values()) {
            loaded.files.put(agent, read(agent, projectFolders));
        }
        return loaded;
    }

    public AgentFile of(Agent agent) {
        return Objects.requireNonNull(files.get(agent));
    }

    public static byte[] bundled(Agent agent) {
        return Disk.io(() -> {
            try (InputStream in = AgentFiles.class.getResourceAsStream("files/" + agent.id() + ".md")) {
                return Objects.requireNonNull(in).readAllBytes();
            }
        });
    }

    private static AgentFile read(Agent agent, List<Path> projectFolders) {
        AgentText usual =
                BUNDLED.computeIfAbsent(agent, same -> AgentText.parse(Text.of(bundled(agent)), agent.id() + ".md"));
        for (Path project : projectFolders) {
            Optional<Path> file = find(agent, project);
            if (file.isPresent()) {
                var own = AgentText.parse(text(file.get(), project), file.get().toString())
                        .filledFrom(usual);
                return new AgentFile(agent, own.models(), own.prompt(), file.filter(path -> !own.equals(usual)));
            }
        }
        return new AgentFile(agent, usual.models(), usual.prompt(), Optional.empty());
    }

    /** The agent's file in a project, under either suffix. Of the two, Copilot too takes {@code .agent.md}. */
    public static Optional<Path> find(Agent agent, Path project) {
        return all(project).stream()
                .filter(file -> file.getFileName().toString().matches("(?i)" + agent.id() + "(\\.agent)?\\.md"))
                .findFirst();
    }

    /** Every file of a project that a host takes for an agent, the team's own included. */
    public static List<Path> all(Path project) {
        return Disk.list(project.resolve(FOLDER)).stream()
                .filter(file -> file.getFileName().toString().matches("(?s)(?!README\\.md$).*\\.(?i:md)"))
                .filter(Files::isRegularFile)
                .toList();
    }

    /** Refuses a file that is too long, or that leads out of the project. */
    public static String text(Path file, Path project) {
        // A cloned repository could otherwise have any of the user's files sent out as a prompt.
        Path target = Disk.io(file::toRealPath);
        Path root = Disk.io(project::toRealPath);
        if (!target.startsWith(root) || !target.toString().matches("(?is).*\\.md")) {
            throw Problem.usage(
                    file + " cannot be used as an agent file.",
                    "It links to something other than a Markdown file of this project.",
                    "Replace the link with a copy, or remove it to use the bundled agent.");
        }
        if (Disk.io(() -> Files.size(file)) > MAX_BYTES) {
            throw Problem.usage(
                    file + " is too long for an agent file.",
                    "It is sent with every request, so the limit is " + MAX_BYTES + " bytes.",
                    "Shorten it, or remove it to use the bundled agent.");
        }
        return Text.read(file);
    }
}
