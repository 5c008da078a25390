package atlas.git;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import atlas.platform.Program;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * A git that answers one question after another, since to start one takes far longer than to ask. It ends when
 * none has come for a moment: it holds packs open, which Windows would not let the user's gc remove.
 */
final class Batch {
    private static final long IDLE_MILLIS = 400;
    private static final Set<Batch> OPEN = ConcurrentHashMap.newKeySet();
    private static final ScheduledExecutorService CLOCK = Executors.newSingleThreadScheduledExecutor(work -> {
        var thread = new Thread(work);
        thread.setDaemon(true);
        return thread;
    });

    static {
        // A JVM with a live child takes 300 ms longer to exit.
        Runtime.getRuntime().addShutdownHook(new Thread(() -> OPEN.forEach(batch -> batch.endIfIdle(0))));
        var unused = CLOCK.scheduleWithFixedDelay(
                () -> OPEN.forEach(batch -> batch.endIfIdle(IDLE_MILLIS)),
                IDLE_MILLIS,
                IDLE_MILLIS / 2,
                TimeUnit.MILLISECONDS);
    }

    /** Reads one answer, and no more. */
    interface Answer<T> {
        T from(InputStream output) throws IOException;
    }

    private final Program program;
    private final ReentrantLock turn = new ReentrantLock();
    private Program.@Nullable Running git;
    private long answeredAt;

    Batch(Program program) {
        this.program = program;
    }

    /** The question has a character for each byte. */
    <T> T ask(String question, Answer<T> answer) {
        turn.lock();
        try {
            if (git == null) {
                git = program.start();
                OPEN.add(this);
            }
            git.input().write(question.getBytes(ISO_8859_1));
            git.input().flush();
            return answer.from(git.output());
        } catch (IOException e) {
            throw Git.failure(e.getMessage() + " " + end());
        } finally {
            answeredAt = System.nanoTime();
            turn.unlock();
        }
    }

    /** What comes before the next {@code end}, with a character for each byte. */
    static String upTo(char end, InputStream output) throws IOException {
        var bytes = new ByteArrayOutputStream();
        for (int next = output.read(); next != end; next = output.read()) {
            if (next < 0) {
                throw new EOFException("It gave no answer.");
            }
            bytes.write(next);
        }
        return bytes.toString(ISO_8859_1);
    }

    private void endIfIdle(long millis) {
        if (turn.tryLock()) {
            try {
                if (System.nanoTime() - answeredAt >= TimeUnit.MILLISECONDS.toNanos(millis)) {
                    end();
                }
            } finally {
                turn.unlock();
            }
        }
    }

    /** Returns its errors. */
    private String end() {
        Program.Running ending = git;
        git = null;
        OPEN.remove(this);
        return ending == null ? "" : ending.finish().err();
    }
}
