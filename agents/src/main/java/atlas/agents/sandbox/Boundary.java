package atlas.agents.sandbox;

import atlas.platform.Disk;
import atlas.platform.Environment;
import atlas.platform.Once;
import atlas.platform.Overlap;
import atlas.platform.Secrets;
import atlas.platform.Text;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** {@link Confines} as they lie on disk: the one judge of paths, for the file tools and the sandbox alike. */
public final class Boundary {
    private final Confines confines;
    private final Once<List<Path>> repositories = new Once<>(this::findRepositories);
    private final Once<List<Repository.Internals>> internals = new Once<>(this::findInternals);
    private final Once<List<Path>> submodules = new Once<>(this::findUnlistedSubmodules);
    private final Once<List<Path>> credentials = new Once<>(this::findCredentials);
    private final Once<List<Path>> roots = new Once<>(this::findRoots);
    private final KnownSecrets known;
    private final Once<List<String>> shellsSecrets = new Once<>(() -> SecretValues.in(environment()));
    private final Once<Set<String>> usersSecrets = new Once<>(this::findUsersSecrets);

    public Boundary(Confines confines) {
        this(confines, new KnownSecrets(InstantSource.system()));
    }

    Boundary(Confines confines, KnownSecrets known) {
        this.confines = confines;
        this.known = known;
    }

    /** The same workspace under other confines. The two know the same secrets, from one survey. */
    public Boundary as(Confines other) {
        return new Boundary(other, known);
    }

    public Path place() {
        return Disk.real(confines.place());
    }

    public Path workspace() {
        return Disk.real(confines.workspace());
    }

    public Environment environment() {
        return confines.environment();
    }

    /**
     * The environment's secrets, and those in the project's .env files and the package managers' settings. A new
     * such file counts at once at the top, where most are made, and elsewhere from the next survey on.
     */
    public Secrets secrets() {
        return Secrets.of(environment())
                .plus(shellsSecrets.get())
                .plus(secretValues())
                .plus(usersSecrets.get());
    }

    /** Time has passed with no command, in which the user may have made a file of secrets. */
    public void forget() {
        known.forgetSurvey();
    }

    /** Where a real path's content lies: a job's dependencies are the user's until it changes them. */
    public Path content(Path path) {
        return loans().behind(path).orElse(path);
    }

    /** Why a {@linkplain Disk#real real} path may not be read; empty when it may. */
    public Optional<String> whyUnreadable(Path path) {
        Optional<Path> root = roots.get().stream()
                .filter(path::startsWith)
                .findFirst()
                .or(() -> loans().folders().stream()
                        .map(loans()::source)
                        .filter(path::startsWith)
                        .findFirst());
        if (root.isEmpty()) {
            return Optional.of("is outside the workspace");
        }
        String relative = Disk.slashed(root.get().relativize(path));
        // In any letter case, as macOS does not tell them apart.
        if (("/" + relative + "/").toLowerCase(Locale.ROOT).contains("/.git/")) {
            return Optional.of("belongs to git");
        }
        boolean secret = (SecretFiles.named(relative) && !Files.isDirectory(path))
                || credentials.get().stream()
                        .anyMatch(hidden -> path.startsWith(hidden) && hidden.startsWith(root.get()));
        return secret ? Optional.of("may hold secrets, so agents cannot open it") : Optional.empty();
    }

    /** Why a real path may not be changed by an agent that works under {@code within}; empty when it may. */
    public Optional<String> whyUnwritable(Path path, Path within) {
        if (!path.startsWith(within)) {
            return Optional.of("is outside " + within + ", the only folder that you may change");
        }
        boolean granted = readOnly().stream().anyMatch(within::startsWith);
        if (!granted && !path.startsWith(workspace())) {
            return Optional.of("is outside the workspace");
        }
        if (readOnly().stream().anyMatch(entry -> inside(path, entry) && !within.startsWith(entry))) {
            return Optional.of("is read-only: it belongs to the plan or to Atlas");
        }
        if (gitFolders().stream().anyMatch(folder -> inside(path, folder))) {
            return Optional.of("is read-only: it belongs to git, its hooks or a submodule");
        }
        return whyUnreadable(path);
    }

    /** Whether a file is the user's work and in no snapshot. A plan in an ignored folder is still the planner's. */
    public boolean irreplaceable(Path file, Path within) {
        return repositories().stream()
                        .filter(file::startsWith)
                        .reduce((outer, inner) -> inner)
                        .map(this::area)
                        .filter(area -> !BuildOutput.holdsIgnored(area.name(file))
                                && area.git().ignores(file))
                        .isPresent()
                && (within.equals(workspace()) || readOnly().stream().noneMatch(within::startsWith));
    }

    /** A real folder's own area, then those of the repositories below it. */
    public List<Area> areas(Path folder) {
        Area first = area(folder);
        return Stream.concat(Stream.of(first), first.inner().stream().map(this::area))
                .toList();
    }

    /** Present for a job. */
    Optional<Move> move() {
        return confines.original().map(users -> new Move(Disk.real(users.workspace()), workspace()));
    }

    Loans loans() {
        return new Loans(move().map(Move::back).orElse(new Move(workspace(), workspace())), store(), environment());
    }

    /** For copies of the user's files. It lies outside the workspace, where git clean cannot take it along. */
    public Path privateFolder() {
        return Disk.real(environment().cacheFolder()).resolve("sandbox");
    }

