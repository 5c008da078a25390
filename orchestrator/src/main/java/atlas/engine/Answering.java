package atlas.engine;

import atlas.engine.pending.Pending;
import atlas.front.Outcome;
import atlas.journal.Answer;
import atlas.journal.Event;
import atlas.journal.Journal;
import atlas.journal.Run;
import atlas.journal.Settings;
import atlas.platform.Problem;
import java.util.Optional;

/** Takes an answer that names no stop to where it is meant: a waiting stop, a run that was killed, or a change's folder. */
record Answering(Driver driver) {
    Outcome answer(Optional<String> change, Answer given) {
        // The same command after a kill is known by the answer that the journal has.
        Answer answer = given.masked(driver.workspace::mask);
        if (answer.choice().decides()) {
            return decide(change.map(driver.finder()::known), answer);
        }
        return driver.ifFree(again -> {
                    if (again && driver.runs.unfinished(run -> true).isEmpty()) {
                        return driver.finished("The run is over, as the interrupted command had got that far.");
                    }
                    return answer(
                            driver.finder().chosen(change, run -> run.waiting().isPresent()), answer);
                })
                .or(() -> new Courier(driver, change).besideARun(answer))
                .orElseThrow(driver::busy);
    }

    private Outcome answer(Journal journal, Answer answer) {
        Run run = journal.run();
        Optional<Event.Stopped> waiting = run.waiting();
        // The same command carries on after a kill, when its answer has been taken already.
        boolean carriesOn = answer.choice().approves() || run.lastAnswer().equals(Optional.of(answer));
        if (waiting.isEmpty() && !carriesOn) {
            throw Problem.usage(
                    "No stop is waiting for an answer.",
                    run.hosting().hosted()
                            ? "A host is carrying out the run."
                            : "The run was interrupted between two stops.",
                    run.hosting().hosted() ? "have the host go on to the next stop" : "atlas resume");
        }
        // An answer is about the checks as they were shown, so it does not have them run again.
        if (waiting.isEmpty() || !driver.request.settings().equals(Settings.NONE)) {
            driver.resumed(journal);
        }
        return driver.goOn(journal, engine -> waiting.ifPresent(stop -> engine.stops.take(stop, answer)));
    }

    private Outcome decide(Optional<String> change, Answer answer) {
        return driver.ifFree(again -> {
                    // The same command carries on after a kill, and must not answer the next question too.
                    Optional<Journal> interrupted = driver.runs.unfinished(run -> again).stream()
                            .filter(each -> each.run().waiting().isEmpty()
                                    && each.run().lastAnswer().equals(Optional.of(answer)))
                            .findFirst();
                    if (interrupted.isPresent()) {
                        return answer(interrupted.get(), answer);
                    }
                    Pending pending = driver.clerk().changeFor(change, answer);
                    return pending.run.waiting().isPresent()
                            ? answer(driver.clerk().journal(pending.change()).orElseThrow(), answer)
                            : driver.finished(driver.clerk().file(pending, answer));
                })
                .orElseGet(() -> {
                    Pending pending = driver.clerk().changeFor(change, answer);
                    return new Courier(driver, Optional.of(pending.change()))
                            .besideARun(answer)
                            .orElseGet(() -> driver.finished(driver.clerk().leave(pending, answer)));
                });
    }
}
