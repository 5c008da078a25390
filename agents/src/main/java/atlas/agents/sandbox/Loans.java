package atlas.agents.sandbox;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import atlas.platform.Disk;
import atlas.platform.Environment;
import atlas.platform.Os;
import atlas.platform.Problem;
import atlas.platform.Program;
import atlas.platform.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The dependency folders that a job has from the user. On disk each holds only what differs from the user's. A
 * sandbox lays it over theirs, which costs nothing; for a command that gets no such overlay, the rest is copied in.
 *
 * @param back from the job's workspace to the user's
 */
record Loans(Move back, Path store, Environment environment) {
    /** In the job's workspace. A command may have removed one, or left a link in its place. */
    List<Path> folders() {
        return !Files.exists(list())
                ? List.of()
                : Stream.of(Text.read(list()).split("\0"))
                        .filter(name -> !name.isEmpty())
                        .map(Path::of)
                        .filter(folder -> Files.isDirectory(folder)
                                && Disk.real(folder).equals(folder)
                                && Files.isDirectory(source(folder)))
                        .toList();
    }

    void note(List<Path> folders) {
        Disk.write(list(), folders.stream().map(Path::toString).collect(Collectors.joining("\0")));
    }

    Path source(Path path) {
        return Disk.real(back.of(path));
    }

    /** The user's file or folder that a command would find at this path. */
    Optional<Path> behind(Path path) {
        return Optional.of(path)
                .filter(own -> !Files.isRegularFile(own) && folders().stream().anyMatch(own::startsWith))
                .map(this::source)
                .filter(Files::exists);
    }

    /** An overlay cannot change a file of another user or group, such as one that a container installed. */
    boolean areTheUsersOwn() {
        return folders().stream().allMatch(folder -> owner(folder).equals(owner(source(folder))));
    }

    /** Where overlays keep their own files. It has to be on the job's disk. */
    Path work() {
        return store.resolve("work");
    }

    void tidy() {
        // The kernel leaves a folder that is closed even to its owner.
        for (Path each : Disk.list(work())) {
            var closed = each.resolve("work").toFile();
            var unused = closed.setReadable(true) && closed.setWritable(true) && closed.setExecutable(true);
        }
        Disk.delete(work());
    }

    /** Makes each folder whole, so that it needs no overlay. */
    void settle() {
        Path draft = store.resolve("loan" + Disk.DRAFT);
        // Both share the file's blocks where the file system can. On a Mac, the PATH's cp may be GNU's.
        boolean mac = environment.os() == Os.MAC;
        for (Path folder : folders()) {
            Disk.delete(draft);
            Program.Exit exit = new Program(
                            List.of(
                                    mac ? "/bin/cp" : "cp",
                                    "-a",
                                    mac ? "-c" : "--reflink=auto",
                                    source(folder).toString(),
                                    draft.toString()),
                            store,
                            environment)
                    .deadline(Duration.ofHours(1))
                    .run();
            if (!exit.ok()) {
                throw Problem.failed(
                        "Atlas could not copy %s for a job.".formatted(source(folder)),
                        Text.line(exit.err(), 300),
                        "put that right, or work without copies: atlas resume --jobs 1");
            }
            fill(folder, draft);
            note(folders().stream().filter(other -> !other.equals(folder)).toList());
        }
        Disk.delete(draft);
    }

    private static Map<String, Object> owner(Path folder) {
        return Disk.io(() -> Files.readAttributes(folder, "unix:uid,gid"));
    }

    private static void fill(Path own, Path copy) {
        for (Path entry : Disk.list(copy)) {
            Path there = own.resolve(entry.getFileName());
            if (!Files.exists(there, NOFOLLOW_LINKS)) {
                Disk.io(() -> Files.move(entry, there));
            } else if (Disk.io(() -> Files.readAttributes(there, BasicFileAttributes.class, NOFOLLOW_LINKS))
                    .isOther()) {
                // An overlay marks a deleted file with a device.
                Disk.delete(there);
            } else if (Files.isDirectory(there, NOFOLLOW_LINKS)
                    && Files.isDirectory(entry, NOFOLLOW_LINKS)
                    && !madeAfresh(there)) {
                fill(there, entry);
            }
        }
    }

    /** An overlay's mark on a folder that was deleted and made again. */
    private static boolean madeAfresh(Path folder) {
        try {
            return Files.getAttribute(folder, "user:overlay.opaque") != null;
        } catch (IOException | IllegalArgumentException | UnsupportedOperationException e) {
            return false;
        }
    }

    private Path list() {
        return store.resolve("loans");
    }
}
