package atlas.agents.models;

import java.util.stream.IntStream;

/** Notices a model that writes the same passage over and over, as small ones do until their context is full. */
final class Rut {
    // Long enough that no table of test data is taken for one.
    private static final int LENGTH = 4_000;
    private static final int LONGEST_PASSAGE = LENGTH / 4;
    private static final int BETWEEN_LOOKS = 200;

    private final StringBuilder latest = new StringBuilder();

    boolean reachedWith(String piece) {
        latest.append(piece);
        if (latest.length() < LENGTH + BETWEEN_LOOKS) {
            return false;
        }
        String tail = latest.delete(0, latest.length() - LENGTH).toString();
        return IntStream.rangeClosed(1, LONGEST_PASSAGE)
                .anyMatch(passage -> tail.regionMatches(0, tail, passage, LENGTH - passage));
    }
}
