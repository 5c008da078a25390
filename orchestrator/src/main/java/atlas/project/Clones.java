package atlas.project;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import atlas.agents.sandbox.BuildOutput;
import atlas.git.Repository;
import atlas.platform.Disk;
import atlas.platform.Environment;
import atlas.platform.Listings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Looks for the repositories below a folder: its submodules, and clones whether it ignores them or not. */
public final class Clones {
    /** As deep as {@code services/billing/api}. The config can name a deeper one. */
    private static final int DEPTH = 3;

    /** Package managers clone into these. */
    private static final Set<String> DEPENDENCIES = Set.of("deps", "vendor", "Pods");

    private static final Listings LISTINGS = new Listings(name -> false);

    private Clones() {}

    /** The folders with a {@code .git} of their own, by their files alone. */
    public static List<Path> below(Path top) {
        var found = new ArrayList<Path>();
        look(top, top, DEPTH, found);
        return found;
    }

    /** Those of {@code folders} that git can open, with their submodules. {@code around} is the top's own. */
    static List<Repository> open(Optional<Repository> around, Collection<Path> folders, Environment environment) {
        var opened = new ArrayList<>(around.stream().toList());
        var waiting = new TreeSet<>(folders);
        around.ifPresent(outer -> {
            waiting.remove(outer.top());
            waiting.addAll(outer.submodules());
        });
        for (Path folder = waiting.pollFirst(); folder != null; folder = waiting.pollFirst()) {
            Repository.at(folder, environment)
                    .filter(inner -> opened.stream().noneMatch(outer -> isPartOf(inner, outer)))
                    .ifPresent(inner -> {
                        opened.add(inner);
                        waiting.addAll(inner.submodules());
                    });
        }
        return opened;
    }

    /** A second worktree is the same project again, and a folder whose files are tracked already has an owner. */
    private static boolean isPartOf(Repository inner, Repository outer) {
        return inner.commonFolder().equals(outer.commonFolder()) || outer.tracksFilesIn(inner.top());
    }

    private static void look(Path top, Path folder, int depth, List<Path> found) {
        if (!folder.equals(top) && Files.exists(folder.resolve(".git"), NOFOLLOW_LINKS)) {
            found.add(folder);
        }
        if (depth > 0) {
            LISTINGS.of(folder).folders().stream()
                    .filter(inner -> mayHoldOne(top, inner))
                    .forEach(inner -> look(top, inner, depth - 1, found));
        }
    }

    private static boolean mayHoldOne(Path top, Path folder) {
        String name = String.valueOf(folder.getFileName());
        // A name that is not UTF-8 could not be handed to git.
        return !name.startsWith(".")
                && name.indexOf('\uFFFD') < 0
                && !DEPENDENCIES.contains(name)
                && !folder.endsWith("openspec/changes")
                && !BuildOutput.holds(Disk.slashed(top.relativize(folder)));
    }
}
