package atlas.git;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import atlas.platform.Overlap;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A snapshot whose private index is still there. Most snapshots find nothing new, and asking that index takes half
 * the time of a new one. It also spares reading each modified and untracked file again.
 *
 * @param code the tree, less the plans
 * @param usersVersion that of the user's index which it started from
 * @param skipped the files outside a sparse cone that were there; its index would not notice another
 */
record LastSnapshot(String tree, String code, int usersVersion, List<String> skipped) {
    /** Whether a new snapshot would be the same. {@code git} is on the private index. */
    boolean stands(Git git, Folders folders, Trees trees, UsersIndex users) {
        String staged = users.tree();
        if (users.version() != usersVersion
                || !Stream.of(tree, code).allMatch(folders::has)
                || !users.marks().skippedIn(git.folder()).equals(skipped)) {
            return false;
        }
        var untracked = Overlap.start(users::untracked);
        boolean unedited =
                git.ask("diff-files", "--quiet", "--ignore-submodules=dirty").isPresent();
        List<Delta> unstaged = trees.between(staged, tree);
        Set<String> added = unstaged.stream()
                .filter(delta -> delta.before().absent())
                .map(Delta::rawPath)
                .collect(Collectors.toSet());
        return untracked.get().equals(added)
                && unedited
                && unstaged.stream()
                        .filter(delta -> delta.after().absent())
                        .allMatch(delta -> isGone(git.folder(), delta.path()));
    }

    /** A name that is not UTF-8 cannot be looked up. */
    private static boolean isGone(Path top, String path) {
        return path.indexOf('\uFFFD') < 0 && !Files.exists(top.resolve(path), NOFOLLOW_LINKS);
    }
}
