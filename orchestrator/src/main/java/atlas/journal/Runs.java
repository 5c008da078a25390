package atlas.journal;

import atlas.platform.Disk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** The runs of a workspace, one folder each. */
public final class Runs {
    // Also the run's name under refs/atlas/, where it must not meet a run whose journal was deleted.
    private static final DateTimeFormatter ID = DateTimeFormatter.ofPattern("uuuuMMdd-HHmmss-SSS");

    private final Path folder;
    private final Runnable checkpoint;
    /** A command looks for its run several times. Ended ones are let go, as a server is left on for days. */
    private final Map<Path, Journal> opened = new ConcurrentHashMap<>();

    private final Set<Path> over = ConcurrentHashMap.newKeySet();

    public Runs(Path folder, Runnable checkpoint) {
        this.folder = folder;
        this.checkpoint = checkpoint;
    }

    /** The runs that have not ended, oldest first, of those whose ticket or change fits. */
    public List<Journal> unfinished(Predicate<Run> fits) {
        return unfinished("", fits);
    }

    public List<Journal> unfinishedBut(String id) {
        return unfinished(id, run -> true);
    }

    /** The folders of the runs that have ended, of those whose ticket or change fits. */
    public List<Path> ended(Predicate<Run> fits) {
        return Disk.list(folder).stream()
                .filter(run -> Files.isDirectory(run) && fits.test(Journal.peek(run)))
                .filter(run -> Journal.hasEnded(run)
                        || Journal.open(run, checkpoint).run().ending().isPresent())
                .toList();
    }

    /** A change's runs, ended or not. */
    public List<Journal> of(String change) {
        return all(run -> true, run -> run.change().equals(change));
    }

    private List<Journal> unfinished(String except, Predicate<Run> fits) {
        return all(run -> !run.getFileName().toString().equals(except) && !isOver(run), fits).stream()
                .filter(journal -> journal.run().ending().isEmpty())
                .toList();
    }

    private List<Journal> all(Predicate<Path> chosen, Predicate<Run> fits) {
        List<Path> runs = Disk.list(folder);
        opened.keySet().retainAll(Set.copyOf(runs));
        return runs.stream()
                .filter(Files::isDirectory)
                .filter(chosen)
                .filter(run -> {
                    Run start = Journal.peek(run);
                    // A kill can leave a journal with no first event.
                    return !(start.change().isEmpty() && start.opened().ticket().isEmpty()) && fits.test(start);
                })
                .map(this::current)
                .toList();
    }

    private boolean isOver(Path run) {
        if (!over.contains(run) && Journal.hasEnded(run)) {
            over.add(run);
            opened.remove(run);
        }
        return over.contains(run);
    }

    private synchronized Journal current(Path run) {
        // One that turns out to be damaged is not kept.
        Journal known = opened.remove(run);
        Journal journal = known == null ? Journal.open(run, checkpoint) : known.caughtUp();
        if (journal.run().ending().isEmpty()) {
            opened.put(run, journal);
        } else {
            over.add(run);
        }
        return journal;
    }

    /** The run that did something last, ended or not. */
    public Optional<Path> latest() {
        return Disk.list(folder).stream()
                .map(Journal::fileIn)
                .filter(Files::exists)
                .max(Comparator.comparing(file -> Disk.io(() -> Files.getLastModifiedTime(file))))
                .map(Path::getParent);
    }

    public Optional<String> latestChange() {
        return latest().map(run -> Journal.peek(run).change()).filter(change -> !change.isEmpty());
    }

    /** The settings go first, so that no kill leaves a run that would resume on other models. */
    public Journal start(Event.Opened opened, Settings settings) {
        Journal journal = Journal.open(folder.resolve(ID.format(LocalDateTime.now(ZoneOffset.UTC))), checkpoint);
        journal.append(new Event.Resumed(settings));
        journal.append(opened);
        return journal;
    }
}
