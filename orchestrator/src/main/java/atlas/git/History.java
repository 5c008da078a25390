package atlas.git;

import atlas.platform.Disk;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.eclipse.jgit.lib.Config;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.RefUpdate;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.revwalk.RevWalk;
import org.eclipse.jgit.revwalk.filter.RevFilter;
import org.eclipse.jgit.storage.file.FileBasedConfig;
import org.eclipse.jgit.storage.file.FileRepositoryBuilder;
import org.eclipse.jgit.util.FS;
import org.eclipse.jgit.util.SystemReader;

/** Reads history and keeps Atlas's private refs, with JGit. Git takes over in formats that JGit cannot open. */
public final class History {
    private static final int SUBJECTS = 20;

    static {
        SystemReader.setInstance(new WithoutSettings());
    }

    private interface Reading<T> {
        T from(org.eclipse.jgit.lib.Repository repository) throws IOException;
    }

    private final Repository repository;

    public History(Repository repository) {
        this.repository = repository;
    }

    /** The latest subjects up to a commit, less merges. */
    public List<String> subjects(String commit) {
        if (commit.isEmpty()) {
            return List.of();
        }
        return read(
                opened -> {
                    var subjects = new ArrayList<String>();
                    try (var walk = new RevWalk(opened)) {
                        walk.setRevFilter(RevFilter.NO_MERGES);
                        walk.markStart(walk.parseCommit(ObjectId.fromString(commit)));
                        for (RevCommit next = walk.next();
                                next != null && subjects.size() < SUBJECTS;
                                next = walk.next()) {
                            subjects.add(next.getShortMessage());
                        }
                    }
                    return subjects;
                },
                () -> repository
                        .git
                        .ask("log", "--no-merges", "--no-show-signature", "--format=%s", "-" + SUBJECTS, commit, "--")
                        .orElse("")
                        .lines()
                        .toList());
    }

    /** Keeps a tree from garbage collection. */
    void pin(String ref, String tree) {
        read(
                opened -> {
                    RefUpdate update = opened.updateRef(ref);
                    update.setNewObjectId(ObjectId.fromString(tree));
                    update.disableRefLog();
                    return switch (update.forceUpdate()) {
                        case NEW, FORCED, NO_CHANGE -> ref;
                        default -> throw new IOException(ref);
                    };
                },
                () -> {
                    // Only the holder of the workspace writes this ref, so a lock on it is a dead run's.
                    Disk.delete(repository.commonFolder().resolve(ref + ".lock"));
                    repository.git.run("update-ref", ref, tree);
                    return ref;
                });
    }

    private <T> T read(Reading<T> withJGit, Supplier<T> withGit) {
        try (var opened = new FileRepositoryBuilder()
                .setGitDir(repository.commonFolder().toFile())
                .setBare()
                .build()) {
            return withJGit.from(opened);
        } catch (IOException | IllegalArgumentException e) {
            return withGit.get();
        }
    }

    /** Keeps JGit from reading the user's settings, timing the file system for seconds, and saving the result. */
    private static final class WithoutSettings extends SystemReader.Delegate {
        WithoutSettings() {
            super(SystemReader.getInstance());
        }

        @Override
        public FileBasedConfig openUserConfig(Config parent, FS fs) {
            return blank(fs);
        }

        @Override
        public FileBasedConfig openSystemConfig(Config parent, FS fs) {
            return blank(fs);
        }

        @Override
        public FileBasedConfig openJGitConfig(Config parent, FS fs) {
            return blank(fs);
        }

        private static FileBasedConfig blank(FS fs) {
            return new FileBasedConfig(null, null, fs) {
                @Override
                public void load() {}

                @Override
                public boolean isOutdated() {
                    return false;
                }

                @Override
                public long getTimeUnit(String section, String subsection, String name, long absent, TimeUnit unit) {
                    // The coarsest resolution of any file system, which is always safe to assume.
                    return section.equals("filesystem") ? unit.convert(Duration.ofSeconds(2)) : absent;
                }
            };
        }
    }
}
