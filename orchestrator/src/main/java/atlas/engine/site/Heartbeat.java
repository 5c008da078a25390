package atlas.engine.site;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import atlas.platform.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Supplier;

/** A file whose time says when a killed Atlas was last alive, by the clock of the files around it. */
record Heartbeat(Path file) {
    private static final Duration INTERVAL = Duration.ofMillis(200);
    /** A missed beat, and the moment that a command lives on after Atlas. */
    private static final Duration SLACK = Duration.ofSeconds(1);

    void beat() {
        // In place, so that it needs no room on a full disk.
        Disk.io(() -> Files.write(file, new byte[1], CREATE, WRITE, NOFOLLOW_LINKS));
    }

    boolean exists() {
        return Files.exists(file);
    }

    void remove() {
        Disk.delete(file);
    }

    <T> T during(Supplier<T> work) {
        return new Pulse(INTERVAL, this::beatAgain).during(work);
    }

    /** Never creates the file: a late beat must not bring back one that was removed. */
    private void beatAgain() {
        try {
            Files.write(file, new byte[1], WRITE, NOFOLLOW_LINKS);
        } catch (IOException ignored) {
            // An earlier time only leaves more to the user.
        }
    }

    Instant stoppedBy() {
        return Disk.io(() -> Files.getLastModifiedTime(file)).toInstant().plus(SLACK);
    }
}
