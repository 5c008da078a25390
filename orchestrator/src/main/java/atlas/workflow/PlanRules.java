package atlas.workflow;

import static atlas.workflow.Step.Act.COMMIT_PLAN;
import static atlas.workflow.Step.Act.KEEP;
import static atlas.workflow.Step.Act.NOTE_SPECS;
import static atlas.workflow.Step.Assign.DRAFT;
import static atlas.workflow.Step.Assign.REVIEW_PLAN;
import static atlas.workflow.Step.Assign.REVIEW_WORK;
import static atlas.workflow.Step.Assign.ROUTE;

import atlas.decisions.Decisions;
import atlas.decisions.Question;
import atlas.journal.Event;
import atlas.journal.Inspections;
import atlas.journal.Planning;
import atlas.journal.Review;
import atlas.journal.Run;
import atlas.journal.StopKind;
import atlas.workflow.Step.Ask;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The part of the {@link Workflow} that comes before any task: what is decided, what is asked for, and the plan. */
record PlanRules(Run run, Facts facts) {
    /** Keeps the change's folder and the journal in step, and does a review that the user has asked for. */
    Optional<Step> upkeep() {
        // While a host's agent works, a write to the folder would be taken for that agent's.
        if (!run.hosting().out() && (run.unkept().any() || facts.mail())) {
            return Optional.of(KEEP);
        }
        if (facts.specsUnseen()) {
            return Optional.of(NOTE_SPECS);
        }
        Inspections inspections = run.inspections();
        return inspections
                .asked()
                .<Step>map(asked -> asked.plan() ? REVIEW_PLAN : REVIEW_WORK)
                .or(() -> inspections.reported().map(this::report));
    }

    private Step report(Review review) {
        if (review.verdict() == Event.Verdict.NONE || facts.findings()) {
            return new Ask(StopKind.FINDINGS);
        }
        return new Step.End("%s\n%s\nTo carry on: atlas resume %s"
                .formatted(review.given(facts.decisions()).heading(), review.summary(), run.change()));
    }

    Optional<Step> plan() {
        Planning planning = run.planning();
        if (planning.amending().isPresent()) {
            return Optional.of(DRAFT);
        }
        Decisions decisions = facts.decisions();
        boolean asking = decisions.openQuestions().stream().anyMatch(Question::aboutThePlan);
        if (!asking && !decisions.unplanned().isEmpty()) {
            return Optional.of(new Step.Note(new Event.Amending(
                    decisions.unplanned().stream()
                            .map(question -> "- " + question.withAnswer())
                            .collect(Collectors.joining("\n", "Work these answers into the plan:\n", "")),
                    false)));
        }
        boolean untried = planning.drafts() == 0 && planning.terms().isEmpty();
        if (untried && !asking && (planning.own() || facts.blocked())) {
            return Optional.of(DRAFT);
        }
        if (facts.blocked()) {
            return Optional.of(new Ask(StopKind.UNPLANNED));
        }
        if (run.inspections().planDue()) {
            return Optional.of(REVIEW_PLAN);
        }
        if (!planning.approved()
                || !run.terms().vendors().containsAll(facts.vendors())
                || !run.terms().prompts().equals(facts.prompts())) {
            boolean unrouted =
                    planning.routes().isEmpty() && facts.tasks().all().stream().anyMatch(task -> !task.done());
            return Optional.of(unrouted ? ROUTE : new Ask(StopKind.PLAN));
        }
        if (!planning.committed()) {
            return Optional.of(COMMIT_PLAN);
        }
        boolean blocked = Stream.of(
                        run.inspections().ofPlan(), run.inspections().ofWork())
                .flatMap(Optional::stream)
                .map(review -> review.given(decisions))
                .anyMatch(Review::blocks);
        return blocked ? Optional.of(new Ask(StopKind.FINDINGS)) : Optional.empty();
    }
}
