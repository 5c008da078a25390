package atlas.git;

/**
 * Where one repository's HEAD stands.
 *
 * @param branch empty when HEAD is detached
 * @param commit empty before the first commit
 */
public record Head(String branch, String commit) {
    public String inWords() {
        return branch.isEmpty() ? "commit " + commit.substring(0, 7) : "branch " + branch;
    }

    /** What to give {@code git switch} to come back here. */
    public String switchTarget() {
        return branch.isEmpty() ? "--detach " + commit : branch;
    }
}
