package atlas.workflow;

import atlas.journal.Check;
import atlas.journal.Event;
import atlas.journal.StopKind;
import atlas.openspec.Task;

/** What the engine does next. */
public sealed interface Step {
    /** Work for an agent: a brief in, a structured result out. */
    enum Assign implements Step {
        NAME,
        DRAFT,
        REVIEW_PLAN,
        REVIEW_WORK,
        ROUTE,
        IMPLEMENT,
        REVIEW_TASK,
        REVIEW_CHANGE
    }

    /** Work for Atlas itself. Each is safe to repeat after a kill. */
    enum Act implements Step {
        CREATE_CHANGE,
        KEEP,
        NOTE_SPECS,
        RECALL,
        AWAIT,
        BRANCH,
        COMMIT_PLAN,
        TICK,
        UNTICK,
        LAND,
        FINISH_COMMIT,
        LEAVE,
        UNDO,
        ADD_TASKS,
        PREPARE_ARCHIVE,
        ARCHIVE,
        COMMIT_ARCHIVE
    }

    record Baseline(Check check) implements Step {}

    record Test(Check check) implements Step {}

    record Begin(Task task) implements Step {}

    /** Gives a task to a new job. */
    record Fork(Task task) implements Step {}

    /** Sets a job going, or going again. */
    record StartJob(int job) implements Step {}

    record Adopt(int job) implements Step {}

    /** A decision that needs only to be written down. */
    record Note(Event event) implements Step {}

    record Ask(StopKind kind) implements Step {}

    record End(String how) implements Step {}
}
