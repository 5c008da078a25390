package atlas.logbook;

import atlas.agents.loop.Minutes;
import atlas.journal.Journal;
import atlas.journal.WorkspaceLock;
import atlas.platform.Disk;
import atlas.platform.Problem;
import atlas.platform.Text;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A workspace's model runs. It takes no lock, and reads a run again only when that has grown. */
public final class Logbook {
    private static final int SHORTEST_ID = 4;

    /** {@code unreadable} says of each run that is left out why. */
    public record Listing(List<ModelRun> runs, List<String> unreadable) {}

    /**
     * A model run in full.
     *
     * @param transcript null if it was pruned or not kept, and under a host
     * @param brief what a host was given; null unless that is kept
     * @param results what a host gave
     */
    public record Detail(
            ModelRun run,
            @Nullable Minutes transcript,
            @Nullable String brief,
            List<HostResult> results,
            List<ModelRun> delegates) {}

    /** {@code problem} is why it went back, or empty. */
    public record HostResult(String at, String result, String problem) {}

    private record Read(long bytes, List<Course> courses) {}

    private final Path folder;
    private final Supplier<Map<String, String>> formerChanges;
    private final Map<Path, Read> read = new ConcurrentHashMap<>();

    /** {@code folder} is the workspace's {@code .atlas/runs}. */
    public Logbook(Path folder) {
        this(folder, Map::of);
    }

    /** {@code formerChanges} gives, by a run's id, another name for a change whose own has been used again. */
    public Logbook(Path folder, Supplier<Map<String, String>> formerChanges) {
        this.folder = folder;
        this.formerChanges = formerChanges;
    }

    /** Oldest first. */
    public Listing list(Filter filter) {
        var runs = new ArrayList<ModelRun>();
        var unreadable = new ArrayList<String>();
        Map<String, String> former = formerChanges();
        for (Path run : folders()) {
            try {
                in(run, former).stream().filter(filter::fits).forEach(runs::add);
            } catch (Problem problem) {
                unreadable.add(problem.what() + " " + problem.why());
            }
        }
        runs.sort((one, other) -> Instant.parse(one.started()).compareTo(Instant.parse(other.started())));
        return new Listing(runs, unreadable);
    }

    /** By its id or the start of that. */
    public Detail show(String id) {
        List<ModelRun> all = list(Filter.ALL).runs();
        List<ModelRun> found = all.stream()
                .filter(run -> id.length() >= SHORTEST_ID && run.id().startsWith(id))
                .toList();
        if (found.size() != 1) {
            throw Problem.usage(
                    (found.isEmpty() ? "There is no model run %s." : "Several model runs start with %s.")
                            .formatted(Text.line(id, 40)),
                    "An id has eight characters, of which the first four will often do.",
                    "atlas log");
        }
        ModelRun one = found.get(0);
        Path run = folder.resolve(one.run());
        return new Detail(
                one,
                Minutes.of(Names.transcript(run, one.name())).orElse(null),
                Optional.of(Names.brief(run, one.id()))
                        .filter(Files::exists)
                        .map(Text::read)
                        .orElse(null),
                courses(run).stream()
                        .filter(course -> course.id().equals(one.id()))
                        .flatMap(course -> course.submissions().stream())
                        .map(each -> new HostResult(
                                Instant.ofEpochMilli(each.at()).toString(), each.result(), each.problem()))
                        .toList(),
                all.stream().filter(other -> one.id().equals(other.parent())).toList());
    }

    List<Path> folders() {
        return Disk.list(folder).stream()
                .filter(run -> Files.exists(Journal.fileIn(run)))
                .toList();
    }

    private Map<String, String> formerChanges() {
        try {
            return formerChanges.get();
        } catch (Problem unreadable) {
            // The listing names a damaged journal, and goes on without it.
            return Map.of();
        }
    }

    List<ModelRun> in(Path run) {
        return in(run, Map.of());
    }

    private List<ModelRun> in(Path run, Map<String, String> former) {
        Optional<String> change =
                Optional.ofNullable(former.get(run.getFileName().toString()));
        long now = System.currentTimeMillis();
        Optional<Long> holder = WorkspaceLock.process(folder);
        LongPredicate atWork = process -> holder.equals(Optional.of(process));
        return courses(run).stream()
                .map(course -> course.seen(now, atWork, change))
                .toList();
    }

    private List<Course> courses(Path run) {
        long bytes = Journal.fileIn(run).toFile().length()
                + Register.fileIn(run).toFile().length();
        return read.compute(
                        run,
                        (same, last) -> last != null && last.bytes == bytes ? last : new Read(bytes, Course.in(run)))
                .courses();
    }
}
