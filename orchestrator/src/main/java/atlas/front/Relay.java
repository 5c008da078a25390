package atlas.front;

import atlas.journal.Answer;
import atlas.journal.Journal;
import atlas.platform.Disk;
import atlas.platform.Json;
import atlas.platform.Problem;
import atlas.platform.Text;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The inbox of a stop whose run holds the lock. The holder claims a letter by renaming it and the sender withdraws
 * it by deleting it, so just one of them succeeds. Only a refusal is sent back: the journal is the receipt.
 */
public final class Relay {
    public static final long GLANCE_MILLIS = 100;

    private static final String POSTED = ".letter";
    private static final String CLAIMED = ".claimed";
    private static final String REFUSED = ".refused";
    private static final Duration POLL = Duration.ofMillis(20);
    private static final int POLLS_ON_OFFER = 15;

    /** With {@code asShown}, it holds only while the stop's plan or diff is as it was. */
    public record Letter(String stop, Answer answer, boolean asShown) {}

    private record Refusal(Failure refusal, boolean usage) {
        Problem problem() {
            return usage
                    ? Problem.usage(refusal.what(), refusal.cause(), refusal.next())
                    : Problem.failed(refusal.what(), refusal.cause(), refusal.next());
        }
    }

    private final Path folder;
    private volatile @Nullable Path claimed;

    private Relay(Path folder) {
        this.folder = folder;
    }

    public static Relay of(Journal journal) {
        return new Relay(journal.folder().resolve("answers"));
    }

    /** A letter that a killed sender left is no answer to this stop. */
    public void open() {
        letters().forEach(letter -> letter.toFile().delete());
        Disk.io(() -> Files.write(Files.createDirectories(folder).resolve("open"), new byte[0]));
    }

    /** The run is at work again, though its journal may not have the answer yet. */
    public void close() {
        folder.resolve("open").toFile().delete();
    }

    public boolean isOpen() {
        return Files.exists(folder.resolve("open"));
    }

    /** Whether a letter has come. Once one has, it is the answer. */
    public boolean claim() {
        if (claimed == null) {
            claimed = letters()
                    .filter(letter ->
                            letter.toFile().renameTo(beside(letter, CLAIMED).toFile()))
                    .findFirst()
                    .orElse(null);
        }
        return claimed();
    }

    public boolean claimed() {
        return claimed != null;
    }

    /** Has the claimed letter taken, tells its sender if it was refused, and returns how it went in words. */
    public String deliver(Function<Letter, Optional<Problem>> take) {
        Path posted = Objects.requireNonNull(claimed);
        String words;
        try {
            Letter letter = Json.read(Text.read(beside(posted, CLAIMED)), Letter.class);
            take.apply(letter).ifPresent(outOfDate -> {
                throw outOfDate;
            });
            words = "Answered elsewhere: " + letter.answer().choice().verb();
        } catch (Problem problem) {
            var refusal = new Refusal(Failure.of(problem), problem.kind() == Problem.Kind.USAGE);
            Disk.write(beside(posted, REFUSED), Json.write(refusal));
            words = "An answer from elsewhere was refused. " + problem.what();
        }
        Disk.delete(beside(posted, CLAIMED));
        return words;
    }

    /**
     * Whether the holder claimed the letter within a moment. If so, this waits while the answer is {@code onItsWay}
     * and the holder has come to no other stop. Its refusal is thrown.
     */
    public boolean offer(Letter letter, BooleanSupplier onItsWay) {
        Path posted = folder.resolve(UUID.randomUUID() + POSTED);
        Disk.write(posted, Json.write(letter));
        for (int poll = 0; poll < POLLS_ON_OFFER && Files.exists(posted); poll++) {
            pause();
        }
        if (posted.toFile().delete()) {
            return false;
        }
        Path refused = beside(posted, REFUSED);
        while (!Files.exists(refused)
                && (Files.exists(beside(posted, CLAIMED)) || !isOpen())
                && onItsWay.getAsBoolean()) {
            pause();
        }
        if (Files.exists(refused)) {
            Refusal refusal = Json.read(Text.read(refused), Refusal.class);
            Disk.delete(refused);
            throw refusal.problem();
        }
        return true;
    }

    private Stream<Path> letters() {
        return Disk.list(folder).stream().filter(file -> file.toString().endsWith(POSTED));
    }

    private static Path beside(Path letter, String ending) {
        return letter.resolveSibling(letter.getFileName() + ending);
    }

    private static void pause() {
        LockSupport.parkNanos(POLL.toNanos());
    }
}
