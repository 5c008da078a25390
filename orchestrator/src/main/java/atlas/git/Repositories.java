package atlas.git;

import atlas.platform.Overlap;
import atlas.platform.Text;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The repositories of a workspace, seen as one tree of files. Each is named by its path from the top, and so is
 * each file. Reads only.
 */
public final class Repositories {
    /** The name of the repository at the top. */
    public static final String TOP = "";

    /** The name of the store for the files in no repository. No path can be it. */
    public static final String LOOSE = "/";

    /** A repository whose HEAD has gone to other work. */
    public record Move(String repository, Head before, Head now, String back) {}

    /** A merge, rebase or the like, and the command that gives it up. */
    public record Operation(String name, String abort) {}

    private final Path top;
    private final Map<String, Repository> byName = new LinkedHashMap<>();
    private final Optional<LooseFiles> loose;

    /** {@code loose} is for a top that is in no repository. */
    public Repositories(Path top, Collection<Repository> repositories, Optional<LooseFiles> loose) {
        this.top = top;
        this.loose = loose;
        loose.ifPresent(files -> byName.put(LOOSE, files.store()));
        repositories.stream()
                .sorted(Comparator.comparing(Repository::top))
                .forEach(repository -> byName.put(nameOf(repository.top()).orElseThrow(), repository));
    }

    public static Repositories of(Repository only) {
        return new Repositories(only.top(), List.of(only), Optional.empty());
    }

    public Path top() {
        return top;
    }

    /** The user's own, by name. One that holds another comes before it. */
    public Map<String, Repository> own() {
        var own = new LinkedHashMap<>(byName);
        own.remove(LOOSE);
        return own;
    }

    /** In the same order, after the store of loose files if there is one. */
    public Set<String> names() {
        return byName.keySet();
    }

    public Optional<LooseFiles> loose() {
        return loose;
    }

    Repository named(String name) {
        return Objects.requireNonNull(byName.get(name), name);
    }

    /** A file's name in snapshots, unless it lies outside the workspace. */
    public Optional<String> nameOf(Path file) {
        return Repository.nameBelow(top, file);
    }

    /** The name of the innermost repository around a file. */
    public String holding(String path) {
        return names().stream()
                .filter(name -> path.startsWith(prefix(name)))
                .reduce((outer, inner) -> inner)
                .orElseThrow();
    }

    public boolean isLoose(String path) {
        return holding(path).equals(LOOSE);
    }

    /** What stands before the names of a repository's files. */
    static String prefix(String name) {
        return isAtTheTop(name) ? "" : name + "/";
    }

    static boolean isAtTheTop(String name) {
        return name.equals(TOP) || name.equals(LOOSE);
    }

    /** The repositories directly inside one, as it names them. */
    List<String> inside(String name) {
        return names().stream()
                .filter(other -> !isAtTheTop(other) && holding(other).equals(name))
                .map(other -> other.substring(prefix(name).length()))
                .toList();
    }

    /** As people are shown it. */
    public String title(String name) {
        return isAtTheTop(name) ? String.valueOf(top.getFileName()) : name;
    }

    /** How a person runs git in a repository, from anywhere in the workspace. */
    public String git(String name) {
        return byName.size() == 1 && loose.isEmpty()
                ? "git"
                : "git -C " + Text.quoted(named(name).top().toString())
                        + (name.equals(LOOSE)
                                ? " --work-tree=. --git-dir="
                                        + Text.quoted(named(name).gitFolder().toString())
                                : "");
    }

    public Position position() {
        return new Position(each(name -> named(name).head()));
    }

    public Optional<Move> move(Position before, Position now) {
        return before.commit().differsFrom(now.commit()).stream()
                .filter(name -> named(name).moved(before.in(name), now.in(name)))
                .findFirst()
                .map(name -> new Move(
                        name,
                        before.in(name),
                        now.in(name),
                        git(name) + " switch " + before.in(name).switchTarget()));
    }

    /** Whether a HEAD has gained a commit of its own, rather than those of a pull or a merge. */
    public boolean committedHereSince(Position before) {
        return own().keySet().stream()
                .filter(before.heads()::containsKey)
                .anyMatch(name -> named(name).committedHereSince(before.in(name)));
    }

    public Optional<Operation> operation() {
        return names().stream()
                .flatMap(name -> named(name).operation().stream()
                        .map(operation -> new Operation(operation, git(name) + " " + operation + " --abort")))
                .findFirst();
    }

    public boolean ignores(Path file) {
        return named(holding(nameOf(file).orElseThrow())).ignores(file);
    }

    /** Tracked and untracked files below a folder, relative to it. */
    public List<String> filesUnder(Path folder) {
        String around = holding(nameOf(folder).orElseThrow() + "/");
        Set<String> tops = names().stream()
                .flatMap(name -> Repository.nameBelow(folder, named(name).top()).stream())
                .collect(Collectors.toSet());
        var files = new ArrayList<String>();
        byName.forEach((name, repository) -> {
            Path start = name.equals(around) ? folder : repository.top();
            Repository.nameBelow(folder, start)
                    .ifPresent(from -> repository.filesUnder(start).stream()
                            .map(file -> prefix(from) + file)
                            .filter(file -> !tops.contains(file.replaceFirst("/$", "")))
                            .forEach(files::add));
        });
        return files;
    }

    /** The tracked files whose path ends in this one. */
    public List<Path> filesEndingIn(String name) {
        return byName.values().stream()
                .flatMap(repository -> repository.filesEndingIn(name).stream())
                .toList();
    }

    /** The difference between two folders, which need not be in the workspace. */
    public String compare(Path before, Path after, String name) {
        return Patch.ofFolders(byName.values().iterator().next().git, before, after, name);
    }

    /** Asks all of the repositories at once. */
    <T> Map<String, T> each(Function<String, T> question) {
        List<String> names = List.copyOf(names());
        List<T> answers = names.size() == 1 ? List.of(question.apply(names.get(0))) : Overlap.map(names, question);
        var each = new LinkedHashMap<String, T>();
        IntStream.range(0, names.size()).forEach(index -> each.put(names.get(index), answers.get(index)));
        return each;
    }
}
