package atlas.engine;

import atlas.engine.crew.Crew;
import atlas.engine.crew.HostCrew;
import atlas.engine.crew.Scribe;
import atlas.engine.facts.Observer;
import atlas.engine.jobs.Jobs;
import atlas.engine.site.Authorship;
import atlas.engine.site.Interruption;
import atlas.engine.site.PlanGuard;
import atlas.engine.site.Site;
import atlas.front.Outcome;
import atlas.front.Progress;
import atlas.journal.Event;
import atlas.workflow.Step;
import atlas.workflow.Workflow;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** The thin loop: it looks, asks the workflow for a step, and carries it out. */
final class Engine {
    final Interventions interventions;
    final Stops stops;
    private final Steps steps;
    private final Site site;
    private final Observer observer;
    private final Jobs jobs;

    Engine(Site site, boolean yes, Crew crew) {
        this.site = site;
        var guard = new PlanGuard(site);
        var authorship = new Authorship(site, guard);
        jobs = new Jobs(site, crew, (there, its, halted) -> new Engine(there, false, its).driveJob(halted));
        observer = new Observer(site, crew, authorship, guard, jobs);
        steps = new Steps(site, crew, observer, authorship, jobs);
        interventions = new Interventions(site, observer, steps);
        stops = new Stops(site, yes, crew, observer, jobs, steps);
    }

    /** Goes on until the run ends or waits for a person. */
    Outcome drive() {
        try {
            return loop();
        } finally {
            jobs.halt();
            site.run.ending().ifPresent(over -> steps.adoption.keepTheRest());
        }
    }

    private Outcome loop() {
        while (true) {
            jobs.collect();
            observer.look();
            Step step = new Workflow(site.run, observer).next();
            if (step instanceof Step.End end) {
                new Scribe(site).runIsOver();
                site.front.show(new Progress.Finished(end.how()));
                return Outcome.FINISHED;
            }
            try {
                if (!(step instanceof Step.Ask ask)) {
                    steps.carryOut(step);
                } else if (!stops.ask(ask.kind())) {
                    return Outcome.WAITING;
                }
            } catch (HostCrew.HandOver handOver) {
                return handOver.outcome;
            } catch (Interruption interruption) {
                observer.forget();
            }
        }
    }

    /** In a job: goes as far as it can without a person. Returns whether it got there, rather than being halted. */
    private boolean driveJob(BooleanSupplier halted) {
        while (!halted.getAsBoolean()) {
            observer.look();
            Optional<Step> step = new Workflow(site.run, observer).inJob();
            if (step.isEmpty()) {
                site.record(new Event.Ended("Its work is ready to be adopted."));
                return true;
            }
            try {
                steps.carryOut(step.get());
            } catch (Interruption interruption) {
                observer.forget();
            }
        }
        return false;
    }
}
