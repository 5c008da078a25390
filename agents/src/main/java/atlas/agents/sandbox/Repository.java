package atlas.agents.sandbox;

import atlas.platform.Disk;
import atlas.platform.Environment;
import atlas.platform.Program;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The few questions that confinement asks of git, about one folder. */
public record Repository(Path folder, Environment environment) {
    /** Where git keeps its own things. In a linked worktree, {@code common} lies elsewhere. */
    record Internals(Path top, Path own, Path common, Path hooks) {}

    public Program git(List<String> arguments) {
        // An agent can make a repository inside the workspace, and git would run the monitor that it names.
        var command = new ArrayList<>(List.of("git", "--no-optional-locks", "-c", "core.fsmonitor=false"));
        command.addAll(arguments);
        return new Program(command, folder, environment);
    }

    /** What {@code git ls-files} lists under the folder, ignore rules applied; empty outside a repository. */
    public Optional<List<String>> files(String... options) {
        var arguments = new ArrayList<>(List.of("ls-files", "-z", "--exclude-standard"));
        arguments.addAll(List.of(options));
        Program.Exit exit = git(arguments).run();
        return exit.ok() ? Optional.of(entries(exit).toList()) : Optional.empty();
    }

    public boolean ignores(Path path) {
        return git(List.of("check-ignore", "-q", "--", path.toString())).run().ok();
    }

    Optional<Internals> internals() {
        Program.Exit exit = git(List.of("rev-parse", "--git-dir", "--git-common-dir", "--git-path", "hooks"))
                .run();
        List<Path> paths =
                exit.out().lines().map(folder::resolve).map(Disk::real).toList();
        if (!exit.ok() || paths.size() != 3) {
            return Optional.empty();
        }
        // Husky points git at .husky/_, whose scripts call the ones a level up.
        Path hooks = paths.get(2).endsWith("_") ? paths.get(2).resolve("..").normalize() : paths.get(2);
        return Optional.of(new Internals(folder, paths.get(0), paths.get(1), hooks));
    }

    public List<Path> submodules() {
        if (!Files.isRegularFile(folder.resolve(".gitmodules"))) {
            return List.of();
        }
        return entries(git(List.of("config", "-z", "-f", ".gitmodules", "--get-regexp", "^submodule\\..*\\.path$"))
                        .run())
                .map(entry -> Disk.real(folder.resolve(entry.substring(entry.indexOf('\n') + 1))))
                // The file comes with the repository, so it must not be able to name anything outside.
                .filter(path -> path.startsWith(folder) && !path.equals(folder))
                .toList();
    }

    private static Stream<String> entries(Program.Exit exit) {
        return Stream.of(exit.out().split("\0", -1)).filter(entry -> !entry.isEmpty());
    }
}
