package atlas.engine;

import atlas.engine.pending.WaitingStop;
import atlas.front.Activity;
import atlas.front.ActivityLog;
import atlas.front.Outcome;
import atlas.front.Relay;
import atlas.journal.Answer;
import atlas.journal.Journal;
import atlas.journal.Run;
import atlas.journal.Settings;
import atlas.journal.WorkspaceLock;
import atlas.platform.Problem;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Takes an answer to the very stop that it names, once: under the lock, or through whoever holds that. */
record Courier(Driver driver, Optional<String> change) {
    /** About five seconds. A holder that has just stopped may still be on its way out. */
    private static final int OFFERS = 15;

    /** For a command that found the workspace taken. Empty unless the holder's own run is at a stop. */
    Optional<Outcome> besideARun(Answer answer) {
        Activity holders = ActivityLog.read(driver.workspace.runsFolder());
        // The holder has its own options.
        return meant().filter(journal -> journal.id().equals(holders.run()))
                .filter(journal -> driver.request.settings().equals(Settings.NONE))
                .findFirst()
                .flatMap(WaitingStop::of)
                .flatMap(stop -> deliver(new Relay.Letter(stop.id(), answer, false), problem -> {}));
    }

    /** Empty if the workspace stays busy with something else. */
    Optional<Outcome> deliver(Relay.Letter given, Consumer<Problem> refused) {
        var letter = new Relay.Letter(given.stop(), given.answer().masked(driver.workspace::mask), given.asShown());
        for (int offer = 0; offer < OFFERS; offer++) {
            Optional<Outcome> outcome = driver.ifFree(again -> takeHere(letter, refused));
            if (outcome.isPresent()) {
                return outcome;
            }
            if (handOver(letter)) {
                return Optional.of(driver.finished(holder().map("%s has your answer, and carries on."::formatted)
                        .orElse("The run has your answer, and is no longer at work. For what is next: atlas status")));
            }
        }
        return Optional.empty();
    }

    /** Whether the journal has the answer. The holder's word would not do, as a kill can part the two. */
    private boolean handOver(Relay.Letter letter) {
        Optional<String> holder = holder();
        Journal journal = waitingAt(letter);
        int before = journal.run().answers();
        Supplier<Optional<Run>> now = () -> meant().filter(each -> each.id().equals(journal.id()))
                .map(Journal::run)
                .findFirst();
        BooleanSupplier onItsWay = () -> holder.isPresent()
                && holder.equals(holder())
                && now.get().filter(run -> run.answers() == before).isPresent();
        return Relay.of(journal).offer(letter, onItsWay)
                && now.get().map(run -> took(run, before, letter.answer())).orElse(true);
    }

    /** After a kill, another front may have answered the stop instead. */
    private static boolean took(Run run, int before, Answer answer) {
        return run.answers() > before + 1
                || (run.answers() > before && run.lastAnswer().orElseThrow().choice() == answer.choice());
    }

    private Outcome takeHere(Relay.Letter letter, Consumer<Problem> refused) {
        return driver.goOn(
                waitingAt(letter), engine -> engine.stops.take(letter).ifPresent(refused));
    }

    private Journal waitingAt(Relay.Letter letter) {
        return meant().filter(journal -> WaitingStop.of(journal)
                        .filter(stop -> stop.id().equals(letter.stop()))
                        .isPresent())
                .findFirst()
                .orElseThrow(WaitingStop::gone);
    }

    private Stream<Journal> meant() {
        return driver.runs.unfinished(run -> change.map(run.change()::equals).orElse(true)).stream();
    }

    private Optional<String> holder() {
        return WorkspaceLock.holder(driver.workspace.runsFolder());
    }
}
