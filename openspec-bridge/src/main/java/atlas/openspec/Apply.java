package atlas.openspec;

import java.nio.file.Path;
import java.util.List;

/**
 * Where a change's implementation stands.
 *
 * @param contextFiles every artifact's files in the schema's order, the task file among them
 */
public record Apply(
        State state,
        Path folder,
        List<Path> contextFiles,
        List<Path> taskFiles,
        TaskList tasks,
        String instruction,
        String context,
        String guidance,
        List<String> warnings) {

    /** OpenSpec's state, with example boxes left out. */
    public enum State {
        READY,
        /** An artifact is missing or there is no task; the instruction says which. */
        BLOCKED,
        ALL_DONE;

        static State of(boolean lacksAnArtifact, TaskList tasks) {
            if (lacksAnArtifact || tasks.all().isEmpty()) {
                return BLOCKED;
            }
            return tasks.all().stream().allMatch(Task::done) ? ALL_DONE : READY;
        }
    }
}
