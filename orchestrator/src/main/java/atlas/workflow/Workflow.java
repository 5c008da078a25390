package atlas.workflow;

import static atlas.workflow.Step.Act.*;
import static atlas.workflow.Step.Act.BRANCH;
import static atlas.workflow.Step.Assign.*;

import atlas.git.Work;
import atlas.journal.Attempt;
import atlas.journal.Check;
import atlas.journal.Checking;
import atlas.journal.Event;
import atlas.journal.Run;
import atlas.journal.Scrutiny;
import atlas.journal.StopKind;
import atlas.journal.Terms;
import atlas.openspec.Location;
import atlas.openspec.Task;
import atlas.platform.Text;
import atlas.workflow.Step.Ask;
import atlas.workflow.Step.Note;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The whole workflow, as a function from the journal and the disk to the next step. It remembers nothing, so
 * every start is a resume.
 *
 * <pre>
 * ticket → name → draft → review → route → STOP plan → commit
 *   ┌→ next open task → baseline → implement → checks → review ─ sent back → implement (3 rounds, then STOP)
 *   └─ tick → STOP commit
 * all done → full checks → review of the whole change → STOP → archive, commit
 * </pre>
 */
record Workflow(Run run, Facts facts) {
    /** Edits to other files get the checks run again, but a file that never rests must not hold up the run. */
    private static final int CHECKS_FOR_OTHER_EDITS = 2;
    /** Checks and reviews of work that keeps changing under them. */
    private static final int PASSES = 6;

    Step next() {
        Step step = underWay(run).orElseGet(this::fromTheDisk);
        return step instanceof Step.Assign && facts.overBudget() ? new Ask(StopKind.BUDGET) : step;
    }

    /** For the journal of a job: the next step, unless that needs the user or their tree. */
    Optional<Step> inJob() {
        Attempt attempt = run.attempt().orElseThrow();
        Step step = carryOn(attempt);
        if (step instanceof Note note && note.event() instanceof Event.Revising) {
            // Checks that fail twice may lack something that only the user's tree has.
            return Optional.of(step)
                    .filter(back -> attempt.round() == 1 || run.failedCheck().isEmpty());
        }
        return Optional.of(step)
                .filter(next -> next instanceof Step.Test || (next instanceof Step.Assign && !facts.overBudget()));
    }

    /** An effect that was begun is finished first, since the disk shows only half of it. */
    static Optional<Step> underWay(Run run) {
        Step step = null;
        if (run.ending().isPresent()) {
            step = new Step.End(run.ending().get());
        } else if (run.committing().isPresent()) {
            step = FINISH_COMMIT;
        } else if (run.attempt().flatMap(Attempt::leaving).isPresent()) {
            step = LEAVE;
        } else if (run.attempt().filter(Attempt::recalling).isPresent()) {
            step = Step.Act.RECALL;
        } else if (run.undoing().isPresent()) {
            step = UNDO;
        } else if (run.closing().archived()) {
            step = COMMIT_ARCHIVE;
        } else if (run.closing().archiving().isPresent()) {
            step = ARCHIVE;
        }
        return Optional.ofNullable(step);
    }

    private Step fromTheDisk() {
        if (run.justUndone()) {
            return new Step.End("The task is open again. To have it done afresh: atlas resume");
        }
        if (run.change().isEmpty()) {
            return NAME;
        }
        if (run.planning().own() && !run.planning().created()) {
            return CREATE_CHANGE;
        }
        if (facts.moved()) {
            return new Ask(StopKind.MOVED);
        }
        if (run.settings().onBranch() && facts.folder() == Facts.Folder.PRESENT && facts.offBranch()) {
            return BRANCH;
        }
        return switch (facts.folder()) {
            case ARCHIVED -> endedByHand("archived");
            case DELETED -> endedByHand("deleted");
            case PRESENT -> facts.planTouched() ? new Ask(StopKind.PLAN_TOUCHED) : fromThePlan();
        };
    }

