package atlas.workflow;

import atlas.decisions.Decisions;
import atlas.journal.Run;
import atlas.openspec.Apply;
import atlas.openspec.OpenSpec;
import atlas.openspec.Task;
import atlas.openspec.TaskKey;
import atlas.openspec.TaskList;
import atlas.platform.Disk;
import atlas.platform.Overlap;
import atlas.platform.Text;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The run's change as OpenSpec sees it. Calls are slow, so an answer is kept until one of its files changes. */
final class Plan {
    private final OpenSpec openSpec;
    private final Run run;
    private final Consumer<String> notices;
    private final Set<String> warned = new HashSet<>();
    private final Kept<Apply> apply;
    private final Kept<List<String>> problems;
    private @Nullable Apply latest;

    Plan(OpenSpec openSpec, Run run, Consumer<String> notices) {
        this.openSpec = openSpec;
        this.run = run;
        this.notices = notices;
        this.apply = new Kept<>(() -> openSpec.apply(run.change()), List::of);
        this.problems = new Kept<>(() -> openSpec.problems(run.change()), this::baselineSpecs);
    }

    Path folder() {
        return openSpec.changesFolder().resolve(run.change());
    }

    /** Asks OpenSpec before every task. While one is in flight, only the task file is read again. */
    Apply apply() {
        boolean inFlight = run.attempt().isPresent()
                && run.planning().approved()
                && run.planning().amending().isEmpty();
        if (latest == null
                || !inFlight
                || latest.state() == Apply.State.BLOCKED
                || !latest.taskFiles().stream().allMatch(Files::exists)) {
            latest = apply.start().get();
            latest.warnings().stream().filter(warned::add).forEach(warning -> notices.accept("OpenSpec: " + warning));
        }
        return latest;
    }

    /** A job has the run's answer, and with its task in flight never asks again. */
    void startFrom(Apply known) {
        latest = known;
    }

    TaskList tasks() {
        return TaskList.read(apply().taskFiles());
    }

    Decisions decisions() {
        return Decisions.in(folder());
    }

    Agenda agenda(TaskList tasks) {
        return new Agenda(tasks, run, decisions());
    }

    /** A task that the workflow has just found in the file. */
    Task task(TaskKey key) {
        return tasks().find(key).orElseThrow(Interruption::new);
    }

    /** Why the change would not validate or archive. */
    List<String> problems() {
        return problems.start().get();
    }

    /** Has OpenSpec read the plan while something else goes on. */
    void readAhead() {
        var unused = apply.start();
    }

    void rehearseAhead() {
        var unused = problems.start();
    }

    /** The baseline specs that the change has deltas for. */
    List<Path> baselineSpecs() {
        Path deltas = folder().resolve("specs");
        Path baselines = openSpec.changesFolder().resolveSibling("specs");
        return Disk.filesUnder(deltas).stream()
                .map(delta -> baselines.resolve(deltas.relativize(delta)))
                .filter(Files::isRegularFile)
                .toList();
    }

    String requirements() {
        return Text.digest(Disk.filesUnder(folder().resolve("specs")).stream()
                .filter(file -> file.toString().endsWith(".md"))
                .map(Text::read)
                .collect(Collectors.joining()));
    }

    /** Changes when any file that the archive reads does. */
    String fingerprint() {
        return fingerprint(baselineSpecs(), file -> true);
    }

    private String fingerprint(List<Path> more, Predicate<Path> matters) {
        return Text.digest(Stream.of(
                        Disk.filesUnder(folder()),
                        more,
                        List.of(openSpec.changesFolder().resolveSibling("config.yaml")))
                .flatMap(List::stream)
                .filter(matters.and(Files::exists))
                .map(file -> file + " " + Text.digest(Disk.read(file)))
                .collect(Collectors.joining("\n")));
    }

    private final class Kept<T> {
        private final Supplier<T> question;
        private final Supplier<List<Path>> alsoReads;
        private Supplier<T> answer;
        private String askedOf = "";

        Kept(Supplier<T> question, Supplier<List<Path>> alsoReads) {
            this.question = question;
            this.alsoReads = alsoReads;
            this.answer = question;
        }

        Supplier<T> start() {
            String now = fingerprint(alsoReads.get(), file -> !Keeper.writes(file));
            if (!now.equals(askedOf)) {
                askedOf = now;
                answer = Overlap.start(question);
            }
            return answer;
        }
    }
}
