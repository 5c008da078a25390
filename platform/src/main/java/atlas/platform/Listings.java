package atlas.platform;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/**
 * For walks that are made again and again: what a folder holds is read anew only once its ctime has moved. Adding,
 * removing or renaming an entry moves it, and no program can set it back.
 */
public final class Listings {
    /** The coarsest clock of any file system. A folder this fresh could change again within the same tick. */
    private static final Duration TICK = Duration.ofSeconds(2);

    private static final int MOST_FOLDERS = 30_000;

    /** {@code folders} has no links; {@code files} has the other entries that are wanted. */
    public record Listing(List<Path> folders, List<Path> files) {}

    private record Known(Map<String, Object> stamp, Listing listing) {}

    private final Predicate<String> wanted;
    private final Clock clock;
    private final Map<Path, Known> known = new ConcurrentHashMap<>();

    /** {@code wanted} is asked of a file's name. */
    public Listings(Predicate<String> wanted) {
        this(wanted, Clock.systemUTC());
    }

    Listings(Predicate<String> wanted, Clock clock) {
        this.wanted = wanted;
        this.clock = clock;
    }

    /** Empty for a folder that cannot be read. */
    public Listing of(Path folder) {
        try {
            // Windows keeps no such time.
            if (Os.HERE == Os.WINDOWS) {
                return read(folder);
            }
            Instant now = clock.instant();
            Map<String, Object> stamp = Files.readAttributes(folder, "unix:ctime,ino");
            Known last = known.get(folder);
            if (last != null && last.stamp().equals(stamp)) {
                return last.listing();
            }
            Listing listing = read(folder);
            Instant changed = ((FileTime) Objects.requireNonNull(stamp.get("ctime"))).toInstant();
            if (changed.plus(TICK).isBefore(now) && known.size() < MOST_FOLDERS) {
                known.put(folder, new Known(Map.copyOf(stamp), listing));
            }
            return listing;
        } catch (IOException | DirectoryIteratorException e) {
            return new Listing(List.of(), List.of());
        }
    }

    private Listing read(Path folder) throws IOException {
        var folders = new ArrayList<Path>();
        var files = new ArrayList<Path>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
            for (Path entry : entries) {
                if (Disk.isOwnFolder(entry)) {
                    folders.add(entry);
                } else if (wanted.test(String.valueOf(entry.getFileName()))) {
                    files.add(entry);
                }
            }
        }
        return new Listing(List.copyOf(folders), List.copyOf(files));
    }
}
