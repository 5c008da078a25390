package atlas.agents.sandbox;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import atlas.platform.Disk;
import atlas.platform.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Keeps the user's ignored files, which no snapshot holds, safe from one command. Each is copied first. Bubblewrap
 * shows the command the copy, so the original is never touched; elsewhere the copy is put back afterwards.
 */
final class IgnoredFiles {
    // Every command pays for the copies, and each is a mount.
    private static final int MOST_FILES = 300;
    private static final long MOST_BYTES = 64L << 20;
    private static final String STAND_INS = "stand-ins";
    private static final String BACKUPS = "backups";
    private static final Set<Path> IN_USE = ConcurrentHashMap.newKeySet();

    private final Path workspace;
    private final Path store;
    private final boolean standIns;
    private final Path copies;
    private final Map<Path, String> stamps = new LinkedHashMap<>();
    private final List<Path> uncopied = new ArrayList<>();
    private final Set<Path> usersOwn = new HashSet<>();
    private final List<Path> absentJournals = new ArrayList<>();

    /** {@code store} outlives the command, and serves this workspace alone. */
    IgnoredFiles(Path workspace, Path store, boolean standIns) {
        this.workspace = workspace;
        this.store = store;
        this.standIns = standIns;
        copies = store.resolve(standIns ? STAND_INS : BACKUPS)
                .resolve(UUID.randomUUID().toString());
    }

    /** Puts back what a command had deleted when Atlas was killed, and sets aside the other copies that differ. */
    static List<String> recover(Path workspace, Path store) {
        var restored = new ArrayList<String>();
        for (Path left : Disk.list(store.resolve(BACKUPS))) {
            if (IN_USE.add(left)) {
                for (Path copy : Disk.filesUnder(left)) {
                    Path name = left.relativize(copy);
                    Path file = workspace.resolve(name);
                    if (!Files.exists(file, NOFOLLOW_LINKS)) {
                        move(copy, file);
                        restored.add(Disk.slashed(name));
                    } else if (!same(copy, file)) {
                        move(copy, aside(store, left).resolve(name));
                    }
                }
                Disk.delete(left);
            }
        }
        Disk.list(store.resolve(STAND_INS)).stream()
                .filter(left -> !IN_USE.contains(left))
                .forEach(Disk::delete);
        return restored;
    }

    /** Copies the files of the survey, the smallest entries first, less those that earlier commands made. */
    void keep(Map<Path, List<Path>> ignored, Set<Path> hidden) {
        IN_USE.add(copies);
        Set<String> made =
                Files.exists(madeList()) ? Text.read(madeList()).lines().collect(Collectors.toSet()) : Set.of();
        long bytes = 0;
        int count = 0;
        for (var entry : ignored.entrySet().stream()
                .sorted(Comparator.comparingInt(each -> each.getValue().size()))
                .toList()) {
            List<Path> own = entry.getValue().stream()
                    .filter(file -> !made.contains(record(file)))
                    .toList();
            usersOwn.addAll(own);
            List<Path> files = own.stream()
                    .filter(file ->
                            hidden.stream().noneMatch(file::startsWith) && Files.isRegularFile(file, NOFOLLOW_LINKS))
                    .filter(Files::isReadable)
                    .toList();
            count += files.size();
            if (count > MOST_FILES) {
                uncopied.add(entry.getKey());
                files.forEach(this::link);
                continue;
            }
            for (Path file : files) {
                long size = file.toFile().length();
                if (bytes + size > MOST_BYTES) {
                    uncopied.add(file);
                    link(file);
                } else {
                    bytes += size;
                    copy(file);
                }
            }
        }
    }

    /** Each original with its copy. */
    Map<Path, Path> copies() {
        return stamps.keySet().stream().collect(Collectors.toMap(file -> file, this::copyOf));
    }

    /** Files and folders past the limits. A sandbox makes them read-only. */
    List<Path> uncopied() {
        return uncopied;
    }

