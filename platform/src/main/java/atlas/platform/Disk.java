package atlas.platform;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.FileSystemException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** File operations that a kill or a full disk cannot leave half done, without checked exceptions. */
public final class Disk {
    /** Ends the name of a file that is being written. A kill can leave one; the next write reuses it. */
    public static final String DRAFT = ".atlas-draft";

    /** The pauses double, to five seconds in all. */
    private static final int MOST_TRIES = 9;

    private static final Duration FIRST_PAUSE = Duration.ofMillis(10);

    private static final Map<Path, Object> TURNS = new ConcurrentHashMap<>();

    private Disk() {}

    /** Work on files. */
    public interface Io<T> {
        T run() throws IOException;
    }

    public static <T> T io(Io<T> work) {
        try {
            return work.run();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static byte[] read(Path file) {
        return io(() -> Files.readAllBytes(file));
    }

    /** At most the first {@code bytes} of a file. */
    public static byte[] head(Path file, int bytes) {
        return io(() -> {
            try (InputStream in = Files.newInputStream(file)) {
                return in.readNBytes(bytes);
            }
        });
    }

    /** Waits until no other thread or process works under this lock file. A process that dies gives up its turn. */
    public static <T> T inTurn(Path lock, Io<T> work) {
        return io(() -> {
            Path file = Files.createDirectories(lock.getParent()).toRealPath().resolve(lock.getFileName());
            // The system's lock does not queue threads.
            synchronized (TURNS.computeIfAbsent(file, unused -> new Object())) {
                try (FileChannel channel = FileChannel.open(file, CREATE, WRITE)) {
                    channel.lock();
                    return work.run();
                }
            }
        });
    }

    public static void write(Path file, String text) {
        write(file, text.getBytes(UTF_8));
    }

    /** Replaces a file whole or not at all. It keeps its mode, and a link to it stays a link. */
    public static void write(Path file, byte[] bytes) {
        io(() -> {
            boolean exists = Files.exists(file);
            Path target = exists ? file.toRealPath() : file.toAbsolutePath();
            Path draft = target.resolveSibling("." + target.getFileName() + DRAFT);
            Files.createDirectories(target.getParent());
            try {
                var posix = Files.getFileAttributeView(target, PosixFileAttributeView.class);
                if (exists && posix != null) {
                    // The file may be private, so its draft is closed to others before anything is in it.
                    Files.write(draft, new byte[0], CREATE, WRITE, LinkOption.NOFOLLOW_LINKS);
                    Files.setPosixFilePermissions(draft, PosixFilePermissions.fromString("rw-------"));
                }
                Files.write(draft, bytes, CREATE, WRITE, TRUNCATE_EXISTING, SYNC, LinkOption.NOFOLLOW_LINKS);
                if (exists && posix != null) {
                    Files.setPosixFilePermissions(draft, posix.readAttributes().permissions());
                }
                return move(draft, target);
            } finally {
                Files.deleteIfExists(draft);
            }
        });
    }

    /** Renames in one step, over whatever file is there. */
    public static Path move(Path from, Path to) {
        return patiently(Os.HERE, () -> Files.move(from, to, StandardCopyOption.ATOMIC_MOVE));
    }

    /** Windows refuses to rename or delete what is open, and a scanner or an editor opens each new file for a moment. */
    static <T> T patiently(Os os, Io<T> work) {
        return io(() -> {
            for (int tries = 0; ; tries++) {
                try {
                    return work.run();
                } catch (NoSuchFileException | AtomicMoveNotSupportedException e) {
                    throw e;
                } catch (FileSystemException e) {
                    if (os != Os.WINDOWS || tries == MOST_TRIES) {
                        throw e;
                    }
                    LockSupport.parkNanos(FIRST_PAUSE.toNanos() << tries);
                }
            }
        });
    }

    /** For a new file or folder. On Windows it takes after its folder, and a user's own folders are private. */
    public static FileAttribute<?>[] permissions(String posix) {
        return Os.HERE == Os.WINDOWS
                ? new FileAttribute<?>[0]
                : new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(posix))};
    }

    /** Where a path really leads, through every link, whether or not its end exists. */
    public static Path real(Path path) {
        Path absolute = path.toAbsolutePath();
        try {
            return absolute.toRealPath();
        } catch (IOException e) {
            Path parent = absolute.getParent();
            if (parent == null) {
                return absolute;
            }
            // After "missing/..", a path is back among folders that exist, and its next name may be a link.
            Path resolved = real(parent).resolve(absolute.getFileName()).normalize();
            return !resolved.equals(absolute) && Files.exists(resolved) ? real(resolved) : resolved;
        }
    }

    /** A path as git, agents and Atlas's own records spell it: with slashes on every system. */
    public static String slashed(Path path) {
        return path.toString().replace(File.separatorChar, '/');
    }

    /** Where a name from someone's prose leads, if a file could have it. On Windows none has a colon, as a URL does. */
    public static Optional<Path> resolved(Path folder, String name) {
        try {
            return Optional.of(folder.resolve(name).normalize());
        } catch (InvalidPathException noName) {
            return Optional.empty();
        }
    }

    /** Whether it is a folder to walk into. A junction, as npm makes on Windows, is a link that passes for one. */
    public static boolean isOwnFolder(Path path) {
        try {
            var attributes = Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
            return attributes.isDirectory()
                    && (!attributes.isOther() || path.toRealPath().equals(path.toRealPath(LinkOption.NOFOLLOW_LINKS)));
        } catch (IOException e) {
            return false;
        }
    }

    /** A folder's entries in order; none when it does not exist. */
    public static List<Path> list(Path folder) {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        return io(() -> {
            try (Stream<Path> entries = Files.list(folder)) {
                return entries.sorted().toList();
            }
        });
    }

    /** Every file below a folder, in order; none when it does not exist. */
    public static List<Path> filesUnder(Path folder) {
        var files = new ArrayList<Path>();
        var unused = io(() -> Files.walkFileTree(folder, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                files.add(file);
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
                // Such as the draft of a file that another process is writing.
                if (Files.exists(file, LinkOption.NOFOLLOW_LINKS) && !(failure instanceof NoSuchFileException)) {
                    throw failure;
                }
                return FileVisitResult.CONTINUE;
            }
        }));
        return files.stream().filter(Files::isRegularFile).sorted().toList();
    }

    /** Removes a file or a whole folder, if it is there. Links are removed, not followed. */
    public static void delete(Path path) {
        if (isOwnFolder(path)) {
            list(path).forEach(Disk::delete);
        }
        if (Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
            // Windows does not delete a read-only file, as git's objects are.
            if (Os.HERE == Os.WINDOWS && Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS)) {
                path.toFile().setWritable(true);
            }
            var unused = patiently(Os.HERE, () -> Files.deleteIfExists(path));
        }
    }
}
