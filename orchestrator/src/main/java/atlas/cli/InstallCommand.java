package atlas.cli;

import static java.util.stream.Collectors.joining;

import atlas.install.Prefix;
import atlas.platform.Disk;
import atlas.platform.Environment;
import atlas.platform.Os;
import atlas.platform.Problem;
import atlas.platform.Text;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code atlas install}. */
@Command(
        name = "install",
        description = "Copy this Atlas to DIR/bin/atlas, where it needs no clone. Also upgrades.",
        footer = {"%nExamples:", "  ./atlas install", "  ./atlas install --prefix /opt/tools"})
final class InstallCommand extends Subcommand {
    @Option(names = "--prefix", paramLabel = "DIR", description = "By default ~/.local.")
    private @Nullable String folder;

    @Override
    public Integer call() {
        Environment environment = shell().environment();
        var prefix = new Prefix(folder(environment), environment);
        prefix.install(jar());

        Path launcher = prefix.launcher();
        print(
                Map.of("launcher", launcher.toString()),
                unused -> "Installed %s as %s.".formatted(Main.version(), launcher));
        List<Path> onPath = environment.findAll("atlas").toList();
        String bin = String.valueOf(launcher.getParent());
        if (onPath.stream().noneMatch(found -> same(found, launcher))) {
            say("%s is not on your PATH. %s"
                    .formatted(
                            bin,
                            Os.HERE == Os.WINDOWS
                                    ? "Add it under \"Edit environment variables for your account\"."
                                    : "Add this to your shell's profile:\n  export PATH=%s:\"$PATH\""
                                            .formatted(Text.quoted(bin))));
        } else if (!same(onPath.get(0), launcher)) {
            say("%s comes before it on your PATH.".formatted(onPath.get(0)));
        }
        say("To remove it: " + (Os.HERE == Os.WINDOWS ? "delete " : "rm -r ")
                + prefix.contents().stream()
                        .map(path -> Text.quoted(path.toString()))
                        .collect(joining(" ")));
        return Cli.FINISHED;
    }

    /** A shell leaves the tilde in {@code --prefix=~/tools} as it is. */
    private Path folder(Environment environment) {
        if (folder == null) {
            return Prefix.usual(environment).toAbsolutePath();
        }
        if (folder.isBlank()) {
            throw Problem.usage("Atlas was not installed.", "--prefix is empty.", "atlas install --prefix <folder>");
        }
        Path given = Path.of(folder.matches("~(/.*)?") ? environment.home() + folder.substring(1) : folder);
        return shell().folder().resolve(given).normalize();
    }

    private static Path jar() {
        String classes = System.getProperty("java.class.path");
        if (!classes.endsWith("atlas.jar") || !Files.isRegularFile(Path.of(classes))) {
            throw Problem.failed(
                    "Atlas has no copy of itself to install.", "It was not started from its jar.", "./atlas install");
        }
        return Path.of(classes);
    }

    private static boolean same(Path one, Path other) {
        return Disk.io(() -> Files.isSameFile(one, other));
    }
}
