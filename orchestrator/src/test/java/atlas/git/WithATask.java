package atlas.git;

import static org.assertj.core.api.Assertions.assertThat;

import atlas.platform.Disk;
import atlas.testing.Journey;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A task in a real repository, with no engine around it. */
abstract class WithATask extends Journey {
    Repository repository;
    Forest trees;
    WorkingTrees files;
    Committers committer;
    Work work;
    private Path scratch;

    @BeforeEach
    final void makeScratch(@TempDir Path folder) {
        scratch = folder;
    }

    /** Lines "line 1" to "line 9". */
    static String nineLines() {
        return IntStream.rangeClosed(1, 9).mapToObj("line %d\n"::formatted).collect(Collectors.joining());
    }

    void begin() {
        beginIn(project.path(""));
    }

    void beginIn(Path folder) {
        repository = Repository.around(folder, project.environment()).orElseThrow();
        Repositories only = Repositories.of(repository);
        trees = new Forest(only, scratch);
        files = new WorkingTrees(only, trees, repository.top().resolve("openspec/changes"));
        committer = new Committers(only, trees, files);
        Snapshot code = files.code();
        work = trees.work(code, code);
    }

    void task(Runnable edits) {
        edits.run();
        work = files.follow(work, files.code(), path -> true).work();
    }

    /** Returns the files in which these edits could not be kept apart from the task's. */
    List<String> user(Runnable edits) {
        edits.run();
        WorkingTrees.Seen seen = files.follow(work, files.code(), path -> false);
        work = seen.work();
        return seen.entangled();
    }

    Forest.Graft landing() {
        return trees.apply(work, trees.head());
    }

    Optional<String> tryToCommit() {
        assertThat(landing().clashes()).isEmpty();
        Committers.Intent intent = committer.intend(
                Snapshot.of(repository.head().commit()), landing().tree(), "Do the task");
        Committers.Result result = committer.commit(intent, Repositories.TOP, () -> {});
        result.failure().ifPresent(failure -> {
            throw failure;
        });
        return result.refusal();
    }

    void commit() {
        assertThat(tryToCommit()).isEmpty();
    }

    void takeBack() {
        Snapshot now = files.code();
        files.restore(
                now, trees.offer(work.result(), work.base(), now, path -> true).tree(), () -> {});
    }

    void link(String path, String target) {
        Disk.delete(project.path(path));
        Disk.io(() -> Files.createSymbolicLink(project.path(path), Path.of(target)));
    }
}
