package atlas.agents.sandbox;

import atlas.platform.Environment;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What lies in the user's home: credentials, package managers' settings, and build caches. */
record Home(Environment environment) {
    // Shell start-up files are where people export their keys.
    private static final String CREDENTIALS = """
            .ssh .gnupg .aws .azure .kube .docker .oci .terraform.d .vault-token .password-store .pgpass .my.cnf
            .git-credentials .config/git/credentials .cache/git/credential .pypirc .gem/credentials .env .envrc
            .config/gcloud .config/gh .config/glab-cli .config/github-copilot .config/op .config/rclone .config/sops
            .claude .claude.json .codex .copilot .gemini .local/share/opencode .cache/huggingface/token
            .local/share/keyrings Library/Keychains Library/Cookies
            .bashrc .bash_profile .profile .zshrc .zshenv .zprofile .config/fish .bash_aliases .bashrc.d .zshrc.local .secrets
            .bash_history .zsh_history .python_history .psql_history .local/share/fish
            """;
    /** Their history has the address of {@code atlas ui}, with which a check could answer its own stop. */
    private static final String BROWSERS = """
            .mozilla .config/mozilla .config/google-chrome .config/chromium .config/microsoft-edge .config/BraveSoftware
            .config/vivaldi .config/opera snap/firefox snap/chromium .var/app/org.mozilla.firefox Library/Safari
            """;

    private static final List<String> MAC_BROWSERS =
            List.of("Google/Chrome", "Chromium", "Microsoft Edge", "BraveSoftware", "Firefox", "Arc");
    private static final String SETTINGS = """
            .npmrc .yarnrc .yarnrc.yml .bunfig.toml .netrc .gitconfig .m2/settings.xml .m2/settings-security.xml
            .gradle/gradle.properties .cargo/config.toml .cargo/credentials .cargo/credentials.toml
            .pip/pip.conf .config/pip/pip.conf .config/uv/uv.toml .config/pypoetry/auth.toml .nuget/NuGet/NuGet.Config
            .bundle/config .config/composer/auth.json .config/git/config
            """;
    /** The variable that names another place for a file or folder of the home. */
    private static final Map<String, String> MOVED_BY = Map.ofEntries(
            Map.entry("XDG_CONFIG_HOME", ".config"),
            Map.entry("XDG_DATA_HOME", ".local/share"),
            Map.entry("XDG_CACHE_HOME", ".cache"),
            Map.entry("CARGO_HOME", ".cargo"),
            Map.entry("GRADLE_USER_HOME", ".gradle"),
            Map.entry("NPM_CONFIG_USERCONFIG", ".npmrc"),
            Map.entry("PIP_CONFIG_FILE", ".pip/pip.conf"),
            Map.entry("GIT_CONFIG_GLOBAL", ".gitconfig"),
            Map.entry("GH_CONFIG_DIR", ".config/gh"),
            Map.entry("CLAUDE_CONFIG_DIR", ".claude"),
            Map.entry("CODEX_HOME", ".codex"),
            Map.entry("COPILOT_HOME", ".copilot"),
            Map.entry("GNUPGHOME", ".gnupg"),
            Map.entry("DOCKER_CONFIG", ".docker"),
            Map.entry("KUBECONFIG", ".kube"),
            Map.entry("AWS_SHARED_CREDENTIALS_FILE", ".aws"),
            Map.entry("AZURE_CONFIG_DIR", ".azure"),
            Map.entry("CLOUDSDK_CONFIG", ".config/gcloud"),
            Map.entry("GOOGLE_APPLICATION_CREDENTIALS", ".config/gcloud"));
    /** Code in the cache folders that the user's own shell would run later. */
    private static final String RUN_LATER =
            ".gradle/init.d .gradle/init.gradle .cargo/bin .cargo/env .dotnet/tools .cache/pre-commit";

