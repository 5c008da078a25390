package atlas.pulls;

/**
 * A pull request, as its forge has it.
 *
 * @param node GitHub's name for it in GraphQL; empty elsewhere
 * @param head its last commit
 */
public record Pull(
        int number, String node, String url, State state, boolean draft, String base, String head, String body) {
    /** Closed means without a merge. */
    public enum State {
        OPEN,
        MERGED,
        CLOSED
    }
}
