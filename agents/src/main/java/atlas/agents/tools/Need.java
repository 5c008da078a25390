package atlas.agents.tools;

/** Why a command needs the user's word. */
public enum Need {
    NETWORK,
    NO_SANDBOX,
    /** A call of a server's tool that may change a tracker, a wiki or the like. */
    SHARED_WRITE
}
