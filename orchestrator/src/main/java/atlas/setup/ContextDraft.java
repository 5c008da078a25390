package atlas.setup;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.stream.Collectors.joining;

import atlas.platform.Disk;
import atlas.platform.Secrets;
import atlas.platform.Text;
import atlas.project.Config;
import atlas.project.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a project says about itself, in a few lines. They go out with every request, so each is bounded. */
final class ContextDraft {
    private static final int BYTES_READ = 64 * 1024;
    private static final int LINE = 500;
    private static final int NAMES = 12;

    /** {@code lists} finds the parts of the file that name libraries, and {@code library} the names in them. */
    private record Manifest(String file, String stack, String lists, String library) {
        String describe(String text) {
            String names = matches(lists, text)
                    .flatMap(list -> matches(library, list))
                    .distinct()
                    .limit(NAMES)
                    .collect(joining(", "));
            return names.isEmpty() ? stack : stack + " (" + names + ")";
        }
    }

    private static final String ALL = "(?s)(.+)";
    private static final List<Manifest> MANIFESTS = List.of(
            new Manifest(
                    "package\\.json", "Node.js", "\"(?:d|devD)ependencies\"\\s*:\\s*\\{([^}]*)", "\"([^\"]+)\"\\s*:"),
            new Manifest("tsconfig\\.json", "TypeScript", "()", "(.)"),
            new Manifest("pom\\.xml", "Maven", "(?s)<dependency>(.{0,400}?</artifactId>)", "<artifactId>([\\w.-]+)<"),
            new Manifest("build\\.gradle(\\.kts)?", "Gradle", ALL, "[\"'][\\w.-]+:([\\w.-]+)[:\"']"),
            new Manifest(
                    "Cargo\\.toml",
                    "Rust",
                    "(?ms)^\\[(?:workspace\\.)?dependencies](.*?)(?=^\\[|\\z)",
                    "(?m)^([\\w-]+)[ .=]"),
            new Manifest("go\\.mod", "Go", ALL, "(?m)^(?:require |\\t)(\\S+) v\\S+$"),
            new Manifest(
                    "pyproject\\.toml",
                    "Python",
                    "(?ms)^dependencies *= *\\[(.*?)] *$",
                    "(?m)(?:^|,) *[\"']([A-Za-z][\\w.-]*)"),
            new Manifest("requirements\\.txt", "Python", ALL, "(?m)^([A-Za-z][\\w.-]*+)(?![+:])"),
            new Manifest("Gemfile", "Ruby", ALL, "(?m)^ *gem [\"']([\\w-]+)"),
            new Manifest(".+\\.(cs|fs|vb)proj", ".NET", ALL, "PackageReference Include=\"([\\w.-]+)"));

    private ContextDraft() {}

    /** Empty where the project says nothing. */
    static String of(Workspace workspace) {
        Path root = workspace.root();
        String folders = workspace.repositories().filesUnder(root).stream()
                .filter(path -> path.contains("/") && !path.startsWith(".") && !path.startsWith("openspec/"))
                .map(path -> path.substring(0, path.indexOf('/') + 1))
                .distinct()
                .sorted()
                .limit(NAMES)
                .collect(joining(", "));
        Optional<String> check = Config.read(workspace.configFile()).check().or(workspace::checkCommand);
        Secrets secrets = Secrets.of(workspace.environment());
        return Stream.of(
                        "About: "
                                + read(root, "(?i)readme(\\.(md|markdown|rst|txt))?")
                                        .map(ContextDraft::about)
                                        .orElse(""),
                        "Tech stack: " + stack(root),
                        "Folders: " + folders,
                        "Tests: " + check.orElse(""))
                // YAML allows no control characters, even in a block.
                .map(line -> Text.line(secrets.mask(line).replaceAll("[\\p{Cc}\\p{Cn}\\p{Z}]", " "), LINE))
                .filter(line -> !line.matches("[\\w ]+: ?"))
                .collect(joining("\n"));
    }

    static String stack(Path root) {
        return MANIFESTS.stream()
                .flatMap(manifest -> read(root, manifest.file()).map(manifest::describe).stream())
                .distinct()
                .collect(joining("; "));
    }

    /** The first paragraph of prose: past front matter, headings, badges, markup and code. */
    static String about(String readme) {
        String prose = readme.replaceFirst("(?s)\\A---\n.*?\n---\n", "")
                .replaceAll("(?s)```.*?(```|\\z)|<!--.*?(-->|\\z)", "")
                .replaceAll("(?m)^#.*$|^.+\n[=~-]{3,}$", "");
        return Stream.of(prose.split("\n\\s*\n"))
                .map(String::strip)
                .filter(paragraph -> paragraph.matches("(?s)(?:> ?)?(?:[*_]{1,2}|[`\\[])?\\p{L}.*"))
                .map(paragraph -> paragraph.replaceAll("(?m)^> ?", "").replaceAll("\\[([^\\[\\]]*)]\\([^()]*\\)", "$1"))
                .findFirst()
                .orElse("");
    }

    /** Not through a link, which could lead to any of the user's files. */
    private static Optional<String> read(Path root, String name) {
        return Disk.list(root).stream()
                .filter(file ->
                        file.getFileName().toString().matches(name) && Files.isRegularFile(file, NOFOLLOW_LINKS))
                .findFirst()
                .map(file -> Text.of(Disk.head(file, BYTES_READ)));
    }

    private static Stream<String> matches(String pattern, String text) {
        return Pattern.compile(pattern).matcher(text).results().map(match -> match.group(1));
    }
}
