package atlas.web;

import atlas.platform.Secrets;
import atlas.project.Workspace;

/** Keeps up with a workspace's secrets, for a server that is left on for days. */
final class Lookout {
    private final Workspace workspace;
    private volatile Secrets secrets;

    Lookout(Workspace workspace) {
        this.workspace = workspace;
        secrets = Secrets.of(workspace.environment());
    }

    /** As of the last reading. */
    Secrets secrets() {
        return secrets;
    }

    synchronized void read() {
        secrets = workspace.secrets();
    }
}