    private Step endedByHand(String how) {
        boolean inFlight = run.attempt()
                .filter(attempt -> !attempt.work().changesNothing())
                .isPresent();
        return new Note(new Event.Ended("%s was %s by hand, so its run is over.%s"
                .formatted(run.change(), how, inFlight ? " The last task's changes stay in your working tree." : "")));
    }

    private Step fromThePlan() {
        var rules = new PlanRules(run, facts);
        return rules.upkeep()
                .or(() -> rules.plan().map(this::unticked))
                .orElseGet(() -> run.attempt()
                        .map(attempt -> new JobRules(run, facts).start().orElseGet(() -> carryOn(attempt)))
                        .orElseGet(this::nextTask));
    }

    private Step nextTask() {
        if (run.closing().adding().isPresent()) {
            return ADD_TASKS;
        }
        if (facts.specsMoved()) {
            return new Ask(StopKind.FINDINGS);
        }
        Agenda agenda = new Agenda(facts.tasks(), run, facts.decisions());
        boolean settled =
                agenda.waiting().isEmpty() && facts.decisions().openQuestions().isEmpty();
        if (agenda.next().isEmpty() && run.jobs().isEmpty()) {
            return settled ? close() : new Ask(StopKind.MANUAL);
        }
        var jobs = new JobRules(run, facts);
        return baseline()
                .or(jobs::start)
                .or(jobs::gather)
                .orElseGet(() -> new Step.Begin(agenda.next().orElseThrow()));
    }

    /** A task answers only for what it breaks, so the checks first run on the code as it stands. */
    private Optional<Step> baseline() {
        Terms terms = run.terms();
        Stream<Check> whole = terms.checks(true, Terms.Suite::planned).stream()
                .filter(check ->
                        run.landed().isEmpty() && run.baselines().first(check).isEmpty());
        Stream<Check> forTasks = terms.checks(false, Terms.Suite::planned).stream()
                .filter(check -> !run.baselines().holdsFor(check, facts.code()));
        return Stream.concat(whole, forTasks)
                .<Step>map(Step.Baseline::new)
                .findFirst()
                .or(() -> Optional.of(new Ask(StopKind.SANDBOX))
                        .filter(ask -> run.baselines().sandboxInDoubt()));
    }

    private Step carryOn(Attempt attempt) {
        Location location = facts.tasks().locate(attempt.task(), run.knownTasks());
        if (location instanceof Location.Reworded reworded) {
            return new Note(
                    new Event.Reworded(reworded.task().key(), reworded.task().title()));
        }
        if (!(location instanceof Location.Found found)) {
            return new Ask(StopKind.TASK_LOST);
        }
        return implement(attempt)
                .or(() -> check(attempt.work().digest(), sendBack(attempt)))
                .or(() -> review(attempt, found.task()))
                .map(this::unticked)
                .orElseGet(() -> land(attempt, found.task()));
    }

    /** Atlas's tick stands only while nothing but the commit is left to do. */
    private Step unticked(Step step) {
        return run.attempt().filter(attempt -> !attempt.boxes().isEmpty()).isPresent() ? UNTICK : step;
    }

    private Optional<Step> implement(Attempt attempt) {
        if (attempt.request().isPresent()) {
            return Optional.of(new Ask(StopKind.COMMAND));
        }
        if (attempt.implemented().isEmpty()) {
            return Optional.of(IMPLEMENT);
        }
        Event.Implemented result = attempt.implemented().get();
        if (!result.questions().isEmpty()) {
            return Optional.of(new Note(new Event.Together(List.of(
                    new Event.Decided(Asking.entries(result.questions())),
                    new Event.Leaving(Event.Reason.ASKED, result.summary())))));
        }
        return switch (result.outcome()) {
            case NEEDS_HUMAN -> Optional.of(new Note(new Event.Leaving(Event.Reason.NEEDS_PERSON, result.summary())));
            case BLOCKED -> Optional.of(new Ask(StopKind.STUCK));
            case DONE -> attempt.refusal().map(refusal -> sendBack(attempt));
        };
    }

