package atlas.engine.assignments;

import atlas.agents.Agent;
import atlas.agents.loop.Brief;
import atlas.agents.loop.Ending;
import atlas.briefs.Shelf;
import atlas.briefs.TaskBriefs;
import atlas.decisions.Finding;
import atlas.engine.crew.Crew;
import atlas.engine.facts.Observer;
import atlas.engine.pending.CitedLines;
import atlas.engine.site.Site;
import atlas.git.Work;
import atlas.journal.Attempt;
import atlas.journal.Event;
import atlas.platform.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Has Cerberus read the plan against the ticket, or the work so far against the plan. Neither ticks anything. */
public record Inspector(Site site, Crew crew, Observer observer) {
    public void reviewPlan() {
        inspect(
                new Verdicts(site, Finding.PLAN, List::of),
                Text.digest(new CitedLines(site.workspace, site.plan.folder()).textOf(site.plan.folder())),
                "reviews the plan",
                shelf -> briefs(shelf).reviewPlan());
    }

    public void reviewWork() {
        var parts = new ArrayList<Work>();
        if (site.run.planning().terms().isPresent()) {
            parts.add(site.committedSoFar(observer.code()));
        }
        site.run.attempt().map(Attempt::work).ifPresent(parts::add);
        String diff = parts.stream()
                .map(work -> site.trees.patch(work.base(), work.result()))
                .collect(Collectors.joining());
        List<String> changed = parts.stream()
                .flatMap(work -> site.trees.paths(work.base(), work.result()).stream())
                .toList();
        inspect(
                new Verdicts(site, Finding.CHANGE, () -> changed),
                Text.digest(diff + observer.code()),
                "reviews the work so far",
                shelf -> briefs(shelf).reviewSoFar(diff));
    }

    /** A verdict in an old transcript must not answer for another {@code version}. */
    private void inspect(Verdicts verdicts, String version, String work, Function<Shelf, Brief> brief) {
        Ending ending = crew.carryOut(
                Agent.CERBERUS,
                "inspection-%d-%s".formatted(site.run.inspections().count() + 1, version),
                work,
                shelf -> new Crew.Kit(
                                () -> brief.apply(shelf), shelf.workbench().reading(), Reports.review(verdicts))
                        .meanwhile(verdicts.ofThePlan() ? site.plan::rehearseAhead : () -> {}));
        site.record(new Event.Inspected(verdicts.ofThePlan(), verdicts.review(ending)));
    }

    private TaskBriefs briefs(Shelf shelf) {
        return new TaskBriefs(shelf, site.run, site.plan.apply(), observer.tasks());
    }
}
