package atlas.engine;

import atlas.engine.facts.Observer;
import atlas.engine.site.Site;
import atlas.journal.Answer;
import atlas.journal.Attempt;
import atlas.journal.Choice;
import atlas.journal.Event;
import atlas.platform.Problem;
import atlas.workflow.Step;
import atlas.workflow.Upkeep;
import java.util.Optional;

/** What a command does to a run from outside the workflow, whether or not a stop is waiting. */
record Interventions(Site site, Observer observer, Steps steps) {
    /** Takes a host's result. The workflow judges it when it comes back to that assignment. */
    void submit(String id, String result) {
        observer.look();
        requireInPlace("take the result", "submit it again");
        site.record(new Event.Submitted(id, site.mask(result)));
    }

    /** Starts to take back the last task, unless a killed undo is still under way. */
    void undo() {
        boolean underWay = site.run.undoing().isPresent()
                || site.run
                        .attempt()
                        .flatMap(Attempt::leaving)
                        .filter(leaving -> leaving.reason() == Event.Reason.UNDONE)
                        .isPresent();
        if (underWay) {
            return;
        }
        observer.look();
        requireInPlace("undo", "atlas undo");
        if (site.run
                .attempt()
                .filter(attempt ->
                        attempt.implemented().isEmpty() && attempt.work().changesNothing())
                .isPresent()) {
            // It has only just begun, so the task that the user means is the one before it.
            site.record(new Event.Leaving(Event.Reason.CUT, ""));
        }
        for (Optional<Step> step = Upkeep.underWay(site.run);
                step.isPresent() && site.run.ending().isEmpty();
                step = Upkeep.underWay(site.run)) {
            steps.carryOut(step.get());
        }
        if (site.run.ending().isEmpty()) {
            site.record(new Event.Answered(Answer.of(Choice.UNDO), steps.retreat.undoing()));
        }
    }

    private void requireInPlace(String what, String again) {
        if (observer.moved()) {
            throw Problem.waiting(
                    "Atlas cannot %s here.".formatted(what),
                    "HEAD has moved since the task began.",
                    observer.move().orElseThrow().back() + ", then: " + again);
        }
    }
}