    private static final String JAVA_CACHES = ".m2 .gradle .ivy2 .sbt/boot";
    private static final String OTHER_CACHES =
            "Library/Caches Library/pnpm/store .ivy2 .sbt/boot .bun/install/cache .pub-cache .hex .konan .ccache";
    /** By the programs that fill them. A mount needs its folder to exist, so these are made before a first run. */
    private static final Map<String, String> CACHES = Map.of(
            "sh", ".cache",
            "mvn mvnw", ".m2",
            "gradle gradlew", ".gradle",
            "npm", ".npm",
            "pnpm", ".local/share/pnpm/store .local/state/pnpm",
            "yarn", ".yarn/berry",
            "cargo", ".cargo",
            "go", "go/pkg",
            "uv", ".local/share/uv/python",
            "dotnet", ".nuget .dotnet .local/share/NuGet");

    private static final String CACHE_VARIABLES = """
            XDG_CACHE_HOME GRADLE_USER_HOME MAVEN_USER_HOME npm_config_cache NPM_CONFIG_CACHE YARN_CACHE_FOLDER
            CARGO_HOME CARGO_TARGET_DIR GOCACHE GOMODCACHE PIP_CACHE_DIR UV_CACHE_DIR NUGET_PACKAGES
            """;

    List<Path> credentials() {
        Stream<Path> onAMac = inEachHome("Library")
                .flatMap(library -> MAC_BROWSERS.stream().map(library.resolve("Application Support")::resolve));
        return Stream.concat(wherever(CREDENTIALS + BROWSERS), onAMac).toList();
    }

    List<Path> settings() {
        return wherever(SETTINGS).filter(Files::isRegularFile).toList();
    }

    List<Path> runLater() {
        return wherever(RUN_LATER).toList();
    }

    /** Makes the caches of the programs that are {@code atHand}, and lists all. */
    List<Path> caches(Predicate<String> atHand) {
        List<Path> named = Stream.concat(
                        words(CACHE_VARIABLES).flatMap(this::variable),
                        variable("GOPATH").map(path -> path.resolve("pkg")))
                .toList();
        named.forEach(Home::make);
        CACHES.forEach((programs, folders) -> {
            if (words(programs).anyMatch(atHand)) {
                cacheFolders(folders).forEach(Home::make);
            }
        });
        return Stream.concat(named.stream(), cacheFolders(OTHER_CACHES + " " + String.join(" ", CACHES.values())))
                .toList();
    }

    private Stream<Path> cacheFolders(String names) {
        return inEachHome(names)
                .filter(folder -> folder.startsWith(environment.home())
                        || words(JAVA_CACHES).anyMatch(folder::endsWith));
    }

    /** Java programs and ssh take the home from the account, whatever HOME says. */
    private Stream<Path> inEachHome(String names) {
        Path account = Path.of(System.getProperty("user.home"));
        return Stream.of(environment.home(), account)
                .filter(Path::isAbsolute)
                .distinct()
                .flatMap(home -> words(names).map(home::resolve));
    }

    /** In each home, and where the user's variables have moved them. */
    private Stream<Path> wherever(String names) {
        Stream<Path> moved = words(names)
                .map(Path::of)
                .flatMap(name -> MOVED_BY.entrySet().stream()
                        .filter(move -> name.startsWith(move.getValue()))
                        .flatMap(move -> variable(move.getKey())
                                .map(place ->
                                        place.resolve(Path.of(move.getValue()).relativize(name)))));
        return Stream.concat(
                inEachHome(names), moved.filter(path -> !environment.home().startsWith(path)));
    }

    private Stream<Path> variable(String name) {
        return environment.get(name).stream()
                .flatMap(value -> Stream.of(value.split(File.pathSeparator, -1)))
                .filter(value -> new File(value).isAbsolute())
                .map(Path::of);
    }

    private static void make(Path folder) {
        try {
            Files.createDirectories(folder);
        } catch (IOException ignored) {
            // The build could not make it outside the sandbox either.
        }
    }

    private static Stream<String> words(String text) {
        return Stream.of(text.strip().split("\\s+"));
    }
}
