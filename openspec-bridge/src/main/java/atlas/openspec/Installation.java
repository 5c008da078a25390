package atlas.openspec;

import atlas.platform.Disk;
import atlas.platform.Environment;
import atlas.platform.Json;
import atlas.platform.Program;
import atlas.platform.Text;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The copy of OpenSpec that Atlas runs. */
record Installation(Path program, String version, String origin) {
    private static final Pattern VERSION = Pattern.compile("(\\d{1,6})\\.(\\d{1,6})\\.\\S+");
    // Earlier versions count tasks differently, and can exit 0 when they refuse an archive.
    private static final int OLDEST_MINOR = 13;

    static Installation choose(Environment environment, Consumer<String> notices) {
        return environment
                .findAll("openspec")
                .map(program -> new Installation(program, versionOf(program, environment), "from the PATH"))
                .filter(Installation::isRecent)
                .findFirst()
                .orElseGet(() -> new Installation(
                        Installer.install(environment, notices), Installer.VERSION, "Atlas's own copy"));
    }

    String describe() {
        return "OpenSpec " + version + ", " + origin + " (" + program + ")";
    }

    private boolean isRecent() {
        Matcher parts = VERSION.matcher(version);
        if (!parts.matches()) {
            return false;
        }
        int major = Integer.parseInt(parts.group(1));
        return major > 1 || (major == 1 && Integer.parseInt(parts.group(2)) >= OLDEST_MINOR);
    }

    /** npm links to the package's own script. Other managers put a shim on the PATH, which has to be asked. */
    private static String versionOf(Path program, Environment environment) {
        Path script = Disk.real(program);
        return declaredVersion(script.resolveSibling("../package.json"))
                .orElseGet(() -> new Program(
                                List.of(program.toString(), "--version"), script.resolveSibling("."), environment)
                        .deadline(Duration.ofSeconds(20))
                        .run()
                        .out()
                        .strip());
    }

    private static Optional<String> declaredVersion(Path manifest) {
        if (!Files.isRegularFile(manifest)) {
            return Optional.empty();
        }
        JsonNode declared = Json.read(Text.read(manifest));
        return declared.path("name").asText().equals(Installer.PACKAGE)
                ? Optional.of(declared.path("version").asText())
                : Optional.empty();
    }
}
