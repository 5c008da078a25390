package atlas.openspec;

import atlas.platform.Disk;
import atlas.platform.Environment;
import atlas.platform.Network;
import atlas.platform.Problem;
import atlas.platform.Program;
import atlas.platform.Text;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** Keeps the pinned OpenSpec in Atlas's cache. A folder gets its final name only once it is whole and runs. */
public final class Installer {
    public static final String VERSION = "1.13.2";

    static final String PACKAGE = "@fission-ai/openspec";

    private static final String PROGRAM = "node_modules/.bin/openspec";
    private static final String PARTIAL = "partial-";

    private Installer() {}

    /** The pinned program, installed now if it is not there yet. */
    public static Path install(Environment environment, Consumer<String> notices) {
        Path folder = environment.cacheFolder().resolve("openspec").resolve(VERSION);
        if (!Files.isExecutable(folder.resolve(PROGRAM))) {
            installInTurn(folder, environment, notices);
        }
        return folder.resolve(PROGRAM);
    }

    private static void installInTurn(Path folder, Environment environment, Consumer<String> notices) {
        Path cache = folder.resolveSibling("");
        var unused = Disk.inTurn(cache.resolve("lock"), () -> {
            if (Files.isExecutable(folder.resolve(PROGRAM))) {
                return folder;
            }
            notices.accept("Installing OpenSpec " + VERSION + " into " + folder + " (once).");
            Disk.list(cache).stream()
                    .filter(left -> left.getFileName().toString().startsWith(PARTIAL))
                    .forEach(Disk::delete);
            // A new name each time: the npm of a run that was killed may still be writing.
            Path partial = Files.createTempDirectory(cache, PARTIAL);
            try {
                download(partial, environment);
                Disk.delete(folder);
                return Disk.move(partial, folder);
            } finally {
                Disk.delete(partial);
            }
        });
    }

    private static void download(Path folder, Environment environment) {
        // "npm run" exports its project's .npmrc as variables.
        Environment own = environment.get("npm_execpath").isPresent()
                ? environment.without(name -> name.startsWith("npm_"))
                : environment;
        // With a package.json here, npm does not look for a project in the folders above.
        Disk.write(folder.resolve("package.json"), "{\"private\": true}\n");
        List<String> install = List.of(
                "npm",
                "install",
                // Not --prefix, with which npm would miss the machine's own npmrc.
                "--global=false",
                "--location=project",
                "--workspaces=false",
                "--bin-links",
                "--ignore-scripts",
                "--no-audit",
                "--no-fund",
                "--no-update-notifier",
                "--loglevel=error",
                PACKAGE + "@" + VERSION);
        require(
                new Program(install, folder, Network.withAuthoritiesForNode(own)).run(),
                "npm could not install OpenSpec " + VERSION + ".",
                "check the network and `npm config get registry`, then: atlas doctor");
        require(
                new Program(List.of(folder.resolve(PROGRAM).toString(), "--version"), folder, own).run(),
                "OpenSpec " + VERSION + " does not start.",
                "install Node 20.19 or later, then: atlas doctor");
    }

    private static void require(Program.Exit exit, String what, String next) {
        if (!exit.ok()) {
            throw Problem.failed(what, exit.timedOut() ? "It took too long." : Text.line(exit.err(), 600), next);
        }
    }
}
