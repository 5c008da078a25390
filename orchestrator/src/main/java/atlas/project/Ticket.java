package atlas.project;

import atlas.platform.Disk;
import atlas.platform.Text;
import atlas.trackers.Source;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What {@code atlas run} was asked for. */
public sealed interface Ticket {
    /** Committed with the plan, so a fresh clone knows the ticket again without its text being in git. */
    String STAMP = ".atlas-ticket";

    /** What the user typed; empty for a change that is already planned. */
    String text();

    /** Whether a change, open or archived, was planned from it. */
    boolean planned(Path changeFolder);

    /** As it may be written down. */
    default Ticket masked(Workspace workspace) {
        if (this instanceof Tracked tracked) {
            return new Tracked(workspace.mask(text()), tracked.source());
        }
        return this instanceof Words ? new Words(workspace.mask(text())) : this;
    }

    /** The tracker's ticket that a change came from. The folder may be open or archived. */
    static Optional<Source> sourceOf(Path changeFolder) {
        String[] words = stampIn(changeFolder).split(" ", -1);
        return words.length == 2 ? Optional.of(new Source(words[0], words[1])) : Optional.empty();
    }

    private static String stampIn(Path changeFolder) {
        return Text.readIfAny(changeFolder.resolve(STAMP)).strip();
    }

    /** A change that is already planned, by name. */
    record Change(String name) implements Ticket {
        @Override
        public String text() {
            return "";
        }

        @Override
        public boolean planned(Path changeFolder) {
            return false;
        }
    }

    /** A ticket in a tracker. It is the same by key, by URL and in a sentence that only points at it. */
    record Tracked(String text, Source source) implements Ticket {
        public void stamp(Path changeFolder) {
            Disk.write(changeFolder.resolve(STAMP), source.key() + " " + source.url() + "\n");
        }

        @Override
        public boolean planned(Path changeFolder) {
            return sourceOf(changeFolder).filter(source::sameAs).isPresent() || new Words(text).planned(changeFolder);
        }
    }

    /** Work in a person's words. The same words are the same ticket. */
    record Words(String text) implements Ticket {
        private static final Set<String> FILLERS =
                Set.of("a", "an", "the", "to", "of", "for", "in", "on", "and", "that", "with", "so", "please");

        public String digest() {
            return Text.digest(text.strip().replaceAll("\\s+", " "));
        }

        public void stamp(Path changeFolder) {
            Disk.write(changeFolder.resolve(STAMP), digest() + "\n");
        }

        @Override
        public boolean planned(Path changeFolder) {
            return stampIn(changeFolder).equals(digest());
        }

        /** A change's name made from the first words, for when triage gives none. */
        public String slug() {
            String first = Normalizer.normalize(text.strip().lines().findFirst().orElse(""), Normalizer.Form.NFD)
                    .replaceAll("\\p{M}", "")
                    .toLowerCase(Locale.ROOT);
            String slug = Stream.of(first.split("[^a-z0-9]+"))
                    .filter(word -> !word.isEmpty() && word.length() <= 20 && !FILLERS.contains(word))
                    .limit(5)
                    .collect(Collectors.joining("-"));
            return slug.matches("[a-z].*-.*") ? slug : "change-" + (slug.isEmpty() ? digest().substring(0, 6) : slug);
        }
    }
}
