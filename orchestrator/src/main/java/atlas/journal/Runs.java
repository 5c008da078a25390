package atlas.journal;

import atlas.platform.Disk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The runs of a workspace, one folder each. */
public record Runs(Path folder, Runnable checkpoint) {
    // Also the run's name under refs/atlas/, where it must not meet a run whose journal was deleted.
    private static final DateTimeFormatter ID = DateTimeFormatter.ofPattern("uuuuMMdd-HHmmss-SSS");

    /** The runs that have not ended, oldest first, of those whose ticket or change fits. */
    public List<Journal> unfinished(Predicate<Run> fits) {
        return unended(all("", fits));
    }

    public List<Journal> unfinishedBut(String id) {
        return unended(all(id, run -> true));
    }

    /** A change's runs, ended or not. */
    public List<Journal> of(String change) {
        return all("", run -> run.change().equals(change));
    }

    private static List<Journal> unended(List<Journal> journals) {
        return journals.stream()
                .filter(journal -> journal.run().ending().isEmpty())
                .toList();
    }

    private List<Journal> all(String except, Predicate<Run> fits) {
        return Disk.list(folder).stream()
                .filter(run -> !run.getFileName().toString().equals(except))
                .filter(Files::isDirectory)
                .filter(run -> {
                    Run start = Journal.peek(run);
                    // A kill can leave a journal with no first event.
                    return !(start.change().isEmpty() && start.opened().ticket().isEmpty()) && fits.test(start);
                })
                .map(run -> Journal.open(run, checkpoint))
                .toList();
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
