package atlas.engine;

import atlas.engine.crew.Crew;
import atlas.engine.crew.Scribe;
import atlas.engine.facts.Observer;
import atlas.engine.jobs.Jobs;
import atlas.engine.pending.WaitingStop;
import atlas.engine.site.PlanGuard;
import atlas.engine.site.Site;
import atlas.engine.stops.Answers;
import atlas.engine.stops.PlanStops;
import atlas.engine.stops.RunStops;
import atlas.engine.stops.TaskStops;
import atlas.front.Progress;
import atlas.front.Relay;
import atlas.front.Stop;
import atlas.journal.Answer;
import atlas.journal.Choice;
import atlas.journal.Event;
import atlas.journal.StopKind;
import atlas.platform.Problem;
import java.util.EnumSet;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Puts a stop before a person, and takes the answer from whichever front it comes. */
final class Stops {
    /** An approval on its way. It counts when the workflow comes back to the very stop that it was given at. */
    private record Approval(Event.Stopped stop, Answer answer) {}

    private final boolean yes;
    private final Site site;
    private final Observer observer;
    private final Jobs jobs;
    private final Steps steps;
    private final PlanStops planStops;
    private final TaskStops taskStops;
    private final RunStops runStops;
    private final Answers answers;
    private @Nullable Approval approval;

    Stops(Site site, boolean yes, Crew crew, Observer observer, Jobs jobs, Steps steps) {
        this.site = site;
        this.yes = yes;
        this.observer = observer;
        this.jobs = jobs;
        this.steps = steps;
        var guard = new PlanGuard(site);
        planStops = new PlanStops(site, crew, observer, guard);
        taskStops = new TaskStops(site, observer);
        runStops = new RunStops(site, observer, steps.closer);
        answers = new Answers(site, steps.retreat, guard);
    }

    private Stop stop(StopKind kind) {
        return switch (kind) {
            case PLAN -> planStops.plan();
            case UNPLANNED -> planStops.unplanned();
            case PLAN_TOUCHED -> planStops.touched();
            case COMMIT -> taskStops.commit();
            case STUCK -> taskStops.stuck();
            case COMMAND -> taskStops.command();
            case TASK_LOST -> taskStops.lost();
            case CHECK -> runStops.check();
            case SANDBOX -> runStops.sandbox();
            case RESTLESS -> runStops.restless();
            case BUDGET -> runStops.budget();
            case MOVED -> runStops.moved();
            case FINDINGS -> planStops.findings();
            case MANUAL -> runStops.manual();
            case GAPS -> runStops.gaps();
            case ARCHIVE -> runStops.archive();
        };
    }

    /** Returns whether the stop was answered. */
    boolean ask(StopKind kind) {
        Stop stop = stop(kind);
        Event.Stopped stopped = stop.stopped();
        Approval given = approval;
        approval = null;
        if (given != null && given.stop().kind() == stop.kind()) {
            if (given.stop().subject().equals(stopped.subject())
                    && stopped.choices().contains(given.answer().choice())) {
                return approve(stop, given.answer());
            }
            if (given.stop().title().equals(stop.title())) {
                site.notice("What you approved has changed since you were shown it, so here it is again.");
            }
        }
        boolean unasked = stop.routine() && (yes || waived(stop.kind()));
        if (EnumSet.of(StopKind.PLAN, StopKind.COMMIT, StopKind.ARCHIVE).contains(stop.kind())) {
            new Scribe(site).reportMissedNotes();
        }
        if (unasked) {
            site.front.show(new Progress.Stopped(stop, true));
            return approve(stop, Answer.of(Choice.APPROVE));
        }
        return await(stop);
    }

    /** Waits as long as this front does, for its answer or another's. Returns whether one came. */
    private boolean await(Stop stop) {
        Event.Stopped stopped = stop.stopped();
        Runnable moreJobs = stop.kind().isAboutATask() && site.run.attempt().isPresent() ? steps::startJobs : () -> {};
        Relay relay = Relay.of(site.journal);
        WaitingStop.post(site, stop, basis(stop.kind()));
        relay.open();
        site.record(stopped);
        // This process is about to end, and the other tasks should not wait for the answer.
        while (!site.front.attended() && jobs.anyRunning() && !relay.claim()) {
            if (jobs.await(Relay.GLANCE_MILLIS)) {
                moreJobs.run();
            }
        }
        Optional<Answer> answer = Optional.empty();
        if (!relay.claimed()) {
            site.front.show(new Progress.Stopped(stop, false));
            answer = jobs.during(() -> site.front.answer(stop, relay::claim), moreJobs);
        }
        observer.forget();
        site.sandbox.boundary().forget();
        if (relay.claimed() || answer.isPresent()) {
            relay.close();
        }
        if (relay.claimed()) {
            site.notice(relay.deliver(this::take));
            return true;
        }
        try {
            answer.ifPresent(chosen -> take(stopped, chosen));
        } catch (Problem mistyped) {
            // A wrong id, option or budget at a prompt is asked for again.
            if (mistyped.kind() != Problem.Kind.USAGE) {
                throw mistyped;
            }
            site.notice(mistyped.what() + " " + mistyped.why());
        }
        return answer.isPresent();
    }

    /** Takes an answer to the stop that the journal says is waiting. */
    void take(Event.Stopped stop, Answer given) {
        Answer answer = given.masked(site.workspace::mask);
        if (!answer.choice().fitsAnyStop() && !stop.choices().contains(answer.choice())) {
            throw Problem.usage(
                    "`atlas %s` does not answer the waiting stop."
                            .formatted(answer.choice().command()),
                    stop.title() + ".",
                    stop.choices().stream()
                            .map(choice -> "atlas " + choice.command())
                            .distinct()
                            .collect(Collectors.joining(", or: ")));
        }
        if (answer.choice().approves()) {
            approval = new Approval(stop, answer);
            if (stop.kind() == StopKind.PLAN) {
                site.plan.rehearseAhead();
            }
        } else if (answer.choice() == Choice.UNDO) {
            new Interventions(site, observer, steps).undo();
        } else {
            observer.look();
            site.record(new Event.Answered(answer, answers.effect(stop.kind(), answer)));
        }
    }

    /** Takes an answer that was given some time ago, or in another process. Returns why not, if it is out of date. */
    Optional<Problem> take(Relay.Letter letter) {
        WaitingStop waiting = WaitingStop.of(site.journal)
                .filter(stop -> stop.id().equals(letter.stop()))
                .orElseThrow(WaitingStop::gone);
        if (letter.asShown() && letter.answer().choice().looksAgain()) {
            site.record(new Event.Answered(letter.answer(), answers.effect(waiting.kind(), letter.answer())));
            return Optional.empty();
        }
        if (letter.asShown()) {
            observer.look();
            if (!waiting.standsOn(basis(waiting.kind()))) {
                return Optional.of(waiting.changed());
            }
        }
        take(site.run.waiting().orElseThrow(), letter.answer());
        return Optional.empty();
    }

    /** Names the plan or the diff that a stop is about, as that is now. */
    private String basis(StopKind kind) {
        return switch (kind) {
            case PLAN, PLAN_TOUCHED -> site.plan.fingerprint();
            case COMMIT -> site.attempt().work().digest();
            default -> "";
        };
    }

    private boolean approve(Stop stop, Answer answer) {
        site.record(new Event.Answered(answer, stop.approved(answer)));
        return true;
    }

    private boolean waived(StopKind kind) {
        return (kind == StopKind.COMMIT && !site.run.terms().stopsAtCommits())
                || (kind == StopKind.ARCHIVE && !site.run.terms().stopsAtArchive());
    }
}
