package atlas.interruption;

/** Stands in for a kill at a checkpoint. */
public final class Crash extends Error {}
