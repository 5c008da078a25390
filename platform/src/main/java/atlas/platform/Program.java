package atlas.platform;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One call of an outside program. It gets no keys and no terminal, and its arguments never pass through a shell.
 * What it starts ends with it: when it exits, at its deadline, and when the JVM dies.
 */
public final class Program {
    private static final Duration DRAIN = Duration.ofSeconds(2);
    /** Between TERM and KILL, for git to remove its lock files. */
    private static final Duration GRACE = Duration.ofMillis(500);

    private static final int ERROR_BYTES = 256 * 1024;

    /** How a program ended. */
    public static final class Exit {
        private final int code;
        private final boolean timedOut;
        private final boolean cut;
        private final byte[] out;
        private final String err;

        private Exit(int code, boolean timedOut, Capture out, Capture err) {
            this.code = code;
            this.timedOut = timedOut;
            this.cut = out.cut();
            this.out = out.bytes();
            this.err = new String(err.bytes(), UTF_8);
        }

        public int code() {
            return code;
        }

        public boolean timedOut() {
            return timedOut;
        }

        public boolean ok() {
            return code == 0 && !timedOut;
        }

        /** Whether there was more output than the caller asked to keep. */
        public boolean cut() {
            return cut;
        }

        public byte[] bytes() {
            return out;
        }

        public String out() {
            return new String(out, UTF_8);
        }

        public String err() {
            return err;
        }
    }

    /** A program whose pipes stay open. It ends when it is told to, and when the JVM dies. */
    public static final class Running {
        private final Process process;
        private final Capture err;
        private @Nullable Exit exit;

        private Running(Process process) {
            this.process = process;
            this.err = new Capture(process.getErrorStream(), ERROR_BYTES, ERROR_BYTES);
        }

        public OutputStream input() {
            return process.getOutputStream();
        }

        public InputStream output() {
            return process.getInputStream();
        }

        /** As {@link #end}, for a program that exits by itself once its input is closed. */
        public Exit finish() {
            try {
                input().close();
                process.waitFor(GRACE.toMillis(), TimeUnit.MILLISECONDS);
            } catch (IOException ignored) {
                // It has gone already.
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
            return end();
        }

        /** Ends it and all that it started, unless that has been done. The exit holds its errors, and no output. */
        public synchronized Exit end() {
            if (exit == null) {
                stop(process);
                Reaper.INSTANCE.end(id(process, true));
                try {
                    err.await(System.nanoTime() + DRAIN.toNanos());
                    exit = new Exit(process.waitFor(), false, new Capture(InputStream.nullInputStream(), 0, 0), err);
                } catch (InterruptedException e) {
                    throw Overlap.cancelled();
                }
            }
            return exit;
        }
    }

    private final List<String> arguments;
    private final Path folder;
    private final Environment environment;
    private Set<String> granted = Set.of();
    private Duration deadline = Duration.ofMinutes(10);
    private byte[] input = {};
    private boolean terminal;
    private boolean inherited;
    private boolean merged;
    private int headBytes = Integer.MAX_VALUE;
    private int tailBytes;

    public Program(List<String> arguments, Path folder, Environment environment) {
        this.arguments = List.copyOf(arguments);
        this.folder = folder;
        this.environment = environment;
    }

    /** Has the system's shell read {@code start}, which the user wrote, with a trusted PATH. The arguments stay text. */
    public static Program typed(String start, List<String> arguments, Path folder, Environment environment) {
        Environment trusted = environment.distrustingProjectsAround(folder).withTrustedPath();
        if (Os.HERE == Os.WINDOWS) {
            WindowsLine line = WindowsLine.typed(start, arguments, trusted);
            return new Program(line.words(), folder, line.environment());
        }
        var words = new ArrayList<>(List.of("/bin/sh", "-c", start + " \"$@\"", "sh"));
        words.addAll(arguments);
        return new Program(words, folder, trusted);
    }

    public Program deadline(Duration limit) {
        deadline = limit;
        return this;
    }

    /** Lets a program have the keys that are meant for it. */
    public Program granting(Set<String> keys) {
        granted = Set.copyOf(keys);
        return this;
    }

    public Program input(byte[] bytes) {
        input = bytes.clone();
        return this;
    }

    /**
     * Leaves the program the controlling terminal, so that it can ask for a passphrase. It then shares the JVM's
     * process group, so a child that it has orphaned cannot be found and ended.
     */
    public Program keepTerminal() {
        terminal = true;
        return this;
    }