    private Optional<Step> check(String digest, Step onFailure) {
        return run.checksDue().stream()
                .flatMap(check -> check(check, digest, onFailure).stream())
                .findFirst();
    }

    private Optional<Step> check(Check check, String digest, Step onFailure) {
        Checking checks = run.scrutiny().checks();
        Optional<Event.Checked> checked = checks.of(check)
                .filter(last -> last.digest().equals(digest))
                .filter(last ->
                        check.isSameFor(last.code(), facts.code()) || checks.inARow() >= CHECKS_FOR_OTHER_EDITS);
        if (checked.isEmpty()) {
            return Optional.of(bounded(new Step.Test(check)));
        }
        if (!checks.objects(checked.get())) {
            return Optional.empty();
        }
        return switch (checked.get().judgement().kind()) {
            case PASSED -> Optional.empty();
            case FAILED -> Optional.of(onFailure);
            case UNCLEAR, COULD_NOT_RUN ->
                Optional.of(new Ask(run.baselines().sandboxInDoubt() ? StopKind.SANDBOX : StopKind.CHECK));
        };
    }

    private Optional<Step> review(Attempt attempt, Task task) {
        Optional<Event.Reviewed> reviewed = attempt.scrutiny()
                .reviewed()
                .filter(last -> last.work().digest().equals(attempt.work().digest())
                        && last.wording().equals(wording(task, facts.requirements())));
        if (reviewed.isEmpty()) {
            return Optional.of(bounded(REVIEW_TASK));
        }
        return switch (reviewed.get().verdict()) {
            case APPROVED -> Optional.empty();
            case NEEDS_REVISION -> reviewPasses() ? Optional.empty() : Optional.of(sendBack(attempt));
            case NONE -> Optional.of(new Ask(StopKind.STUCK));
        };
    }

    private Step land(Attempt attempt, Task task) {
        if (!task.done() || attempt.boxes().isEmpty()) {
            return TICK;
        }
        Work work = attempt.work();
        boolean approved = attempt.approval()
                .filter(approval -> approval.subject().equals(work.digest()))
                .isPresent();
        return approved || facts.allLoose() || facts.committedByHand() ? LAND : new Ask(StopKind.COMMIT);
    }

    private Step close() {
        if (run.closing().approval().isPresent()) {
            return PREPARE_ARCHIVE;
        }
        return check("", new Ask(StopKind.GAPS)).or(this::reviewChange).orElse(new Ask(StopKind.ARCHIVE));
    }

    private Optional<Step> reviewChange() {
        Scrutiny scrutiny = run.scrutiny();
        Optional<Event.Reviewed> reviewed = scrutiny.reviewed()
                .filter(last -> (last.work().digest().equals(facts.code().name())
                                && last.wording().equals(facts.requirements()))
                        || scrutiny.reviewsInARow() > 0);
        if (reviewed.isEmpty()) {
            return Optional.of(bounded(REVIEW_CHANGE));
        }
        return reviewPasses() || scrutiny.reviewOverruled() ? Optional.empty() : Optional.of(new Ask(StopKind.GAPS));
    }

    private boolean reviewPasses() {
        return run.review().orElseThrow().given(facts.decisions()).passes();
    }

    private Step sendBack(Attempt attempt) {
        return attempt.hasRoundsLeft()
                ? new Note(new Event.Revising(attempt.objection(facts.decisions()), false, ""))
                : new Ask(StopKind.STUCK);
    }

    private Step bounded(Step pass) {
        return run.scrutiny().checks().inARow()
                                + run.scrutiny().reviewsInARow()
                                + run.hosting().discarded()
                        < PASSES
                ? pass
                : new Ask(StopKind.RESTLESS);
    }

    /** What a review of a task holds for. */
    static String wording(Task task, String requirements) {
        return Text.digest(
                (task.words() + " " + task.notes() + " " + requirements).strip().replaceAll("\\s+", " "));
    }
}
