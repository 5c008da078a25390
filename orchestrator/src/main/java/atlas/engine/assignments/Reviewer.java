package atlas.engine.assignments;

import atlas.agents.Agent;
import atlas.agents.loop.Ending;
import atlas.briefs.TaskBriefs;
import atlas.decisions.Finding;
import atlas.engine.crew.Crew;
import atlas.engine.facts.Observer;
import atlas.engine.site.Site;
import atlas.git.Snapshot;
import atlas.git.Work;
import atlas.journal.Attempt;
import atlas.journal.Event;
import atlas.journal.Review;
import atlas.openspec.Task;
import atlas.workflow.Workflow;
import java.nio.file.Path;
import java.util.List;

/** Has Cerberus judge a task or the whole change. */
public record Reviewer(Site site, Crew crew, Observer observer) {
    /** Enough to show most of the function around a change, which spares a read. */
    private static final int CONTEXT_LINES = 15;

    public void reviewTask() {
        Attempt attempt = site.attempt();
        Task task = site.plan.task(attempt.task());
        Work work = attempt.work();
        String wording = Workflow.wording(task, site.plan.requirements());
        Verdicts verdicts = verdicts(task.words(), work);
        // A verdict in an old transcript must not answer for other code or other words.
        String id = "task-%d-review-%d-%s-%s"
                .formatted(attempt.number(), attempt.scrutiny().reviews() + 1, work.digest(), wording);
        Ending ending = crew.carryOut(
                Agent.CERBERUS,
                id,
                "reviews",
                shelf -> new Crew.Kit(
                        () -> {
                            List<String> paths = site.trees.paths(work.base(), work.result());
                            List<Path> changed = paths.stream()
                                    .map(site.repositories.top()::resolve)
                                    .toList();
                            return new TaskBriefs(shelf, site.run, site.plan.apply(), observer.tasks())
                                    .review(
                                            task,
                                            site.trees.patch(work.base(), work.result(), CONTEXT_LINES),
                                            changed,
                                            sinceLastReview(work, wording));
                        },
                        shelf.workbench().reading(),
                        Reports.review(verdicts)));
        record(work, wording, ending, verdicts);
        Review review = site.review();
        if (review.blocks() && attempt.hasRoundsLeft()) {
            // No stop will show them, yet the next review speaks of them by their ids.
            review.findings()
                    .forEach(finding -> site.notice(finding.inWords().indent(4).stripTrailing()));
        }
    }

    public void reviewChange() {
        Work work = site.committedSoFar(observer.code());
        String requirements = site.plan.requirements();
        Verdicts verdicts = verdicts(Finding.CHANGE, work);
        String id = "change-review-%d-%s-%s".formatted(site.run.scrutiny().reviews() + 1, work.digest(), requirements);
        Ending ending = crew.carryOut(
                Agent.CERBERUS,
                id,
                "reviews the whole change",
                shelf -> new Crew.Kit(
                                () -> new TaskBriefs(shelf, site.run, site.plan.apply(), observer.tasks())
                                        .reviewChange(site.trees.patch(work.base(), work.result())),
                                shelf.workbench().reading(),
                                Reports.changeReview(verdicts))
                        .meanwhile(site.plan::rehearseAhead));
        record(work, requirements, ending, verdicts);
    }

    /** Empty for a reworded task, which is judged afresh. */
    private String sinceLastReview(Work work, String wording) {
        return site.run
                .scrutiny()
                .lastVerdict()
                .filter(last -> last.wording().equals(wording))
                .map(last -> {
                    // The user's own edits since then are no part of the fix.
                    Snapshot then = site.trees
                            .offer(last.work().base(), work.base(), last.work().result(), path -> true)
                            .tree();
                    return site.trees.patch(then, work.result());
                })
                .orElse("");
    }

    private void record(Work work, String wording, Ending ending, Verdicts verdicts) {
        site.record(new Event.Reviewed(
                work,
                wording,
                Verdicts.verdict(ending),
                Crew.summary(ending),
                Reports.strings(Reports.argument(ending, "tasks")),
                verdicts.findings(ending),
                verdicts.on().equals(Finding.CHANGE) ? verdicts.evidence(ending) : List.of()));
    }

    private Verdicts verdicts(String on, Work work) {
        return new Verdicts(site, on, () -> site.trees.paths(work.base(), work.result()));
    }
}
