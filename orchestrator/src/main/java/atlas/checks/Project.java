package atlas.checks;

import atlas.platform.Disk;
import atlas.platform.Text;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** A project's folder, asked about the files that say how it is built. */
record Project(Path folder) {
    boolean has(String file) {
        return Files.isRegularFile(folder.resolve(file));
    }

    /** Empty when there is no such file. */
    String read(String file) {
        return Text.readIfAny(folder.resolve(file));
    }

    Stream<String> names(String subfolder) {
        return Disk.list(folder.resolve(subfolder)).stream().map(path -> String.valueOf(path.getFileName()));
    }

    Optional<String> when(String file, String command) {
        return has(file) ? Optional.of(command) : Optional.empty();
    }

    /** A wrapper that was committed from Windows has no executable bit. */
    String wrapper(String script, String program) {
        if (!has(script)) {
            return program;
        }
        return (Files.isExecutable(folder.resolve(script)) ? "./" : "sh ./") + script;
    }
}
