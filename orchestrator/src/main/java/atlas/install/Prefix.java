package atlas.install;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import atlas.platform.Disk;
import atlas.platform.Environment;
import atlas.platform.Os;
import atlas.platform.Problem;
import atlas.platform.Program;
import atlas.platform.Text;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * A folder to install Atlas in. Each build has a folder of its own under {@code lib/atlas}, and the launcher in {@code
 * bin} names one. So an upgrade is one rename, and an Atlas that is running keeps its files.
 */
public final class Prefix {
    private static final String SHIPPED = "../lib/atlas/release";
    private static final String BUILD_NAME = "[0-9a-f]{16}";
    private static final String JAR = "atlas.jar";

    private final Path bin;
    private final Path builds;
    private final Environment environment;
    private final boolean windows = Os.HERE == Os.WINDOWS;

    public Prefix(Path folder, Environment environment) {
        this.bin = folder.resolve("bin");
        this.builds = folder.resolve("lib").resolve("atlas");
        this.environment = environment;
    }

    /** Where a user's own programs go. */
    public static Path usual(Environment environment) {
        return Os.HERE == Os.WINDOWS
                ? environment
                        .get("LOCALAPPDATA")
                        .map(Path::of)
                        .orElseGet(environment::home)
                        .resolve("Programs/Atlas")
                : environment.home().resolve(".local");
    }

    public Path launcher() {
        return bin.resolve(windows ? "atlas.cmd" : "atlas");
    }

    /** All that an install writes. Git Bash looks for a launcher with no ending, so Windows gets both. */
    public List<Path> contents() {
        return windows ? List.of(bin.resolve("atlas"), launcher(), builds) : List.of(launcher(), builds);
    }

    /** Installs the Atlas in {@code jar}, in place of any other. */
    public void install(Path jar) {
        try {
            refuseStrangers();
            var unused = Disk.inTurn(builds.resolve(".lock"), () -> {
                String replaced = head(launcher());
                Path build = copy(jar);
                writeLaunchers(build);
                removeBuilds(replaced + head(launcher()));
                return build;
            });
        } catch (UncheckedIOException e) {
            throw Problem.failed(
                    "Atlas was not installed.",
                    Problem.of(e).why(),
                    "choose a folder that you can write to: atlas install --prefix <folder>");
        }
    }

    private void refuseStrangers() {
        for (Path path : contents()) {
            Optional<Path> stranger = path.equals(builds)
                    ? Disk.list(builds).stream()
                            .filter(entry -> !name(entry).matches("\\..*|release|" + BUILD_NAME))
                            .findFirst()
                    : Optional.of(path)
                            .filter(file -> Files.exists(file, NOFOLLOW_LINKS))
                            .filter(file -> !head(file).matches("(?s).*\n(#|rem) Starts Atlas from .*"));
            if (stranger.isPresent()) {
                throw Problem.usage(
                        "Atlas was not installed.",
                        stranger.get() + " is in the way, and is not Atlas's.",
                        "move it, or choose another folder: atlas install --prefix <folder>");
            }
        }
    }

    private Path copy(Path jar) {
        byte[] bytes = Disk.read(jar);
        Path build = builds.resolve(Text.digest(bytes));
        // The jar comes last, so a folder that has it is whole.
        if (!Files.exists(build.resolve(JAR))) {
            for (String file : List.of("start.sh", "jvm.options")) {
                Disk.write(build.resolve(file), Text.resource(Prefix.class, file));
            }
            Disk.write(build.resolve(JAR), bytes);
        }
        return build;
    }

    private void writeLaunchers(Path build) throws IOException {
        // From the real folder, since bin may be a link to somewhere else.
        String way = Disk.slashed(Files.createDirectories(bin).toRealPath().relativize(build.toRealPath()));
        replace("atlas", Text.resource(Prefix.class, "atlas").replace(SHIPPED, Text.quoted(way)));
        if (windows) {
            replace(
                    "atlas.cmd",
                    Text.resource(Prefix.class, "atlas.cmd")
                            .replace("\\release", "\\" + name(build))
                            .replace("\n", "\r\n"));
        }
    }

    /** A link to a clone's launcher is replaced, not written through. */
    private void replace(String name, String script) throws IOException {
        Path draft = bin.resolve(".new-" + name);
        try {
            Disk.write(draft, script);
            draft.toFile().setExecutable(true, false);
            if (bin.resolve(name).equals(launcher())) {
                requireStart(draft);
            }
            Disk.move(draft, bin.resolve(name));
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** The first start also records the classes, while the folder can still be written to. */
    private void requireStart(Path launcher) {
        Program.Exit exit = new Program(List.of(launcher.toString(), "--version"), bin, environment).run();
        if (!exit.ok()) {
            throw Problem.failed(
                    "The new copy of Atlas does not start, so nothing was replaced.",
                    Text.line(exit.err(), 400),
                    "put that right, then run the same command");
        }
    }

    /** The build that was just replaced stays too: its launcher may be starting Java at this moment. */
    private void removeBuilds(String launchers) {
        List<String> running = ProcessHandle.allProcesses()
                .flatMap(process -> process.info().commandLine().stream())
                .toList();
        for (Path build : Disk.list(builds)) {
            String name = name(build);
            boolean needed = launchers.contains(name) || running.stream().anyMatch(line -> line.contains(name));
            File jar = build.resolve(JAR).toFile();
            // Windows shows no command lines, but refuses to delete the jar of a running Atlas.
            if (name.matches(BUILD_NAME) && !needed && (jar.delete() || !jar.exists())) {
                Disk.delete(build);
            }
        }
    }

    private static String head(Path file) {
        return Files.isRegularFile(file) ? Text.of(Disk.head(file, 8192)) : "";
    }

    private static String name(Path path) {
        return path.getFileName().toString();
    }
}
