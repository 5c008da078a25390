package atlas.engine.pending;

import atlas.checks.Judgement;
import atlas.decisions.Finding;
import atlas.decisions.Question;
import atlas.engine.site.Site;
import atlas.front.Item;
import atlas.front.Stop;
import atlas.journal.Choice;
import atlas.journal.Event;
import atlas.journal.Journal;
import atlas.journal.StopKind;
import atlas.platform.Disk;
import atlas.platform.Json;
import atlas.platform.Problem;
import atlas.platform.Text;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A copy of the stop that a run waits at, for the fronts that were not there when it was shown. The workflow never
 * reads it to decide a step.
 *
 * @param id names the stop, and then the plan or diff that it was about
 * @param parts less the questions and findings, and with the diff of a task that is held up
 */
public record WaitingStop(
        String id,
        StopKind kind,
        String title,
        List<Stop.Part> parts,
        List<Option> options,
        List<Item<Question>> questions,
        List<Item<Finding>> findings,
        List<Item<Item.ManualStep>> steps,
        String draft,
        List<CheckResult> checks) {

    public record Option(Choice choice, String meaning, String command, boolean needsText) {
        private static Option of(Stop.Option option) {
            return new Option(
                    option.choice(),
                    option.meaning(),
                    option.command(),
                    option.choice().needsText());
        }
    }

    public record CheckResult(String repository, String command, boolean passed, String summary, String output) {
        private static CheckResult of(Event.Checked checked) {
            return new CheckResult(
                    checked.repository(),
                    checked.run().command(),
                    checked.judgement().kind() == Judgement.Kind.PASSED,
                    checked.result(),
                    checked.run().excerpt());
        }
    }

    /** Comes before the journal says that the stop is waiting. */
    public static void post(Site site, Stop stop, String basis) {
        stop.postedAs(String.join(
                "-",
                turn(site.journal, stop.stopped()),
                Text.digest(stop.parts().toString()),
                Text.digest(basis)));
        boolean aboutCode = stop.kind() != StopKind.PLAN && stop.kind() != StopKind.UNPLANNED;
        var copy = new WaitingStop(
                stop.id(),
                stop.kind(),
                stop.title(),
                Stream.concat(stop.partsBesideItems().stream(), workSoFar(site, stop.kind()))
                        .toList(),
                stop.options().stream().map(Option::of).toList(),
                stop.questions(),
                stop.findings(),
                stop.steps(),
                stop.draft(),
                site.run.scrutiny().checks().all().stream()
                        .filter(checked -> aboutCode)
                        .map(CheckResult::of)
                        .toList());
        site.journal.requireKept();
        Disk.write(file(site.journal), Json.write(copy));
    }

    public static Optional<WaitingStop> of(Journal journal) {
        return journal.run().waiting().map(stopped -> {
            String turn = turn(journal, stopped);
            return read(file(journal)).filter(copy -> copy.id.startsWith(turn)).orElseGet(() -> bare(turn, stopped));
        });
    }

    public static Path file(Journal journal) {
        return journal.folder().resolve("stop.json");
    }

    public static Problem gone() {
        return Problem.failed(
                "That stop is no longer waiting.",
                "It was answered elsewhere, or has been shown anew, so this answer was not used.",
                "atlas status");
    }

    public boolean standsOn(String basis) {
        return id.endsWith("-" + Text.digest(basis));
    }

    public Problem changed() {
        return Problem.failed(
                "The %s has changed since you were shown it.".formatted(kind == StopKind.COMMIT ? "diff" : "plan"),
                "This answer was to the earlier one, so it was not used.",
                "read the stop again when it is back, and answer that");
    }

    /** A terminal has the working tree at hand, and a page does not. */
    private static Stream<Stop.Part> workSoFar(Site site, StopKind kind) {
        return site.run.attempt().stream()
                .filter(attempt -> kind == StopKind.STUCK || kind == StopKind.CHECK)
                .map(attempt ->
                        site.trees.patch(attempt.work().base(), attempt.work().result()))
                .filter(diff -> !diff.isEmpty())
                .map(diff -> new Stop.Part(Stop.Form.DIFF, "", site.workspace.mask(diff.stripTrailing())));
    }

    /** The same for as long as nobody answers, however often the stop is shown. */
    private static String turn(Journal journal, Event.Stopped stopped) {
        return Text.digest(journal.id() + " " + journal.run().answers() + " " + stopped.kind() + stopped.subject()
                + stopped.title() + stopped.choices());
    }

    private static Optional<WaitingStop> read(Path file) {
        try {
            return Optional.of(Json.read(Text.read(file), WaitingStop.class));
        } catch (UncheckedIOException missing) {
            return Optional.empty();
        }
    }

    /** An earlier release left no copy. */
    private static WaitingStop bare(String turn, Event.Stopped stopped) {

        return new WaitingStop(
                turn,
                stopped.kind(),
                stopped.title(),
                List.of(new Stop.Part(Stop.Form.WARNING, "", "The details of this stop were not kept.")),
                List.of(Option.of(new Stop.Option(Choice.RESUME, "look again, to see them"))),
                List.of(),
                List.of(),
                List.of(),
                "",
                List.of());
    }
}
