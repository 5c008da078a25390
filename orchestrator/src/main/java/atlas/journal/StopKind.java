package atlas.journal;

/** What only a person decides. */
public enum StopKind {
    /** Is this the plan to build? */
    PLAN,
    /** Prometheus did not get as far as tasks. */
    UNPLANNED,
    COMMIT,
    /** The rounds are used up, or an agent could not go on. */
    STUCK,
    /** The checks could not run, or their result says neither yes nor no. */
    CHECK,
    /** The checks seem to fail because of the sandbox. */
    SANDBOX,
    /** An agent wants to run a command that needs permission. */
    COMMAND,
    /** The task's files change each time that they are checked or reviewed. */
    RESTLESS,
    BUDGET,
    /** The task in flight is no longer in the task file. */
    TASK_LOST,
    /** The user switched branches in the middle of a run. */
    MOVED,
    /** The plan changed while a command ran outside a sandbox, or while a host's agent worked. */
    PLAN_TOUCHED,
    /** A review that the user asked for has findings, or the baseline specs have moved under the plan. */
    FINDINGS,
    /** All that is left waits for a person's work or answer. */
    MANUAL,
    /** The whole change falls short of its checks or scenarios. */
    GAPS,
    ARCHIVE;

    /** Whether other tasks may start while it waits. */
    public boolean isAboutATask() {
        return this == COMMIT || this == STUCK || this == COMMAND;
    }
}
