package atlas.workflow;

import atlas.openspec.OpenSpec;
import atlas.project.Ticket;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A workspace's changes by name, open and archived. */
record Changes(OpenSpec openSpec) {
    static String nameOfArchived(Path folder) {
        return folder.getFileName().toString().replaceFirst("^\\d{4}-\\d\\d-\\d\\d-", "");
    }

    List<String> names() {
        return Stream.concat(
                        openSpec.changes().stream(),
                        openSpec.archived().stream().map(Changes::nameOfArchived))
                .toList();
    }

    Optional<String> open(Ticket ticket) {
        return openSpec.changes().stream()
                .filter(name -> isFor(ticket, name, openSpec.changesFolder().resolve(name)))
                .findFirst();
    }

    Optional<Path> archived(Ticket ticket) {
        return openSpec.archived().stream()
                .filter(folder -> isFor(ticket, nameOfArchived(folder), folder))
                .findFirst();
    }

    private static boolean isFor(Ticket ticket, String name, Path folder) {
        return ticket.planned(folder) || ticket.equals(new Ticket.Change(name));
    }
}
