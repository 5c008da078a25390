package atlas.openspec;

import atlas.platform.Disk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Where things lie below the folder that holds {@code openspec/}. */
record Folders(Path home) {
    static final String ARCHIVE = "archive";

    Path openspec() {
        return home.resolve("openspec");
    }

    Path specs() {
        return openspec().resolve("specs");
    }

    Path schemas() {
        return openspec().resolve("schemas");
    }

    Path changes() {
        return openspec().resolve("changes");
    }

    Path change(String name) {
        return changes().resolve(name);
    }

    Path archive() {
        return changes().resolve(ARCHIVE);
    }

    List<Path> configs() {
        return Stream.of("config.yaml", "config.yml")
                .map(openspec()::resolve)
                .filter(Files::isRegularFile)
                .toList();
    }

    /** A root that holds plans ignores a pointer to a store. */
    boolean holdsPlans() {
        return Stream.of(specs(), changes())
                .anyMatch(folder -> Files.isDirectory(folder) && !Files.exists(folder.resolve(".openspec-store")));
    }

    boolean isRoot() {
        return holdsPlans() || !configs().isEmpty();
    }

    static List<Path> visibleIn(Path folder) {
        return Disk.list(folder).stream()
                .filter(entry -> Files.isDirectory(entry)
                        && !entry.getFileName().toString().startsWith("."))
                .toList();
    }
}
