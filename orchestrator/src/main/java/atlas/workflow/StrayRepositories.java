package atlas.workflow;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import atlas.platform.Disk;
import atlas.project.Clones;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Project generators run {@code git init}. Such a repository would hide its files from the review, and Atlas would
 * later run its hooks and filters outside the sandbox. So one that a command makes is put aside.
 */
record StrayRepositories(Site site) {
    <T> T around(Supplier<T> command) {
        Set<Path> before = found();
        T outcome = command.get();
        Set<Path> made = found();
        made.removeAll(before);
        if (!made.isEmpty()) {
            site.repositories.own().values().forEach(each -> each.submodules().forEach(made::remove));
            made.forEach(this::putAside);
        }
        return outcome;
    }

    private Set<Path> found() {
        Path top = site.repositories.top();
        var found = new HashSet<>(Clones.below(top));
        if (Files.exists(top.resolve(".git"), NOFOLLOW_LINKS)) {
            found.add(top);
        }
        return found;
    }

    private void putAside(Path folder) {
        if (site.isJob()) {
            // It cannot be the user's, and the cache may be on another disk than the run's folder.
            Sweeper.remove(folder.resolve(".git"));
            return;
        }
        Path kept = Disk.io(() -> Files.createTempDirectory(site.journal.folder(), "repository-"))
                .resolve("git");
        Disk.io(() -> Files.move(folder.resolve(".git"), kept));
        site.notice("A command made a repository of %s. Its files stay; its .git is now %s."
                .formatted(folder, site.workspace.shown(kept)));
    }
}
