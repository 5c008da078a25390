package atlas.openspec;

import atlas.platform.Disk;
import atlas.platform.Environment;
import atlas.platform.Json;
import atlas.platform.Problem;
import atlas.platform.Text;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;

/** Which files hold a change's tasks. Only its schema says so: no answer of OpenSpec names them. */
final class Tracking {
    static final String STOCK_FILE = "tasks.md";

    private static final String STOCK_SCHEMA = "spec-driven";

    private final Cli cli;
    private final Path usersSchemas;
    private final Map<String, Path> schemaFiles = new ConcurrentHashMap<>();

    Tracking(Cli cli, Environment environment) {
        this.cli = cli;
        usersSchemas = environment
                .get("XDG_DATA_HOME")
                .map(Path::of)
                .orElseGet(() -> environment.home().resolve(".local/share"))
                .resolve("openspec/schemas");
    }

    /** {@code root} is as OpenSpec's answers give it. */
    List<Path> files(String schema, JsonNode root, Path change) {
        String tracks = tracks(schema, new Folders(Path.of(root.path("path").asText())));
        if (tracks.isEmpty()) {
            throw Problem.usage(
                    "The schema " + schema + " tracks no tasks.",
                    "It has no apply.tracks, so Atlas has no boxes to work through and tick.",
                    "add \"tracks: tasks.md\" under \"apply:\" in the schema.yaml that this shows: openspec schema which "
                            + schema);
        }
        return matching(change, tracks);
    }

    private String tracks(String schema, Folders folders) {
        if (schema.equals(STOCK_SCHEMA)
                && !Files.exists(folders.schemas().resolve(schema))
                && !Files.exists(usersSchemas.resolve(schema))) {
            return STOCK_FILE;
        }
        Path file = schemaFiles.computeIfAbsent(
                schema,
                name -> Path.of(
                        cli.run(folders.home(), "schema", "which", "--json", "--", name)
                                .result()
                                .path("path")
                                .asText(),
                        "schema.yaml"));
        Object yaml = new Yaml(new SafeConstructor(new LoaderOptions())).load(Text.read(file));
        return Json.MAPPER.valueToTree(yaml).path("apply").path("tracks").asText("");
    }

    private static List<Path> matching(Path folder, String tracks) {
        if (new File(folder.toFile(), tracks).isFile()) {
            Path file = Disk.real(folder.resolve(tracks));
            return List.of(file);
        }
        // In OpenSpec's globs, "**/" can stand for no folder at all, and no wildcard matches a hidden file.
        PathMatcher glob = folder.getFileSystem()
                .getPathMatcher(
                        "glob:" + tracks.replaceAll("(?<![^/])\\./+", "").replace("**/", "{**/,}"));
        return Disk.filesUnder(folder).stream()
                .map(folder::relativize)
                .filter(file -> glob.matches(file) && !("/" + Disk.slashed(file)).contains("/."))
                .map(file -> Disk.real(folder.resolve(file)))
                .distinct()
                .sorted(Comparator.comparing(Path::toString))
                .toList();
    }
}
