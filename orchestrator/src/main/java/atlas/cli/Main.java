package atlas.cli;

import atlas.journal.Journal;
import atlas.platform.Environment;
import atlas.platform.Os;
import atlas.platform.Overlap;
import atlas.terminal.Keyboard;
import atlas.terminal.Shell;
import atlas.terminal.WindowsConsole;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;

/** Connects the command line to this process. The launcher passes what a JVM cannot find out. */
public final class Main {
    private static volatile boolean ended;
    private static volatile boolean interrupted;

    private Main() {}

    public static void main(String[] arguments) {
        var out = new PrintStream(new FileOutputStream(FileDescriptor.out), true, WindowsConsole.charset());
        if (arguments.length == 1 && arguments[0].equals("--version")) {
            // Building the command model would take longer than all the rest.
            out.println(version());
            return;
        }
        // Nearly every command reads a journal, and Jackson takes as long to load as the command line does to parse.
        var unused = Overlap.start(Journal::warmUp);
        var err = new PrintStream(new FileOutputStream(FileDescriptor.err), true, WindowsConsole.charset());
        int columns = Integer.getInteger("atlas.columns", WindowsConsole.columns());
        InputStream in = columns > 0 ? Keyboard.ofTerminal() : System.in;
        var shell = new Shell(Path.of("").toAbsolutePath(), environment(), in, out, err, columns);
        var cli = new Cli(shell, Main::haltIfInterrupted);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            interrupted = true;
            if (!ended) {
                synchronized (err) {
                    err.println("\n" + cli.farewell());
                    // Ctrl-C also ends git, and the failure that follows from that is no news.
                    err.close();
                }
            }
            // Ctrl-C does not reach them there, and nothing else would end them.
            if (Os.HERE == Os.WINDOWS) {
                ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
            }
        }));
        int code;
        try {
            code = cli.execute(arguments);
            haltIfInterrupted();
        } finally {
            ended = true;
        }
        System.exit(code);
    }

    static String version() {
        return "atlas " + Main.class.getPackage().getImplementationVersion();
    }

    /** The launcher gives the JVM a UTF-8 locale for file names. Children get the user's own. */
    private static Environment environment() {
        var environment = new Environment(System.getenv());
        String locale = System.getProperty("atlas.locale");
        if (locale == null) {
            return environment;
        }
        return locale.isEmpty() ? environment.without("LC_ALL"::equals) : environment.with("LC_ALL", locale);
    }

    /** Ctrl-C also ends a running check, and that must not be written down as its result. */
    private static void haltIfInterrupted() {
        while (interrupted) {
            LockSupport.park();
        }
    }
}