    /** This workspace's part of the private folder. */
    Path store() {
        return privateFolder().resolve(Text.digest(workspace().toString()));
    }

    List<Path> repositories() {
        return repositories.get();
    }

    List<Path> readOnly() {
        return confines.readOnly().stream().map(Disk::real).toList();
    }

    /** Everything that may be read, the workspace first. */
    List<Path> roots() {
        return roots.get();
    }

    List<Path> hooks() {
        return internals.get().stream()
                .filter(git -> !git.top().startsWith(git.hooks()))
                .map(Repository.Internals::hooks)
                .toList();
    }

    /** Git's own folders, the hooks and the unlisted submodules. */
    List<Path> gitFolders() {
        var folders = new ArrayList<Path>();
        repositories().forEach(top -> folders.add(top.resolve(".git")));
        internals.get().forEach(git -> folders.addAll(List.of(git.own(), git.common())));
        folders.addAll(hooks());
        folders.addAll(submodules.get());
        folders.removeIf(workspace()::startsWith);
        return folders;
    }

    List<Path> credentials() {
        return credentials.get();
    }

    /** Files that builds need, though they may hold a password. */
    List<Path> settings() {
        return Stream.of(
                        new Home(environment()).settings().stream(),
                        areas(workspace()).stream().map(area -> area.folder().resolve(".npmrc")),
                        internals.get().stream().map(git -> git.common().resolve("config")))
                .flatMap(paths -> paths)
                .filter(Files::isRegularFile)
                .toList();
    }

    /** Of the workspace's areas and of their neighbours: submodules, other readable folders, main working trees. */
    List<Survey> surveys(List<Path> skipped) {
        Stream<Path> mainTree = internals.get().stream()
                .map(Repository.Internals::common)
                .filter(common -> common.endsWith(".git"))
                .map(common -> common.resolve("..").normalize())
                // A job is not shown the user's workspace at all.
                .filter(tree ->
                        move().filter(move -> tree.startsWith(move.from())).isEmpty());
        Stream<Path> others = Stream.concat(confines.alsoReadable().stream().map(Disk::real), mainTree)
                .filter(folder -> !folder.startsWith(workspace()));
        List<Area> areas = Stream.concat(
                        areas(workspace()).stream(),
                        Stream.concat(submodules.get().stream(), others).map(this::area))
                .distinct()
                .filter(area -> Files.isDirectory(area.folder()))
                .toList();
        List<Survey> surveys = Overlap.map(areas, area -> Survey.of(area, atlases(area.folder(), skipped)));
        known.surveyed(surveys.stream().flatMap(Survey::sensitive));
        return surveys;
    }

    void note(Stream<Path> files) {
        known.note(files);
    }

    /** What Atlas itself writes in a repository while a command runs, such as its journal. A survey passes it by. */
    Predicate<Path> atlases(Path top, List<Path> more) {
        List<Path> own = Stream.of(
                        confines.readOnly(), more, List.of(environment().cacheFolder()))
                .flatMap(List::stream)
                .map(Disk::real)
                .filter(folder -> !top.startsWith(folder))
                .toList();
        return path -> own.stream().anyMatch(path::startsWith);
    }

    private Set<String> secretValues() {
        note(Disk.list(place()).stream());
        return known.read(() -> surveys(List.of()), settings().stream());
    }

    private Set<String> findUsersSecrets() {
        return confines.original()
                .map(Boundary::new)
                .map(Boundary::secretValues)
                .orElse(Set.of());
    }

    /** Outside the workspace it is left to git to say whether there is a repository. */
    private Area area(Path folder) {
        return new Area(
                folder,
                !folder.startsWith(workspace()) || repositories().stream().anyMatch(folder::startsWith),
                repositories().stream()
                        .filter(top -> top.startsWith(folder) && !top.equals(folder))
                        .toList(),
                environment());
    }

    private List<Path> findRepositories() {
        return confines.repositories().stream()
                .map(Disk::real)
                .filter(Files::isDirectory)
                .toList();
    }

    private List<Repository.Internals> findInternals() {
        return Overlap.map(repositories(), top -> area(top).git().internals()).stream()
                .flatMap(Optional::stream)
                .toList();
    }

    private List<Path> findUnlistedSubmodules() {
        return repositories().stream()
                .flatMap(top -> area(top).git().submodules().stream())
                .filter(submodule -> !repositories().contains(submodule))
                .toList();
    }

    private List<Path> findRoots() {
        return Stream.of(List.of(confines.workspace(), confines.place()), confines.alsoReadable(), confines.readOnly())
                .flatMap(List::stream)
                .map(Disk::real)
                .distinct()
                .toList();
    }

    private List<Path> findCredentials() {
        return Stream.concat(
                        new Home(environment()).credentials().stream(),
                        Stream.of(environment().configFolder()))
                .filter(Files::exists)
                .map(Disk::real)
                // People link a history file to /dev/null.
                .filter(path -> Files.isRegularFile(path) || Files.isDirectory(path))
                .toList();
    }

    /** In any letter case: on macOS a folder that does not exist yet could be made under another spelling. */
    private static boolean inside(Path path, Path folder) {
        return (Disk.slashed(path) + "/")
                .toLowerCase(Locale.ROOT)
                .startsWith((Disk.slashed(folder) + "/").toLowerCase(Locale.ROOT));
    }
}
