package atlas.journal;

import atlas.decisions.Entry;
import atlas.decisions.Evidence;
import java.util.ArrayList;
import java.util.List;

/** What the journal has, and the change's folder does not yet. */
public final class Unkept {
    private final List<Entry> entries = new ArrayList<>();
    private List<Evidence> evidence = List.of();

    public List<Entry> entries() {
        return entries;
    }

    public List<Evidence> evidence() {
        return evidence;
    }

    public boolean any() {
        return !entries.isEmpty() || !evidence.isEmpty();
    }

    void apply(Event event) {
        if (event instanceof Event.Decided decided) {
            entries.addAll(decided.entries());
        } else if (event instanceof Event.Reviewed reviewed) {
            evidence = reviewed.evidence();
        } else if (event instanceof Event.Kept) {
            entries.clear();
            evidence = List.of();
        }
    }
}
