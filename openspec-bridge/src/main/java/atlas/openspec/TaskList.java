package atlas.openspec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import atlas.openspec.Outline.Item;
import atlas.platform.Disk;
import atlas.platform.Memo;
import atlas.platform.Problem;
import atlas.platform.Text;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** A change's tasks as OpenSpec counts them, less example boxes and boxes without text. */
public final class TaskList {
    /** Real changes reach a few hundred. */
    public static final int MOST_TASKS = 5_000;

    /** For all of a change's task files together. */
    public static final int MOST_BYTES = 1024 * 1024;

    /** For each task file: the memory that Markdown takes goes by lines more than by bytes. */
    public static final int MOST_LINES = 20_000;

    /** The files are read at every step, and change about once a task. */
    private static final Memo<List<Source>, TaskList> PARSED = new Memo<>(1);

    private final List<Task> tasks = new ArrayList<>();
    private final Map<TaskKey, Task> parents = new HashMap<>();
    private final Map<TaskKey, List<Task>> children = new HashMap<>();
    private final List<String> warnings = new ArrayList<>();
    private final Locator locator;

    /** One task file's contents, and its position among the change's task files. */
    private record Source(Path file, int position, String text) {
        Source(Path file, int position, byte[] bytes) {
            this(file, position, new String(bytes, UTF_8));
        }

        Outline outline() {
            if (text.lines().count() > MOST_LINES) {
                throw tooLarge(file, String.format(Locale.ROOT, "%,d lines in a task file", MOST_LINES));
            }
            return new Outline(text);
        }
    }

    private TaskList(List<Source> sources) {
        List<Outline> outlines = sources.stream().map(Source::outline).toList();
        List<Item> items =
                outlines.stream().flatMap(outline -> outline.items.stream()).toList();
        if (items.size() > MOST_TASKS) {
            throw tooLarge(sources.get(0).file, String.format(Locale.ROOT, "%,d tasks", MOST_TASKS));
        }
        Map<String, Long> repeats = items.stream().collect(groupingBy(item -> item.wordsDigest, counting()));
        IntStream.range(0, sources.size()).forEach(i -> add(sources.get(i), outlines.get(i), repeats));
        locator = new Locator(tasks);
    }

    /** Reads the files as they are now, without calling OpenSpec. A file that is missing has no tasks. */
    public static TaskList read(List<Path> taskFiles) {
        checkSize(taskFiles);
        return of(IntStream.range(0, taskFiles.size())
                .filter(i -> Files.exists(taskFiles.get(i)))
                .mapToObj(i -> new Source(taskFiles.get(i), i, Disk.read(taskFiles.get(i))))
                .toList());
    }

    static TaskList of(Path file, int position, byte[] bytes) {
        return of(List.of(new Source(file, position, bytes)));
    }

    private static TaskList of(List<Source> sources) {
        return PARSED.get(sources, () -> new TaskList(sources));
    }

    static void checkSize(List<Path> taskFiles) {
        long bytes = 0;
        for (Path file : taskFiles) {
            bytes += file.toFile().length();
            checkSize(file, bytes);
        }
    }

    static void checkSize(Path file, long bytes) {
        if (bytes > MOST_BYTES) {
            throw tooLarge(file, "1 MiB of task files");
        }
    }

    public List<Task> all() {
        return Collections.unmodifiableList(tasks);
    }

    /** The task with this key's words; none where they are gone, or repeated in a way that leaves doubt. */
    public Optional<Task> find(TaskKey key) {
        return locator.find(key);
    }

    /**
     * What became of the task that had this key.
     *
     * @param knownIds the ids of all tasks at that time, to tell a rewording from a task that was already there
     */
    public Location locate(TaskKey key, Set<String> knownIds) {
        return locator.locate(key, knownIds);
    }

    /** The tasks indented directly below this one. */
    public List<Task> children(Task task) {
        return List.copyOf(children.getOrDefault(task.key(), List.of()));
    }

    public Optional<Task> parent(Task task) {
        return Optional.ofNullable(parents.get(task.key()));
    }

    /** The task, then each open parent that has no other open child, innermost first. */
    public List<Task> withParents(Task task) {
        var completed = new ArrayList<>(List.of(task));
        for (Task last = task, parent = parents.get(task.key());
                parent != null && !parent.done() && isLastOpenChild(last, parent);
                last = parent, parent = parents.get(parent.key())) {
            completed.add(parent);
        }
        return List.copyOf(completed);
    }

    /** Open boxes that were left out, in case a stray fence made examples of real tasks. */
    List<String> warnings() {
        return warnings;
    }

    private boolean isLastOpenChild(Task task, Task parent) {
        return children(parent).stream()
                .allMatch(child -> child.done() || child.key().equals(task.key()));
    }

    private void add(Source source, Outline outline, Map<String, Long> repeats) {
        List<Item> items = outline.items;
        Map<String, Long> twins = items.stream().collect(groupingBy(TaskList::twinName, counting()));
        var seen = new HashMap<String, Integer>();
        var made = new HashMap<Item, Task>();
        String after = "";
        for (Item item : items) {
            String notes = item.notes();
            var place = new TaskKey.Place(
                    source.position,
                    item.under,
                    seen.merge(twinName(item), 1, Integer::sum) - 1,
                    twins.getOrDefault(twinName(item), 1L).intValue());
            var key = new TaskKey(
                    item.text.words(),
                    repeats.getOrDefault(item.wordsDigest, 1L) > 1,
                    place,
                    item.text.number(),
                    after,
                    Text.digest(Numbered.oneLine(notes)));
            Box box = item.box;
            var task = new Task(
                    key,
                    source.file,
                    item.line,
                    box.marker(),
                    box.done(),
                    key.number(),
                    box.text(),
                    item.heading,
                    notes);
            tasks.add(task);
            made.put(item, task);
            Task parent = made.get(item.parent);
            if (parent != null) {
                parents.put(key, parent);
                children.computeIfAbsent(parent.key(), none -> new ArrayList<>())
                        .add(task);
            }
            after = item.wordsDigest;
        }
        List<Integer> examples = outline.openExamples;
        if (!examples.isEmpty()) {
            warnings.add("%s: left out %s in a code fence or a comment, from line %s."
                    .formatted(source.file.getFileName(), Text.count(examples.size(), "open task"), examples.get(0)));
        }
    }

    private static String twinName(Item item) {
        return item.wordsDigest + item.under;
    }

    private static Problem tooLarge(Path file, String limit) {
        return Problem.usage(
                file + " is too large.",
                "A change can have at most " + limit + ".",
                "move some of its tasks to another change: openspec new change <name>");
    }

    /** A task as it now stands, also where it has been reworded. */
    public Optional<Task> current(TaskKey key, Set<String> known) {
        return locate(key, known) instanceof Location.Reworded reworded ? Optional.of(reworded.task()) : find(key);
    }
}
