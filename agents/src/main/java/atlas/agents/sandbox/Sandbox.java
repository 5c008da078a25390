package atlas.agents.sandbox;

import atlas.agents.sandbox.Rule.Access;
import atlas.platform.CommandShell;
import atlas.platform.Disk;
import atlas.platform.Environment;
import atlas.platform.Once;
import atlas.platform.Os;
import atlas.platform.Overlap;
import atlas.platform.Program;
import atlas.platform.Secrets;
import atlas.platform.Text;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs shell commands within {@link Confines}, as far as this machine can hold them to it. */
public final class Sandbox {
    private static final int AGENT_BYTES = 24 * 1024;
    /** Code reads a check's output, and needs every test's name. */
    private static final int CHECK_BYTES = 4 * 1024 * 1024;
    /** What each jail said when it was tried; empty if it worked. */
    private static final Map<Jail, String> TRIED = new ConcurrentHashMap<>();

    /** Who asks, which decides what the command gets. */
    public enum Mode {
        AGENT,
        AGENT_WITH_NETWORK,
        CHECK,
        CHECK_OUTSIDE;

        boolean isCheck() {
            return this == CHECK || this == CHECK_OUTSIDE;
        }
    }

    /**
     * How a command ended.
     *
     * @param output both streams, bounded, with secrets masked and no terminal escapes
     * @param restored the user's ignored files that it changed or deleted, and that are as they were again
     */
    public record Outcome(int code, boolean timedOut, String output, Duration took, List<String> restored) {}

    private record Choice(@Nullable Jail jail, String description) {}

    private final Boundary boundary;
    private final Path scratch;
    private final Confinement confinement;
    private final Once<Choice> choice = new Once<>(this::choose);
    private final Once<Boolean> overlays = new Once<>(this::canOverlay);

    /** {@code scratch} gets the commands' temporary files. The caller removes it when they are no longer wanted. */
    public Sandbox(Confines confines, Path scratch) {
        this(new Boundary(confines), scratch);
    }

    public Sandbox(Boundary boundary, Path scratch) {
        this.boundary = boundary;
        this.scratch = scratch;
        this.confinement = new Confinement(boundary, scratch);
    }

    public boolean available() {
        return choice.get().jail() != null;
    }

    /** The sandbox's name, or "none" and why. */
    public String describe() {
        return choice.get().description();
    }

    public Boundary boundary() {
        return boundary;
    }

    public Secrets secrets() {
        return boundary.secrets();
    }

    /** Puts back the ignored files that a command had deleted when Atlas was killed. Every run does this first. */
    public List<String> recover() {
        return IgnoredFiles.recover(boundary.workspace(), boundary.store());
    }

    public Outcome run(String command, Path folder, Mode mode, Duration deadline) {
        Jail jail = mode == Mode.CHECK_OUTSIDE ? null : choice.get().jail();
        Loans loans = boundary.loans();
        if (loans.folders().isEmpty()) {
            return run(command, folder, mode, deadline, jail);
        }
        // Two overlays must not write to one folder at once.
        synchronized (this) {
            try {
                if (jail == null || !overlays.get()) {
                    loans.settle();
                }
                return run(command, folder, mode, deadline, jail);
            } finally {
                loans.tidy();
            }
        }
    }

