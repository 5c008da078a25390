package atlas.project;

import atlas.agents.Agent;
import atlas.agents.AgentFiles;
import atlas.agents.routing.Lineup;
import atlas.agents.sandbox.Confines;
import atlas.agents.sandbox.Sandbox;
import atlas.checks.CheckCommands;
import atlas.checks.Dialect;
import atlas.git.LooseFiles;
import atlas.git.Repositories;
import atlas.git.Repository;
import atlas.openspec.OpenSpec;
import atlas.platform.CommandShell;
import atlas.platform.Disk;
import atlas.platform.Environment;
import atlas.platform.Problem;
import atlas.platform.Secrets;
import atlas.trackers.Remote;
import atlas.trackers.Trackers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Where Atlas works: an OpenSpec root, and the repositories around and below it. */
public final class Workspace {
    private final Path root;
    private final Path top;
    private final Optional<Repository> nearest;
    private final Environment environment;
    private final Function<Workspace, Repositories> survey;
    private @Nullable Repositories repositories;
    private @Nullable Sandbox sandbox;
    private Path usersTop;

    private Workspace(
            Path root,
            Path top,
            Optional<Repository> nearest,
            Environment environment,
            Function<Workspace, Repositories> survey) {
        this.root = root;
        this.top = top;
        this.usersTop = top;
        this.nearest = nearest;
        this.environment = holdsHome(top, environment) ? environment : environment.distrusting(top);
        this.survey = survey;
    }

    /** The root is the named folder, else the nearest one above {@code here}, else the repository's top, else here. */
    public static Workspace find(Path here, Optional<Path> named, Environment environment) {
        Path standing = real(here);
        Optional<Path> found = rootFrom(here, named);
        Predicate<Repository> itsOwn = repository -> isProjectOf(repository, found.orElse(standing), environment);
        Optional<Repository> nearest = Repository.around(
                        found.filter(folder -> !standing.startsWith(folder)).orElse(standing), environment)
                .filter(itsOwn);
        Path root = found.or(() -> nearest.map(Repository::top)).orElse(standing);
        Optional<Repository> around =
                nearest.isEmpty() || root.startsWith(nearest.get().top())
                        ? nearest
                        : Repository.around(root, environment).filter(itsOwn);
        Path top = around.map(Repository::top).orElse(root);
        var workspace = new Workspace(root, top, nearest, environment, each -> each.survey(around));
        // Agents may write in all of a workspace.
        if (holdsHome(top, environment)) {
            return workspace.narrowed();
        }
        boolean secondWorktree = around.filter(outer -> !outer.top()
                                .equals(nearest.orElse(outer).top())
                        && outer.commonFolder().equals(nearest.orElse(outer).commonFolder()))
                .isPresent();
        return secondWorktree ? workspace.narrowed() : workspace;
    }

    /** Empty in a folder that is in no repository and under no OpenSpec root. */
    public static Optional<Workspace> existing(Path here, Environment environment) {
        return Repository.around(here, environment)
                                .filter(repository -> isProjectOf(repository, real(here), environment))
                                .isPresent()
                        || OpenSpec.findRoot(real(here))
                                .filter(root -> !holdsHome(root, environment))
                                .isPresent()
                ? Optional.of(find(here, Optional.empty(), environment))
                : Optional.empty();
    }

    /** A repository of dotfiles lies around every folder of the user's, and is the project of few. */
    private static boolean isProjectOf(Repository repository, Path folder, Environment environment) {
        return !holdsHome(repository.top(), environment)
                || repository.top().startsWith(folder)
                || repository.tracksFilesIn(folder);
    }

    private static boolean holdsHome(Path folder, Environment environment) {
        Path home = environment.home().toAbsolutePath();
        return (Files.exists(home) ? real(home) : home).startsWith(folder);
    }

    private static Optional<Path> rootFrom(Path here, Optional<Path> named) {
        if (named.isEmpty()) {
            return OpenSpec.findRoot(real(here));
        }
        Path folder = here.resolve(named.get());
        if (!Files.isDirectory(folder)) {
            throw Problem.usage("-C names no folder.", folder + " does not exist.", "atlas -C <folder> …");
        }
        return Optional.of(real(folder));
    }

    /** The same root, with only the repository in which the user stands. */
    public Workspace narrowed() {
        Repository only = nearest.orElseThrow(() -> Problem.usage(
                "Atlas cannot work in all of %s.".formatted(root),
                "This needs one project's folder.",
                "cd into your project, or into a new folder"));
        return new Workspace(root, only.top(), nearest, environment, each -> Repositories.of(only));
    }

    /** The same root, with those of these repositories that are still there. */
    public Workspace with(Set<String> names) {
        boolean loose = names.contains(Repositories.LOOSE);
        Path from = loose ? root : top;
        List<Repository> still = names.stream()
                .filter(name -> !name.equals(Repositories.LOOSE))
                .flatMap(name -> Repository.at(from.resolve(name), environment).stream())
                .toList();
        return new Workspace(root, from, nearest, environment, each -> each.of(still, loose));
    }

    /** A job's copy. The plan, the settings and the journal stay where they are. */
    public Workspace copiedTo(Repositories copies) {
        var copy = new Workspace(root, copies.top(), nearest, environment, each -> copies);
        copy.usersTop = top;
        copy.sandbox = sandbox();
        return copy;
    }

