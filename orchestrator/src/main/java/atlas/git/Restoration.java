package atlas.git;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import atlas.platform.Disk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Changes the user's files to what a tree holds, each in one step. */
record Restoration(Path top, Trees trees, Runnable afterEachFile) {
    void carryOut(List<Delta> deltas, String tree) {
        List<Delta> written = deltas.stream()
                .filter(delta -> !delta.after().absent() && !delta.after().pointer())
                .toList();
        Path staging = trees.checkOut(tree, written.stream().map(Delta::rawPath));

        for (Delta delta : deltas) {
            if (delta.after().absent()) {
                remove(top.resolve(delta.path()));
                afterEachFile.run();
            }
        }
        for (Delta delta : written) {
            Path file = top.resolve(delta.path());
            Path fresh = staging.resolve(delta.path());
            boolean taken = Files.exists(file, NOFOLLOW_LINKS);
            // What stands where the snapshot has nothing is ignored, so it is the user's and has no copy.
            if ((delta.before().absent() && taken) || !Files.exists(fresh, NOFOLLOW_LINKS)) {
                continue;
            }
            if (delta.before().regular() && delta.after().regular() && taken) {
                new Likeness(trees, delta).give(fresh, file);
            }
            Disk.io(() -> Files.createDirectories(file.getParent()));
            Disk.move(fresh, file);
            afterEachFile.run();
        }
    }

    /** Removes a file and the folders that this empties. A repository nested there stays. */
    private void remove(Path file) {
        for (Path path = file;
                path != null
                        && !path.equals(top)
                        && (Files.isSymbolicLink(path) || Disk.list(path).isEmpty());
                path = path.getParent()) {
            Disk.delete(path);
        }
    }
}
