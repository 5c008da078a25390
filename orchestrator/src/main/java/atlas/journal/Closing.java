package atlas.journal;

import atlas.journal.Event.AddingTasks;
import atlas.journal.Event.ArchiveApproved;
import atlas.journal.Event.Archiving;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How far a run has come with the end of its change: the gaps and the archive. */
public final class Closing {
    private @Nullable AddingTasks adding;
    private int additions;
    private @Nullable ArchiveApproved approval;
    private @Nullable Archiving archiving;
    private boolean archived;

    public Optional<AddingTasks> adding() {
        return Optional.ofNullable(adding);
    }

    /** How often gaps have become tasks. */
    public int additions() {
        return additions;
    }

    public Optional<ArchiveApproved> approval() {
        return Optional.ofNullable(approval);
    }

    public Optional<Archiving> archiving() {
        return Optional.ofNullable(archiving);
    }

    /** Whether the files have moved, so that only the commit is left. */
    public boolean archived() {
        return archived;
    }

    void apply(Event event) {
        if (event instanceof AddingTasks intent) {
            adding = new AddingTasks(Stream.concat(
                            adding().stream().flatMap(earlier -> earlier.tasks().stream()), intent.tasks().stream())
                    .distinct()
                    .toList());
        } else if (event instanceof Event.TasksAdded) {
            adding = null;
            additions++;
        } else if (event instanceof ArchiveApproved approved) {
            approval = approved;
        } else if (event instanceof Archiving intent) {
            archiving = intent;
        } else if (event instanceof Event.Archived) {
            archived = true;
        } else if (event instanceof Event.ArchiveAbandoned
                || (event instanceof Event.Resumed && archiving == null)
                || event instanceof Event.Began
                || event instanceof Event.Drafted
                || event instanceof Event.Checked
                || event instanceof Event.Reviewed) {
            // The approval was for the change as it stood.
            approval = null;
            archiving = null;
        }
    }
}
