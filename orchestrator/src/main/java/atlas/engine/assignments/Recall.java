package atlas.engine.assignments;

import atlas.engine.site.Site;
import atlas.git.Work;
import atlas.journal.Attempt;
import atlas.journal.Deferrals;
import atlas.journal.Event;
import java.util.List;

/** Brings back the work of a task that was set aside for a question. */
public record Recall(Site site) {
    public void restore() {
        Work work = site.attempt().work();
        site.files.restore(work.base(), work.result(), site.journal::checkpoint);
        site.record(new Event.Recalled());
    }

    /** The earlier changes to the files in which other work has since taken their place. */
    String displaced(Attempt attempt) {
        List<String> clashes = attempt.displaced();
        return attempt.earlier()
                .filter(earlier -> !clashes.isEmpty())
                .map(Deferrals.Parked::work)
                .map(work -> site.trees.patch(work, clashes))
                .orElse("");
    }
}
