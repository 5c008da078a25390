package atlas.git;

import java.util.List;

/**
 * A task's changes, as two trees in each repository.
 *
 * @param base the working tree as it would be without the task, the user's own edits included
 * @param result the working tree as last seen
 * @param digest names the difference, so it stays the same while the user edits other files
 */
public record Work(Snapshot base, Snapshot result, String digest) {
    public boolean changesNothing() {
        return repositories().isEmpty();
    }

    /** Those in which it changes something. */
    public List<String> repositories() {
        return base.differsFrom(result);
    }
}
