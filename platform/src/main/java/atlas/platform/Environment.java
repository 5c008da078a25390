package atlas.platform;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The variables that Atlas was started with, passed in so that a test can supply its own.
 *
 * @param distrusted folders that agents may write to, so Atlas takes no program from them
 */
public record Environment(Map<String, String> variables, Os os, List<Path> distrusted) {
    /** Without these, programs on Windows find neither the network nor their own files. */
    private static final String WINDOWS_BASICS = "(?i)SystemRoot|SystemDrive|windir|ComSpec|PATHEXT|TE?MP|USERNAME"
            + "|USERPROFILE|HOMEDRIVE|HOMEPATH|(LOCAL)?APPDATA|Program(Data|Files.*)|PROCESSOR_ARCHITECTURE";

    /** Every call of git asks. No agent can change the answer, as a trusted folder is out of its reach. */
    private static final Memo<List<Object>, Boolean> ALL_TRUSTED = new Memo<>(16);

    /** Windows does not tell Path from PATH. */
    public Environment {
        variables = os == Os.WINDOWS ? Collections.unmodifiableMap(copy(variables, os)) : Map.copyOf(variables);
    }

    public Environment(Map<String, String> variables) {
        this(variables, Os.HERE);
    }

    public Environment(Map<String, String> variables, Os os) {
        this(variables, os, List.of());
    }

    /** A blank variable counts as unset, as CI systems export missing secrets that way. */
    public Optional<String> get(String name) {
        return Optional.ofNullable(variables.get(name)).filter(value -> !value.isBlank());
    }

    public Environment with(String name, String value) {
        Map<String, String> changed = copy(variables, os);
        changed.put(name, value);
        return new Environment(changed, os, distrusted);
    }

    public Environment without(Predicate<String> names) {
        var kept = new HashMap<>(variables);
        kept.keySet()
                .removeIf(name -> names.test(name) || (os == Os.WINDOWS && names.test(name.toUpperCase(Locale.ROOT))));
        return new Environment(kept, os, distrusted);
    }

    /** The least that any program needs. */
    public Environment basics() {
        return without(name -> !name.equals("PATH") && !(os == Os.WINDOWS && name.matches(WINDOWS_BASICS + "|PATH")))
                .with("HOME", home().toString());
    }

    /** An active virtualenv puts a folder of the project first on the PATH, and an agent could leave a git there. */
    public Environment distrusting(Path folder) {
        Stream<Path> more = Stream.concat(Stream.of(Disk.real(folder)), virtualenvInACache().stream());
        return new Environment(
                variables,
                os,
                Stream.concat(distrusted.stream(), more).distinct().toList());
    }

    /** Poetry keeps a project's virtualenv among the caches, which commands may write to as well. */
    private Optional<Path> virtualenvInACache() {
        return get("VIRTUAL_ENV")
                .flatMap(name -> Disk.resolved(home(), name))
                .map(Disk::real)
                .filter(active -> Stream.of(get("XDG_CACHE_HOME").orElse(".cache"), ".cache", "Library/Caches")
                        .anyMatch(cache -> active.startsWith(Disk.real(home().resolve(cache)))));
    }

    /** For before the workspace is known: any project around a folder may turn out to be it. */
    public Environment distrustingProjectsAround(Path folder) {
        Path home = Disk.real(home());
        return Stream.iterate(Disk.real(folder), above -> above != null && !home.startsWith(above), Path::getParent)
                .filter(above -> Files.exists(above.resolve(".git")) || Files.exists(above.resolve("openspec")))
                .reduce((inner, outer) -> outer)
                .map(this::distrusting)
                .orElse(this);
    }

    /** For a program that looks for others by itself, and needs none of the project's. */
    public Environment withTrustedPath() {
        return withPath(path().filter(this::trusts));
    }

    /** For a program that may need the project's PATH. It comes last once it hides a trusted copy of one of these. */
    public Environment uncovering(List<String> programs) {
        boolean hidden = !ALL_TRUSTED.get(List.of(get("PATH"), distrusted), () -> path().allMatch(this::trusts))
                && programs.stream()
                        .anyMatch(program -> copies(program).limit(1).anyMatch(first -> !trusts(first))
                                && find(program).isPresent());
        return hidden
                ? withPath(Stream.concat(path().filter(this::trusts), path()).distinct())
                : this;
    }

