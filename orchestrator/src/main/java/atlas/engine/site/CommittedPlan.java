package atlas.engine.site;

import atlas.git.History;
import atlas.git.Repository;
import atlas.platform.Disk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** A change's folder as a commit has it, which need not be the one that is checked out. */
public record CommittedPlan(Repository repository, String commit, String folder, boolean archived) {
    public static Optional<CommittedPlan> in(Repository repository, String commit, Path changesFolder, String change) {
        String changes = repository.nameOf(changesFolder).orElseThrow();
        var history = new History(repository);
        String open = changes + "/" + change;
        if (history.entries(commit, changes).contains(open)) {
            return Optional.of(new CommittedPlan(repository, commit, open, false));
        }
        return history.entries(commit, changes + "/archive").stream()
                .filter(folder -> Changes.nameOfArchived(Path.of(folder)).equals(change))
                .max(Comparator.naturalOrder())
                .map(folder -> new CommittedPlan(repository, commit, folder, true));
    }

    /** Reads a copy of the chosen files, which is gone afterwards. */
    public <T> T read(Predicate<String> chosen, Function<Path, T> reading) {
        Path copy = Disk.io(() -> Files.createTempDirectory("atlas-plan-"));
        try {
            new History(repository).export(commit, folder, chosen, copy);
            return reading.apply(copy);
        } finally {
            Disk.delete(copy);
        }
    }
}