    /** The same root, with the repositories that it has now. */
    public Workspace afresh() {
        return find(root, Optional.of(root), environment);
    }

    /** The folder that holds {@code openspec/}, or will. */
    public Path root() {
        return root;
    }

    /** The outermost folder that agents work in. */
    public Path top() {
        return top;
    }

    public Environment environment() {
        return environment;
    }

    /** Looked for when first needed. */
    public synchronized Repositories repositories() {
        if (repositories == null) {
            repositories = survey.apply(this);
        }
        return repositories;
    }

    /** The repository in which the user stands. */
    public Optional<Repository> nearest() {
        return nearest;
    }

    /** The user's repository that a file would be committed in. */
    public Optional<Repository> holding(Path file) {
        return repositories()
                .nameOf(file)
                .map(repositories()::holding)
                .map(repositories().own()::get);
    }

    /** For asking whether there is one. A run's own knows the same secrets. */
    public synchronized Sandbox sandbox() {
        if (sandbox == null) {
            List<Path> tops =
                    repositories().own().values().stream().map(Repository::top).toList();
            sandbox = new Sandbox(
                    new Confines(place(), top, tops, List.of(), List.of(atlasFolder()), environment),
                    runsFolder().resolve("sandbox"));
        }
        return sandbox;
    }

    /** What must reach no file of Atlas's and no model: those of the environment, and those in the project's files. */
    public Secrets secrets() {
        return sandbox().secrets();
    }

    /** An empty text, such as that of most answers, costs no look for {@link #secrets}. */
    public String mask(String text) {
        return text.isEmpty() ? text : secrets().mask(text);
    }

    /** Where agents' paths and commands start. */
    public Path place() {
        return root.startsWith(usersTop) ? inPlace(root) : top;
    }

    /** The top of the user's own files, also in a job. */
    public Path usersTop() {
        return usersTop;
    }

    public Path openSpecFolder() {
        return root.resolve("openspec");
    }

    public Path atlasFolder() {
        return root.resolve(".atlas");
    }

    public Path runsFolder() {
        return atlasFolder().resolve("runs");
    }

    public Path configFile() {
        return atlasFolder().resolve("config.yaml");
    }

    public OpenSpec openSpec(Consumer<String> notices) {
        return OpenSpec.locate(root, top, environment, notices);
    }

    public Lineup lineup(Map<Agent, String> pinned, Config config) {
        return Lineup.resolve(agentFiles(), pinned, config.models(), environment, Optional.of(top));
    }

    public Trackers trackers(Consumer<String> notices) {
        return new Trackers(environment, this::hosted, notices);
    }

    /** Where a bare issue number could be: in the repository where the user stands, or else in any. */
    private List<Remote> hosted() {
        return nearest.flatMap(this::hosted)
                .map(List::of)
                .orElseGet(() -> repositories().own().values().stream()
                        .flatMap(one -> hosted(one).stream())
                        .distinct()
                        .toList());
    }

    private Optional<Remote> hosted(Repository one) {
        return one.remoteUrls().stream()
                .flatMap(url -> Remote.of(url, environment).stream())
                .findFirst();
    }

    public AgentFiles agentFiles() {
        return AgentFiles.load(List.of(root, usersTop));
    }

    /** The project's own way to run its tests, as a command for the root. The build may lie at the top. */
    public Optional<String> checkCommand() {
        String up = Disk.slashed(root.relativize(top)).replace("'", "'\\''");
        return CheckCommands.find(root)
                .or(() -> CheckCommands.find(top).map(command -> "cd './%s' && %s".formatted(up, command)))
                .map(command -> Dialect.of(command, CommandShell.of(environment())));
    }

    /** A path as agents and people are shown it. */
    public String shown(Path file) {
        return inPlace(file).startsWith(top) ? Disk.slashed(place().relativize(inPlace(file))) : file.toString();
    }

    /** One of the user's files as agents have it: in a job, its copy. */
    public Path inPlace(Path file) {
        return file.startsWith(usersTop) && !file.startsWith(top) ? top.resolve(usersTop.relativize(file)) : file;
    }

    private Repositories survey(Optional<Repository> around) {
        Config config = Config.read(configFile());
        var folders = new ArrayList<>(Clones.below(top));
        nearest.ifPresent(repository -> folders.add(repository.top()));
        for (Path named : config.repositories().keySet()) {
            Path folder = root.resolve(named).normalize();
            // The file comes with the repository, so it must not be able to name anything outside.
            if (Files.isDirectory(folder) && real(folder).equals(folder) && folder.startsWith(top)) {
                folders.add(folder);
            }
        }
        List<Path> readOnly = config.readOnly(root);
        return of(
                Clones.open(around, folders, environment).stream()
                        .filter(each ->
                                each.top().equals(top) || readOnly.stream().noneMatch(each.top()::startsWith))
                        .toList(),
                around.isEmpty());
    }

    private Repositories of(List<Repository> own, boolean loose) {
        return new Repositories(
                top,
                own,
                Optional.of(new LooseFiles(top, runsFolder().resolve("loose-files"), environment))
                        .filter(files -> loose));
    }

    private static Path real(Path path) {
        return Disk.io(path::toRealPath);
    }
}
