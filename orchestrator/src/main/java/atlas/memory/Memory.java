package atlas.memory;

import atlas.platform.Disk;
import atlas.platform.Environment;
import atlas.platform.Problem;
import atlas.platform.Relevance;
import atlas.platform.Secrets;
import atlas.platform.Text;
import atlas.project.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What the user and a repository remember. Each call reads the files afresh, and only a change creates them. */
public final class Memory {
    static final int MAX_TEXT = 1_000;
    static final int MAX_ENTRIES = 1_000;
    /** Rules go out with every brief. */
    static final int MAX_RULES_TEXT = 3_000;

    private final Map<Scope, Path> folders = new EnumMap<>(Scope.class);
    private final Supplier<Secrets> secrets;
    /** An entry was vetted when it came in, so reading it need not wait for a survey of the workspace. */
    private final Secrets keys;

    private Memory(Environment environment, Supplier<Secrets> secrets) {
        folders.put(Scope.USER, environment.configFolder().resolve("memory"));
        this.secrets = secrets;
        keys = Secrets.of(environment);
    }

    /** Git's own folder is shared by worktrees, never cloned, and closed to agents' commands. */
    public static Memory of(Workspace workspace) {
        var memory = new Memory(workspace.environment(), workspace::secrets);
        memory.folders.put(
                Scope.REPOSITORY,
                workspace
                        .nearest()
                        .map(repository -> repository.commonFolder().resolve("atlas/memory"))
                        .orElseGet(() -> workspace
                                .environment()
                                .configFolder()
                                .resolve("memory-of-folders")
                                .resolve(Text.digest(workspace.root().toString()))));
        return memory;
    }

    /** The user's alone, for use outside a repository. */
    public static Memory ofUser(Environment environment) {
        return new Memory(environment, () -> Secrets.of(environment));
    }

    /** A person's entry. It takes the place of any other in its scope with the same text. */
    public Entry add(Kind kind, Scope scope, String text) {
        String line = vetted(text);
        return locked(scope, () -> settle(file(scope, kind, false), line, ""));
    }

    /** An agent's entry, for this repository. A rule stays pending until a person accepts it. */
    public Entry propose(Kind kind, String text, String source) {
        String line = vetted(text);
        String by = Text.line(ListFile.oneLine(secrets.get().mask(source).replaceAll("[<>]", " ")), 100);
        return locked(
                Scope.REPOSITORY,
                () -> list().stream()
                        .filter(entry -> entry.text().equals(line))
                        .filter(entry -> kind == Kind.RULE ? entry.kind() == Kind.RULE : !entry.pending())
                        .findFirst()
                        .orElseGet(() -> append(
                                file(Scope.REPOSITORY, kind, kind == Kind.RULE), line, by.isEmpty() ? "agent" : by)));
    }

    public Entry accept(String id) {
        Entry entry = named(id);
        if (entry.kind() != Kind.RULE) {
            throw Problem.usage(
                    "Only a proposed rule can be accepted.",
                    "%s is a %s.".formatted(id, entry.kind().word()),
                    "atlas memory add --rule \"<text>\"");
        }
        return locked(entry.scope(), () -> settle(file(entry.scope(), Kind.RULE, false), entry.text(), entry.source()));
    }

    public Entry forget(String id) {
        Entry entry = named(id);
        return locked(entry.scope(), () -> {
            fileOf(entry).remove(entry);
            return entry;
        });
    }

    /** Every entry, pending rules too, in the order of the files. */
    public List<Entry> list() {
        return read(file -> true);
    }

    public Path folder(Scope scope) {
        return Objects.requireNonNull(folders.get(scope));
    }

    /** The entries that hold the query, then those that share its words. Pending rules are not among them. */
    public List<Entry> search(String query) {
        List<Entry> entries = newestFirst(read(file -> !file.pending()));
        String wanted = ListFile.oneLine(query).toLowerCase(Locale.ROOT);
        return Stream.concat(
                        entries.stream()
                                .filter(entry ->
                                        entry.text().toLowerCase(Locale.ROOT).contains(wanted)),
                        Relevance.rank(query, entries, Entry::text).stream())
                .distinct()
                .toList();
    }

    /** The accepted rules as a list, the user's first; empty if there are none. */
    public String rules() {
        List<String> all = ruleLines().toList();
        List<String> shown = fitting(all.stream(), MAX_RULES_TEXT);
        String rest = "\n(Left out for length: %s. `atlas memory list` shows all.)"
                .formatted(Text.count(all.size() - shown.size(), "rule"));
        return (String.join("\n", shown) + (shown.size() < all.size() ? rest : "")).strip();
    }

