package atlas.openspec;

/** The part of an {@link Apply} that one call can give for all changes. */
public record Standing(Apply.State state, TaskList tasks) {}