    /** Where the changed versions go, as the change may have been the user's own. */
    Path aside() {
        return aside(store, copies);
    }

    /** Undoes what the command did to the files, and names them. */
    List<String> restore() {
        var restored = new ArrayList<String>();
        stamps.forEach((file, stamp) -> {
            Path copy = copyOf(file);
            if (stamp(standIns ? copy : file).equals(stamp) || same(copy, file)) {
                return;
            }
            Path name = workspace.relativize(file);
            if (!standIns) {
                if (Files.exists(file, NOFOLLOW_LINKS)) {
                    move(file, aside().resolve(name));
                }
                move(copy, file);
            }
            restored.add(Disk.slashed(name));
        });
        // SQLite would replay the discarded version's journal into the user's database.
        absentJournals.stream()
                .filter(Files::exists)
                .forEach(journal -> move(journal, aside().resolve(workspace.relativize(journal))));
        Disk.delete(copies);
        IN_USE.remove(copies);
        return restored;
    }

    /** Notes the files that are new since {@link #keep}: a test must be able to delete its own database next time. */
    void noteMade(Map<Path, List<Path>> ignored) {
        String made = ignored.values().stream()
                .flatMap(List::stream)
                .filter(file -> !usersOwn.contains(file))
                .map(this::record)
                .collect(Collectors.joining("\n"));
        synchronized (IN_USE) {
            if (!made.isEmpty() || Files.exists(madeList())) {
                Disk.write(madeList(), made);
            }
        }
    }

    private void copy(Path file) {
        Path copy = copyOf(file);
        // Outside the folder of copies until it is whole, so that recovery never puts back half a file.
        Path draft = store.resolve(STAND_INS).resolve(copies.getFileName() + Disk.DRAFT);
        IN_USE.add(draft);
        String stamp = stamp(file);
        Disk.io(() -> {
            Files.createDirectories(store.resolve(STAND_INS));
            Files.createDirectories(copy.resolve("..").normalize());
            Files.copy(file, draft, COPY_ATTRIBUTES, REPLACE_EXISTING);
            return Disk.move(draft, copy);
        });
        IN_USE.remove(draft);
        stamps.put(file, standIns ? stamp(copy) : stamp);
        Stream.of("-wal", "-shm", "-journal")
                .map(suffix -> Path.of(file + suffix))
                .filter(Files::notExists)
                .forEach(absentJournals::add);
    }

    /** A second name costs nothing and outlives a deletion, though not a change in place. */
    private void link(Path file) {
        if (standIns) {
            return;
        }
        try {
            Files.createDirectories(copyOf(file).resolve("..").normalize());
            Files.createLink(copyOf(file), file);
            stamps.put(file, stamp(file));
        } catch (IOException ignored) {
            // It lies on another disk than the store.
        }
    }

    private Path copyOf(Path file) {
        return copies.resolve(workspace.relativize(file));
    }

    private Path madeList() {
        return store.resolve("made");
    }

    /** With its stamp, so that a made file that the user then changes becomes theirs. */
    private String record(Path file) {
        return stamp(file) + " " + workspace.relativize(file);
    }

    private static Path aside(Path store, Path copies) {
        return store.resolve("set-aside").resolve(String.valueOf(copies.getFileName()));
    }

    private static String stamp(Path file) {
        try {
            var attributes = Files.readAttributes(file, BasicFileAttributes.class, NOFOLLOW_LINKS);
            return attributes.size() + "@" + attributes.lastModifiedTime();
        } catch (IOException e) {
            return "missing";
        }
    }

    private static boolean same(Path copy, Path file) {
        return Files.isRegularFile(file, NOFOLLOW_LINKS) && Disk.io(() -> Files.mismatch(copy, file)) < 0;
    }

    private static void move(Path from, Path to) {
        Disk.io(() -> {
            Files.createDirectories(to.resolve("..").normalize());
            return Files.move(from, to, REPLACE_EXISTING);
        });
    }
}
