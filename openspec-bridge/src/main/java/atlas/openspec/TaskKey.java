package atlas.openspec;

import atlas.platform.Text;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What identifies a task while its file is edited: its words, and where those are repeated, its place. Keys with the
 * same {@link #id()} are equal; the other parts only help to find a task again.
 *
 * @param repeated whether another task has the same words
 * @param after a digest of the words of the task before it
 * @param notes a digest of its continuation lines
 */
public record TaskKey(String words, boolean repeated, Place place, String number, String after, String notes) {
    /**
     * Where a task stands.
     *
     * @param file its position among the task files
     * @param under a digest of its heading and its parent's words
     * @param occurrence which it is of the {@code twins} tasks that have these words in this place, from 0
     */
    public record Place(int file, String under, int occurrence, int twins) {
        boolean isBeside(Place other) {
            return file == other.file && under.equals(other.under);
        }
    }

    /** Short, fit for a file name, and the same after renumbering, reordering and ticking. */
    public String id() {
        return repeated ? idAmongRepeats() : wordsId();
    }

    String wordsId() {
        return Text.digest(words);
    }

    String idAmongRepeats() {
        return wordsId() + "-"
                + Text.digest(place.file + " " + place.under + " " + place.occurrence)
                        .substring(0, 10);
    }

    static String wordsIdOf(String id) {
        return id.split("-", -1)[0];
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TaskKey key
                && words.equals(key.words)
                && repeated == key.repeated
                && (!repeated || (place.isBeside(key.place) && place.occurrence == key.place.occurrence));
    }

    @Override
    public int hashCode() {
        return repeated ? Objects.hash(words, place.under, place.occurrence) : words.hashCode();
    }
}
