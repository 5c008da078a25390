package atlas.agents.sandbox;

import atlas.platform.Disk;
import atlas.platform.Environment;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Where an agent works. Git's own folders, the hooks and unlisted submodules are read-only without being named.
 *
 * @param place what relative paths start from, and where commands start
 * @param workspace what is writable: a repository's top, or a folder that is in no repository
 * @param repositories the top folders of the repositories in the workspace, outermost first
 * @param readOnly readable and never writable, inside the workspace or not
 * @param original the user's own confines, when this workspace is a job's copy of theirs
 */
public record Confines(
        Path place,
        Path workspace,
        List<Path> repositories,
        List<Path> alsoReadable,
        List<Path> readOnly,
        Environment environment,
        Optional<Confines> original) {
    public Confines {
        repositories = List.copyOf(repositories);
        alsoReadable = List.copyOf(alsoReadable);
        readOnly = List.copyOf(readOnly);
    }

    public Confines(
            Path place,
            Path workspace,
            List<Path> repositories,
            List<Path> alsoReadable,
            List<Path> readOnly,
            Environment environment) {
        this(place, workspace, repositories, alsoReadable, readOnly, environment, Optional.empty());
    }

    /** For a job whose copy of the workspace is {@code folder}. The user's plan stays readable where it is. */
    public Confines copiedTo(Path folder) {
        var move = new Move(Disk.real(workspace), Disk.real(folder));
        return new Confines(
                move.of(Disk.real(place)),
                move.to(),
                repositories.stream().map(Disk::real).map(move::of).toList(),
                alsoReadable,
                readOnly.stream()
                        .map(Disk::real)
                        .flatMap(path -> Stream.of(path, move.of(path)))
                        .distinct()
                        .toList(),
                environment,
                Optional.of(this));
    }
}