    /** Hands the terminal and all three streams to a program that a person works in, for as long as they like. */
    public Program inheritIo() {
        inherited = true;
        return keepTerminal().deadline(Duration.ofDays(365));
    }

    /** Puts errors in with the output, and keeps about {@code maxBytes}: its start, a note of the cut, and its end. */
    public Program merged(int maxBytes) {
        merged = true;
        headBytes = maxBytes / 4;
        tailBytes = maxBytes - headBytes;
        return this;
    }

    /** Closes the output after {@code maxBytes}, as {@code head} does. */
    public Program firstBytes(int maxBytes) {
        headBytes = maxBytes;
        tailBytes = 0;
        return this;
    }

    /** Leaves the program running, with no deadline, for the caller to talk to. */
    public Running start() {
        return new Running(launch(true));
    }

    private Process launch(boolean grouped) {
        List<String> words = command();
        Environment given = environment;
        if (Os.HERE == Os.WINDOWS) {
            WindowsLine line = WindowsLine.of(words, environment);
            words = line.words();
            given = line.environment();
        }
        var builder = new ProcessBuilder(grouped ? Reaper.inNewSession(words) : words)
                .directory(folder.toFile())
                .redirectErrorStream(merged);
        if (inherited) {
            builder.inheritIO();
        }
        builder.environment().clear();
        builder.environment().putAll(given.withoutKeys().variables());
        granted.forEach(key ->
                environment.get(key).ifPresent(value -> builder.environment().put(key, value)));
        Reaper.INSTANCE.ready();
        Process process = Disk.io(builder::start);
        Reaper.INSTANCE.watch(id(process, grouped));
        return process;
    }

    private static long id(Process process, boolean grouped) {
        return grouped ? -process.pid() : process.pid();
    }

    public Exit run() {
        boolean grouped = !terminal || !(inherited || hasTerminal());
        Process process = launch(grouped);
        var out = new Capture(process.getInputStream(), headBytes, tailBytes);
        var err = new Capture(process.getErrorStream(), ERROR_BYTES, ERROR_BYTES);
        try {
            boolean ended;
            try {
                feed(process);
                ended = process.waitFor(deadline.toMillis(), TimeUnit.MILLISECONDS);
            } finally {
                stop(process);
                Reaper.INSTANCE.end(id(process, grouped));
            }
            long drained = System.nanoTime() + DRAIN.toNanos();
            out.await(drained);
            err.await(drained);
            return new Exit(process.waitFor(), !ended, out, err);
        } catch (InterruptedException e) {
            throw Overlap.cancelled();
        }
    }

    private List<String> command() {
        var command = new ArrayList<>(arguments);
        String name = command.get(0);
        // On Windows even a whole path may lack its ending.
        if (Os.HERE == Os.WINDOWS || !Path.of(name).isAbsolute()) {
            Path found = environment
                    .find(name)
                    .orElseThrow(() -> Problem.failed(
                            "Atlas cannot run " + name + ".",
                            environment.has(name)
                                    ? "Its only copy on the PATH is inside the project, where agents can write."
                                    : "It is not on the PATH.",
                            "install " + name + ", then: atlas doctor"));
            command.set(0, found.toString());
        }
        return command;
    }

    /** Input goes on a thread of its own, so that the deadline also holds for a program that does not read. */
    private void feed(Process process) {
        Runnable write = () -> {
            try (OutputStream in = process.getOutputStream()) {
                in.write(input);
            } catch (IOException ignored) {
                // It ended without reading its input; the exit code says why.
            }
        };
        if (input.length == 0) {
            write.run();
        } else {
            var writer = new Thread(write);
            writer.setDaemon(true);
            writer.start();
        }
    }

    private static void stop(Process process) {
        if (!process.isAlive()) {
            return;
        }
        List<ProcessHandle> tree = Stream.concat(Stream.of(process.toHandle()), process.descendants())
                .toList();
        tree.forEach(ProcessHandle::destroy);
        process.onExit()
                .completeOnTimeout(process, GRACE.toMillis(), TimeUnit.MILLISECONDS)
                .join();
        tree.forEach(ProcessHandle::destroyForcibly);
    }

    private static boolean hasTerminal() {
        try {
            new FileInputStream("/dev/tty").close();
            return true;
        } catch (IOException e) {
            return false;
        }
    }
}
