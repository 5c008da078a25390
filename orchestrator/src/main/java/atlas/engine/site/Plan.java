package atlas.engine.site;

import atlas.decisions.Decisions;
import atlas.decisions.Evidence;
import atlas.journal.Run;
import atlas.openspec.Apply;
import atlas.openspec.Task;
import atlas.openspec.TaskKey;
import atlas.openspec.TaskList;
import atlas.platform.Disk;
import atlas.platform.Text;
import atlas.workflow.Agenda;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The run's change as OpenSpec sees it. */
public final class Plan {
    private final Readings readings;
    private final Run run;
    private final Consumer<String> notices;
    private final Set<String> warned = new HashSet<>();
    private @Nullable Apply latest;

    Plan(Readings readings, Run run, Consumer<String> notices) {
        this.readings = readings;
        this.run = run;
        this.notices = notices;
    }

    public Path folder() {
        return readings.folder(run.change());
    }

    /** Asks OpenSpec before every task. While one is in flight, only the task file is read again. */
    public Apply apply() {
        boolean inFlight = run.attempt().isPresent()
                && run.planning().approved()
                && run.planning().amending().isEmpty();
        if (latest == null
                || !inFlight
                || latest.state() == Apply.State.BLOCKED
                || !latest.taskFiles().stream().allMatch(Files::exists)) {
            latest = readings.apply(run.change()).get();
            latest.warnings().stream().filter(warned::add).forEach(warning -> notices.accept("OpenSpec: " + warning));
        }
        return latest;
    }

    /** A job has the run's answer, and with its task in flight never asks again. */
    public void startFrom(Apply known) {
        latest = known;
    }

    public TaskList tasks() {
        return TaskList.read(apply().taskFiles());
    }

    public Decisions decisions() {
        return Decisions.in(folder());
    }

    public Agenda agenda(TaskList tasks) {
        return new Agenda(tasks, run, decisions());
    }

    /** A task that the workflow has just found in the file. */
    public Task task(TaskKey key) {
        return tasks().find(key).orElseThrow(Interruption::new);
    }

    /** Why the change would not validate or archive. */
    public List<String> problems() {
        return readings.problems(run.change()).get();
    }

    /** Has OpenSpec read the plan while something else goes on. */
    public void readAhead() {
        var unused = readings.apply(run.change());
    }

    public void rehearseAhead() {
        var unused = readings.problems(run.change());
    }

    /** The baseline specs that the change has deltas for. */
    public List<Path> baselineSpecs() {
        return readings.baselineSpecs(run.change());
    }

    public String requirements() {
        return Text.digest(Disk.filesUnder(folder().resolve("specs")).stream()
                .filter(file -> file.toString().endsWith(".md"))
                .map(Text::read)
                .collect(Collectors.joining()));
    }

    /** Changes when any file that the archive reads does. */
    public String fingerprint() {
        return readings.fingerprint(run.change(), baselineSpecs(), file -> true);
    }

    /** Whether a file is one of those that Atlas keeps beside a plan, and that OpenSpec does not read. */
    public static boolean isKeptBeside(Path file) {
        return file.endsWith(Decisions.FILE) || file.endsWith(Evidence.FILE);
    }
}
