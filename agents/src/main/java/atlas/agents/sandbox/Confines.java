package atlas.agents.sandbox;

import atlas.platform.Environment;
import java.nio.file.Path;
import java.util.List;

/**
 * Where an agent works. Git's own folders, the hooks and unlisted submodules are read-only without being named.
 *
 * @param place what relative paths start from, and where commands start
 * @param workspace what is writable: a repository's top, or a folder that is in no repository
 * @param repositories the top folders of the repositories in the workspace, outermost first
 * @param readOnly readable and never writable, inside the workspace or not
 */
public record Confines(
        Path place,
        Path workspace,
        List<Path> repositories,
        List<Path> alsoReadable,
        List<Path> readOnly,
        Environment environment) {
    public Confines {
        repositories = List.copyOf(repositories);
        alsoReadable = List.copyOf(alsoReadable);
        readOnly = List.copyOf(readOnly);
    }
}
