package atlas.agents.sandbox;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Tells by name what a build or a package manager made, and can make again. */
public final class BuildOutput {
    private static final Pattern CERTAIN = pattern(
            "node_modules|bower_components|__pycache__|\\.(?:pytest|mypy|ruff)_cache|\\.(?:tox|nox|venv|eggs|hypothesis)"
                    + "|[^/]+\\.egg-info|\\.(?:gradle|kotlin|next|nuxt|svelte-kit|angular|turbo|parcel-cache|vite)"
                    + "|\\.(?:nyc_output|dart_tool|pnpm-store|stack-work)|htmlcov|CMakeFiles",
            "[^/]+\\.(?:pyc|pyo|class|o|tsbuildinfo)|\\.coverage|\\.eslintcache");
    /** Under a source folder these are packages, as in src/main/java/build. */
    private static final Pattern USUAL = pattern("target|build|_build|dist|obj|coverage|venv|TestResults", "(?!)");

    private static final Pattern SOURCES = pattern("src|lib|internal|pkg|cmd|docs|openspec", "(?!)");
    private static final Pattern IF_IGNORED = pattern(
            "target|build|dist|obj|coverage|out|bin|lib|es|esm|cjs|gen|[^/]*generated[^/]*|vendor|deps|Pods|DerivedData"
                    + "|cmake-build-[^/]+|bazel-[^/]+|\\.?cache|\\.(?:build|output|yarn|terraform|docusaurus)|_site"
                    + "|storybook-static|logs?|(?:test-|playwright-)?reports?|test-results",
            "[^/]+\\.(?:log|so|dylib|dll|exe|a|jar|war|map|out|test|lcov|tgz|whl|d\\.ts)|[^/]*[._]generated\\.[^/]+"
                    + "|(?:junit|coverage)[^/]*\\.xml|\\.coverage\\.[^/]+|\\.DS_Store|\\.pnp\\.[^/]+|\\.flattened-pom\\.xml"
                    + "|dependency-reduced-pom\\.xml|package-lock\\.json|[^/]+\\.lock|_version\\.py");

    private static final Pattern DEPENDENCIES =
            Pattern.compile("node_modules|bower_components|vendor|deps|Pods|\\.yarn|\\.dart_tool");
    /** These name the folder that they were built in, or would let a build skip work, or are of no use to one. */
    private static final Pattern MADE_AGAIN = pattern(
            "target|_build|\\.build|obj|CMakeFiles|cmake-build-[^/]+|bazel-[^/]+|DerivedData|__pycache__|\\.cache"
                    + "|\\.(?:tox|nox|gradle|kotlin|next|angular|turbo|parcel-cache|vite|stack-work|terraform|pnpm-store)"
                    + "|coverage|htmlcov|\\.nyc_output|test-results|TestResults",
            "[^/]+\\.(?:pyc|pyo|class|o|tsbuildinfo|log)|CMakeCache\\.txt|\\.eslintcache");

    private BuildOutput() {}

    /** Whether a path, with forward slashes, is build output, a dependency folder, or inside one. */
    public static boolean holds(String relativePath) {
        if (CERTAIN.matcher(relativePath).find()) {
            return true;
        }
        var usual = USUAL.matcher(relativePath);
        return usual.find()
                && !SOURCES.matcher(relativePath.substring(0, usual.start())).find();
    }

    /** A wider guess for a path that git ignores: an ignored lib/ is output, though a tracked one is not. */
    static boolean holdsIgnored(String relativePath) {
        return holds(relativePath) || IF_IGNORED.matcher(relativePath).find();
    }

    /** Whether a folder, whatever its name, says that it is a Python environment or a cache. */
    static boolean marks(Path folder) {
        return Files.exists(folder.resolve("pyvenv.cfg")) || Files.exists(folder.resolve("CACHEDIR.TAG"));
    }

    /** For an ignored path: whether it is a folder that a package manager fills. */
    static boolean isDependencies(Path path) {
        return Files.isDirectory(path)
                && (DEPENDENCIES.matcher(String.valueOf(path.getFileName())).matches()
                        || Files.exists(path.resolve("pyvenv.cfg"))
                        || Files.exists(path.resolve("conda-meta")));
    }

    /** For an ignored path. A JavaScript package's output is not, as its neighbours import it without building it. */
    static boolean isMadeAgain(Path path, String relativePath) {
        return MADE_AGAIN.matcher(relativePath).find()
                || marks(path)
                || (path.endsWith("build") && !Files.exists(path.resolveSibling("package.json")));
    }

    private static Pattern pattern(String folders, String files) {
        return Pattern.compile("(?:^|/)(?:(?:" + folders + ")(?:/|$)|(?:" + files + ")$)");
    }
}