    private Environment withPath(Stream<Path> folders) {
        return with("PATH", folders.map(Path::toString).collect(Collectors.joining(separator())));
    }

    /** The user's shell, less the model and tracker keys. No child process gets more, unless it is granted one by name. */
    public Environment withoutKeys() {
        return without(Secrets::isAtlasKey);
    }

    /** Java's {@code user.home} ignores {@code HOME}, so it comes last. */
    public Path home() {
        return Path.of(get("HOME")
                .or(() -> get("USERPROFILE").filter(unused -> os == Os.WINDOWS))
                .orElseGet(() -> System.getProperty("user.home")));
    }

    /** Where the user's own settings for Atlas lie. */
    public Path configFolder() {
        return get("ATLAS_HOME")
                .map(Path::of)
                .orElseGet(() -> xdg("XDG_CONFIG_HOME", ".config"))
                .toAbsolutePath();
    }

    public Path cacheFolder() {
        return get("ATLAS_HOME")
                .map(home -> Path.of(home, "cache"))
                .orElseGet(() -> xdg("XDG_CACHE_HOME", ".cache"))
                .toAbsolutePath();
    }

    /** Each trusted copy of a program on the PATH, or the one that an absolute path names. Its ending may be left out. */
    public Stream<Path> findAll(String program) {
        return new File(program).isAbsolute()
                ? runnable(Path.of(program))
                : copies(program).filter(this::trusts);
    }

    /** Whether a command of the user's or an agent's would find a program. */
    public boolean has(String program) {
        return copies(program).findAny().isPresent();
    }

    public Optional<Path> find(String program) {
        return findAll(program).findFirst();
    }

    private Stream<Path> copies(String program) {
        return path().flatMap(folder -> runnable(folder.resolve(program)));
    }

    private Stream<Path> runnable(Path program) {
        return withEndings(program).filter(file -> Files.isRegularFile(file) && Files.isExecutable(file));
    }

    /** Neither what lies in a distrusted folder nor a link there, wherever it leads. */
    private boolean trusts(Path path) {
        return distrusted.isEmpty()
                || Stream.iterate(path, Objects::nonNull, Path::getParent)
                        .map(Disk::real)
                        .noneMatch(real -> distrusted.stream().anyMatch(real::startsWith));
    }

    /** Relative entries are left out: a repository could fill them. On Windows, people put entries in quotes. */
    private Stream<Path> path() {
        return Stream.of(get("PATH").orElse("").split(separator(), -1))
                .map(entry -> os == Os.WINDOWS
                        ? entry.replaceAll("[\"<>|*?\\p{Cc}]", "").strip()
                        : entry)
                .filter(entry -> new File(entry).isAbsolute())
                .map(Path::of);
    }

    private String separator() {
        return os == Os.WINDOWS ? ";" : ":";
    }

    /** Beside npm.cmd lies a script called npm, which only Git Bash can run. */
    private Stream<Path> withEndings(Path file) {
        String runnable = "\\.(com|exe|bat|cmd)";
        if (os != Os.WINDOWS || file.toString().matches("(?i).*" + runnable)) {
            return Stream.of(file);
        }
        return Stream.of(get("PATHEXT")
                        .orElse(".COM;.EXE;.BAT;.CMD")
                        .toLowerCase(Locale.ROOT)
                        .split(";"))
                .filter(ending -> ending.matches(runnable))
                .map(ending -> Path.of(file + ending));
    }

    private static Map<String, String> copy(Map<String, String> variables, Os os) {
        Map<String, String> copy = os == Os.WINDOWS ? new TreeMap<>(String.CASE_INSENSITIVE_ORDER) : new HashMap<>();
        copy.putAll(variables);
        return copy;
    }

    private Path xdg(String variable, String usual) {
        return get(variable)
                .map(Path::of)
                .orElseGet(() -> home().resolve(usual))
                .resolve("atlas");
    }

    @Override
    public String toString() {
        return "Environment" + variables.keySet();
    }
}
