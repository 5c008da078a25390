package atlas.platform;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One small shell beside the JVM. It signals process groups, which Java cannot, and it survives a SIGKILL of Java. */
final class Reaper {
    /** Windows has neither process groups nor signals. */
    private static final boolean NEEDED = Os.HERE != Os.WINDOWS;

    private static final String PATH = "/usr/bin:/bin:" + System.getenv().getOrDefault("PATH", "");
    private static final List<String> NEW_SESSION = NEEDED ? newSession() : List.of();

    static final Reaper INSTANCE = new Reaper();

    private @Nullable Process shell;
    private int watched;
    private boolean dismissed;

    private Reaper() {
        try {
            Runtime.getRuntime().addShutdownHook(new Thread(this::dismiss));
        } catch (IllegalStateException ignored) {
            // The JVM is ending already, and the shell will end with it.
        }
    }

    /** The same command as the leader of a session: it has a process group of its own, and no terminal. */
    static List<String> inNewSession(List<String> command) {
        return Stream.concat(NEW_SESSION.stream(), command.stream()).toList();
    }

    /** Called before a program starts, so that the program is not left unwatched while the shell starts. */
    synchronized void ready() {
        if (NEEDED) {
            shell();
        }
    }

    private Process shell() {
        if (shell == null || !shell.isAlive()) {
            var builder = new ProcessBuilder(
                            inNewSession(List.of("/bin/sh", "-c", Text.resource(Reaper.class, "reaper.sh"))))
                    .directory(new File("/"))
                    .redirectError(ProcessBuilder.Redirect.DISCARD);
            builder.environment().clear();
            builder.environment().put("PATH", PATH);
            shell = Disk.io(builder::start);
        }
        return shell;
    }

    /** Has a process, or a group when {@code id} is negative, ended if the JVM dies. */
    synchronized void watch(long id) {
        watched++;
        tell("watch " + id, false);
    }

    /** Stops watching. What is left of a group has been killed when this returns. */
    synchronized void end(long id) {
        watched--;
        tell("end " + id, true);
        if (dismissed) {
            dismiss();
        }
    }

    private void tell(String line, boolean answered) {
        if (!NEEDED) {
            return;
        }
        Process listener = shell();
        try {
            listener.getOutputStream().write((line + "\n").getBytes(US_ASCII));
            listener.getOutputStream().flush();
            if (answered) {
                listener.getInputStream().read();
            }
        } catch (IOException e) {
            // Someone killed it just now. The program's result still stands, and the next call starts another.
            shell = null;
        }
    }

    /**
     * A JVM with a live child takes 300 ms longer to exit. While programs run the shell stays, or their callers
     * would take Ctrl-C for a failure of the program.
     */
    private synchronized void dismiss() {
        dismissed = true;
        if (shell != null && watched == 0) {
            shell.destroyForcibly();
            shell = null;
        }
    }

    /** macOS has the system call but not the program, so one on its PATH may well be an agent's. */
    private static List<String> newSession() {
        return new Environment(Map.of("PATH", PATH))
                .distrustingProjectsAround(Path.of(""))
                .find("setsid")
                .filter(setsid -> Os.HERE != Os.MAC)
                .map(setsid -> List.of(setsid.toString()))
                .orElse(List.of("/usr/bin/perl", "-MPOSIX=setsid", "-e", "setsid; exec {$ARGV[0]} @ARGV; exit 127"));
    }
}
