package atlas.board;

import atlas.engine.site.Changes;
import atlas.journal.Journal;
import atlas.openspec.OpenSpec;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A name can be used again once its change is archived. These are the folders that have had one, oldest first. */
record Namesakes(List<Path> folders) {
    static Namesakes of(String name, OpenSpec openSpec) {
        return new Namesakes(Stream.concat(
                        openSpec.archived().stream()
                                .filter(folder -> Changes.nameOfArchived(folder).equals(name))
                                .sorted(),
                        openSpec.changes().stream().filter(name::equals).map(openSpec.changesFolder()::resolve))
                .toList());
    }

    /** The one that the name means today. */
    Optional<Path> latest() {
        return folders.stream().reduce((earlier, later) -> later);
    }

    /** The archived folders whose name a later change has taken. */
    static List<Path> superseded(OpenSpec openSpec) {
        var taken = new HashSet<>(openSpec.changes());
        return openSpec.archived().stream()
                .sorted(Comparator.reverseOrder())
                .filter(folder -> !taken.add(Changes.nameOfArchived(folder)))
                .toList();
    }

    /** A folder's share of the name's runs. One that is yet to be made comes after all the others. */
    List<Journal> runsOf(Path folder, List<Journal> runs) {
        int from = 0;
        for (Path each : folders) {
            int to = Math.max(from, endOf(each, runs));
            if (each.equals(folder)) {
                return runs.subList(from, latest().equals(Optional.of(folder)) ? runs.size() : to);
            }
            from = to;
        }
        return runs.subList(from, runs.size());
    }

    /** Its runs end with the one that archived it. Of an archive by hand, only the day is known. */
    private static int endOf(Path archived, List<Journal> runs) {
        String name = archived.getFileName().toString();
        // A run's id starts with its day, too.
        String endOfDay = name.replaceFirst("^(\\d{4})-(\\d\\d)-(\\d\\d)-.*|.*", "$1$2$3~");
        return IntStream.rangeClosed(1, runs.size())
                .filter(end -> runs.get(end - 1)
                        .run()
                        .closing()
                        .archiving()
                        .filter(intent -> intent.plan().archivedAs().equals(name))
                        .isPresent())
                .findFirst()
                .orElseGet(() -> (int) runs.stream()
                        .takeWhile(journal -> journal.run().ending().isPresent()
                                && journal.id().compareTo(endOfDay) < 0)
                        .count());
    }
}