    /** The facts and notes nearest to some words, then the newest, as a list; empty if there are none. */
    public String history(String about, int maxChars) {
        List<Entry> entries = newestFirst(read(file -> file.kind() != Kind.RULE));
        Stream<Entry> ordered = Stream.concat(Relevance.rank(about, entries, Entry::text).stream(), entries.stream());
        return String.join("\n", fitting(ordered.map(this::line).distinct(), maxChars));
    }

    private Stream<String> ruleLines() {
        return read(file -> file.kind() == Kind.RULE && !file.pending()).stream()
                .map(this::line)
                .distinct();
    }

    private String line(Entry entry) {
        return "- " + keys.mask(entry.text());
    }

    private static List<String> fitting(Stream<String> lines, int maxChars) {
        var kept = new ArrayList<String>();
        int left = maxChars + 1;
        for (String line : lines.toList()) {
            if (line.length() < left) {
                kept.add(line);
                left -= line.length() + 1;
            }
        }
        return kept;
    }

    private static List<Entry> newestFirst(List<Entry> entries) {
        var sorted = new ArrayList<>(entries);
        sorted.sort(Comparator.comparing(Entry::added));
        Collections.reverse(sorted);
        return sorted;
    }

    /** Writes before it removes, so that a kill between the two loses nothing. */
    private Entry settle(ListFile file, String text, String source) {
        List<Entry> same = read(each -> each.scope() == file.scope()).stream()
                .filter(entry -> entry.text().equals(text))
                .toList();
        Entry kept = same.stream()
                .filter(entry -> fileOf(entry).equals(file))
                .findFirst()
                .orElseGet(() -> append(file, text, source));
        same.stream()
                .filter(entry -> !fileOf(entry).equals(file))
                .forEach(entry -> fileOf(entry).remove(entry));
        return kept;
    }

    private Entry append(ListFile file, String text, String source) {
        if (file.kind() == Kind.RULE && !file.pending()) {
            List<String> lines = Stream.concat(ruleLines(), Stream.of("- " + text))
                    .distinct()
                    .toList();
            if (String.join("\n", lines).length() > MAX_RULES_TEXT) {
                throw full("Every brief carries the rules, so together they hold at most %d characters."
                        .formatted(MAX_RULES_TEXT));
            }
            return file.append(text, source);
        }
        List<Entry> entries = file.entries();
        if (entries.size() >= MAX_ENTRIES) {
            // What agents wrote makes way, oldest first. What a person wrote never does.
            file.remove(entries.stream()
                    .filter(entry -> !entry.source().isEmpty())
                    .findFirst()
                    .orElseThrow(() -> full("%s holds at most %d entries.".formatted(file.path(), MAX_ENTRIES))));
        }
        return file.append(text, source);
    }

    private static Problem full(String why) {
        return Problem.usage("There is no room for that.", why, "atlas memory list, then: atlas memory forget <id>");
    }

    private String vetted(String text) {
        String line = ListFile.oneLine(text);
        if (line.isEmpty() || line.length() > MAX_TEXT) {
            throw Problem.usage(
                    "That cannot be remembered.",
                    "An entry has 1 to %d characters, and this has %d.".formatted(MAX_TEXT, line.length()),
                    "say it in a sentence or two");
        }
        Optional<String> secret = secrets.get().kindIn(line);
        if (secret.isPresent()) {
            throw Problem.usage(
                    "That cannot be remembered.",
                    "It holds " + secret.get() + ", and memory is sent to models.",
                    "name the variable or the file that has the secret instead");
        }
        return line;
    }

    private Entry named(String id) {
        return list().stream()
                .filter(entry -> entry.id().equals(id))
                .findFirst()
                .orElseThrow(() -> Problem.usage(
                        "No entry has the id %s.".formatted(Text.line(id, 40)),
                        "An entry's id changes with its text.",
                        "atlas memory list"));
    }

    private List<Entry> read(Predicate<ListFile> wanted) {
        return folders.keySet().stream()
                .flatMap(scope -> Stream.of(
                        file(scope, Kind.RULE, false),
                        file(scope, Kind.RULE, true),
                        file(scope, Kind.FACT, false),
                        file(scope, Kind.NOTE, false)))
                .filter(wanted)
                .flatMap(file -> file.entries().stream())
                .toList();
    }

    private ListFile fileOf(Entry entry) {
        return file(entry.scope(), entry.kind(), entry.pending());
    }

    private ListFile file(Scope scope, Kind kind, boolean pending) {
        return new ListFile(folder(scope), scope, kind, pending);
    }

    private Entry locked(Scope scope, Supplier<Entry> change) {
        return Disk.inTurn(folder(scope).resolve(".lock"), change::get);
    }
}