    private Outcome run(String command, Path folder, Mode mode, Duration deadline, @Nullable Jail jail) {
        Environment user = boundary.environment();
        var shell =
                new Shell(command, boundary.move().map(move -> move.in(user)).orElse(user));
        var restored = new ArrayList<>(recover());
        List<Area> areas = boundary.areas(boundary.workspace());
        List<Survey> surveys = boundary.surveys(List.of(scratch));
        Set<Path> hidden = jail == null ? Set.of() : confinement.hidden(surveys, mode);
        Secrets secrets = boundary.secrets();
        var ignored = new IgnoredFiles(boundary.workspace(), boundary.store(), jail != null && jail.substitutes());
        Program.Exit exit;
        Duration took;
        try {
            makeFolders();
            ignored.keep(
                    together(surveys.stream()
                            .filter(survey -> areas.contains(survey.area()))
                            .map(Survey::ignored)),
                    hidden);
            var words = new ArrayList<String>();
            if (jail != null) {
                List<Rule> rules = confinement.rules(jail, mode, folder, hidden, ignored);
                words.addAll(jail.prefix(
                        rules, mode != Mode.AGENT, temporary(), boundary.loans().work(), needed(shell, mode)));
            }
            CommandShell.Call call = shell.call(mode, jail != null);
            words.addAll(call.words());
            long started = System.nanoTime();
            exit = new Program(words, Disk.real(folder), call.environment())
                    .deadline(deadline)
                    .merged(mode.isCheck() ? CHECK_BYTES : AGENT_BYTES)
                    .run();
            took = Duration.ofNanos(System.nanoTime() - started);
        } finally {
            restored.addAll(ignored.restore());
        }

        Map<Path, List<Path>> left = together(
                Overlap.map(areas, area -> Survey.ignored(area, boundary.atlases(area.folder(), List.of(scratch))))
                        .stream());
        ignored.noteMade(left);
        boundary.note(left.values().stream().flatMap(List::stream));
        String output = secrets.mask(Shell.plain(exit.out()));
        if (Files.exists(ignored.aside())) {
            output +=
                    "\n[Atlas put back ignored files that changed. The changed ones are in " + ignored.aside() + "]\n";
        }
        return new Outcome(exit.code(), exit.timedOut(), output, took, List.copyOf(restored));
    }

    private static Map<Path, List<Path>> together(Stream<Map<Path, List<Path>>> ignored) {
        var all = new LinkedHashMap<Path, List<Path>>();
        ignored.forEach(all::putAll);
        return all;
    }

    /** It takes bubblewrap 0.11, Linux 5.11, and file systems that allow it. */
    private boolean canOverlay() {
        Jail jail = choice.get().jail();
        return jail != null
                && jail.substitutes()
                && boundary.loans().areTheUsersOwn()
                && tryOut(jail, confinement.overlayRules()).isEmpty();
    }

    private List<Path> needed(Shell shell, Mode mode) {
        // Only what the user approved may name more: /tmp holds other programs' sockets.
        Stream<Path> mentioned = mode.isCheck() ? shell.mentioned() : Stream.empty();
        return Stream.of(
                        shell.locations(),
                        mentioned,
                        Stream.of(boundary.environment().home()))
                .flatMap(paths -> paths)
                .toList();
    }

    private Choice choose() {
        Environment environment = boundary.environment();
        if (environment.get("ATLAS_SANDBOX").filter("off"::equalsIgnoreCase).isPresent()) {
            return new Choice(null, "none (ATLAS_SANDBOX=off)");
        }
        if (environment.os() == Os.WINDOWS) {
            return new Choice(null, "none (Atlas has none on Windows)");
        }
        Optional<Jail> found = environment.os() == Os.MAC
                ? Optional.of(new Seatbelt(Path.of("/usr/bin/sandbox-exec")))
                : environment.distrusting(boundary.workspace()).find("bwrap").map(Bubblewrap::new);
        if (found.isEmpty()) {
            return new Choice(null, "none (bubblewrap is not installed)");
        }
        Jail jail = found.get();
        // Containers and some distributions forbid the namespaces that bubblewrap needs.
        List<Rule> rules = Stream.of(Access.WRITE, Access.READ, Access.HIDE)
                .map(access -> new Rule(boundary.privateFolder(), access, boundary.privateFolder()))
                .toList();
        String failure = TRIED.computeIfAbsent(jail, key -> tryOut(jail, rules));
        return failure.isEmpty()
                ? new Choice(jail, jail.name())
                : new Choice(null, "none (" + jail.name() + " cannot start here: " + failure + ")");
    }

    /** What went wrong; empty if nothing did. */
    private String tryOut(Jail jail, List<Rule> rules) {
        makeFolders();
        var words = new ArrayList<>(
                jail.prefix(rules, false, temporary(), boundary.loans().work(), List.of()));
        words.addAll(List.of("/bin/sh", "-c", ":"));
        Program.Exit exit = new Program(words, Path.of("/"), boundary.environment())
                .deadline(Duration.ofSeconds(20))
                .run();
        return exit.ok() ? "" : Text.line("exit " + exit.code() + ", " + exit.err(), 200);
    }

    private void makeFolders() {

        Disk.io(() -> Files.createDirectories(temporary()));
        Disk.io(() -> Files.createDirectories(boundary.privateFolder(), Disk.permissions("rwx------")));
    }

    private Path temporary() {
        return Disk.real(scratch).resolve("tmp");
    }
}
