package atlas.engine.pending;

import atlas.decisions.Decisions;
import atlas.decisions.Question;
import atlas.engine.site.CommittedPlan;
import atlas.front.Item;
import atlas.git.Branches;
import atlas.git.Repository;
import atlas.journal.Event;
import atlas.journal.Journal;
import atlas.journal.Run;
import atlas.openspec.Task;
import atlas.openspec.TaskList;
import atlas.platform.Disk;
import atlas.project.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A run that waits on its own branch while the user stands on another, where its plan is missing or behind. */
public record Elsewhere(Workspace workspace, Path folder, Repository repository, Run run) {
    public static List<Elsewhere> among(List<Journal> unfinished, Workspace workspace, Path changesFolder) {
        return unfinished.stream()
                .map(Journal::run)
                .filter(run -> run.settings().onBranch() && !run.change().isEmpty())
                .flatMap(run -> workspace.holding(changesFolder).stream()
                        .filter(repository -> !repository.head().branch().equals(Branches.of(run.change()))
                                && new Branches(repository).tip(run.change()).isPresent())
                        .map(repository ->
                                new Elsewhere(workspace, changesFolder.resolve(run.change()), repository, run)))
                .toList();
    }

    /** The open changes but those of these runs. */
    static Stream<String> here(List<String> open, List<Elsewhere> elsewhere) {
        return open.stream()
                .filter(name -> elsewhere.stream().map(Elsewhere::change).noneMatch(name::equals));
    }

    public String change() {
        return run.change();
    }

    /** Switches each of the run's repositories, and shows the stop again. */
    String command() {
        return "atlas resume %s --branch".formatted(change());
    }

    public TaskList tasks() {
        return committed()
                .map(plan -> plan.read("tasks.md"::equals, copy -> TaskList.read(Disk.filesUnder(copy))))
                .orElseGet(() -> TaskList.read(List.of()));
    }

    Status.Change status() {
        List<Task> tasks = tasks().all();
        return new Status.Change(
                change(),
                Status.ELSEWHERE,
                tasks.size(),
                (int) tasks.stream().filter(Task::done).count(),
                run.attempt().map(attempt -> attempt.title()).orElse(null),
                run.jobs().values().stream().map(Event.Began::title).toList(),
                run.waiting().map(Event.Stopped::title).orElse(null),
                List.of(),
                questions(false),
                List.of(),
                List.of(),
                List.of(command()));
    }

    public List<Item<Question>> questions(boolean answeredToo) {
        // A file that the branch has yet to commit came along with the user.
        Decisions kept = committed()
                .flatMap(plan -> plan.read(
                        Decisions.FILE::equals,
                        copy -> Optional.of(copy)
                                .filter(there -> Files.exists(there.resolve(Decisions.FILE)))
                                .map(Decisions::in)))
                .orElseGet(() -> Decisions.in(folder));
        return kept
                .with(run.unkept().entries())
                .with(Inbox.read(Inbox.of(workspace, change()).letters()))
                .questions()
                .stream()
                .filter(question -> answeredToo || question.open())
                .map(question -> new Item<>(question.id(), question, List.of(command())))
                .toList();
    }

    private Optional<CommittedPlan> committed() {
        return new Branches(repository)
                .tip(change())
                .flatMap(tip -> CommittedPlan.in(repository, tip, folder.resolveSibling(""), change()));
    }
}
