package atlas.git;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;

/**
 * How one file differs between two trees.
 *
 * @param rawPath has a character for each byte of the name
 */
record Delta(String rawPath, Entry before, Entry after) {
    /** From the fields of git's raw diff format. */
    static List<Delta> parse(List<String> fields) {
        var deltas = new ArrayList<Delta>();
        for (int i = 0; i < fields.size(); i += 2) {
            String[] parts = fields.get(i).substring(1).split(" ", -1);
            deltas.add(new Delta(fields.get(i + 1), new Entry(parts[0], parts[2]), new Entry(parts[1], parts[3])));
        }
        return deltas;
    }

    /** Input for {@code update-index --index-info}. Removals go first, as a file may replace a folder. */
    static byte[] indexInfo(Collection<Delta> deltas) {
        return Git.input(deltas.stream()
                .sorted(Comparator.comparing(delta -> !delta.after().absent()))
                .map(delta -> delta.after().mode() + " " + delta.after().id() + "\t" + delta.rawPath()));
    }

    String path() {
        return Git.readable(rawPath);
    }
}
