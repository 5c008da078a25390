package atlas.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import atlas.engine.pending.Finder;
import atlas.engine.pending.WaitingStop;
import atlas.front.Front;
import atlas.front.Outcome;
import atlas.front.Relay;
import atlas.front.Stop;
import atlas.journal.Answer;
import atlas.journal.Event;
import atlas.journal.Journal;
import atlas.journal.Run;
import atlas.journal.Settings;
import atlas.openspec.Task;
import atlas.platform.Problem;
import atlas.project.Ticket;
import atlas.project.Tickets;
import atlas.project.Workspace;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** What a front calls. It drives the run that a command means, under the workspace's lock. */
public final class Orchestrator {
    public static final int MAX_RESULT_BYTES = 200_000;

    private final Driver driver;

    public Orchestrator(Workspace workspace, Front front, Request request) {
        driver = new Driver(workspace, front, request);
    }

    /** From now on a host carries out the assignments, and each command returns with the next one. */
    public Orchestrator forHost() {
        driver.forHost = true;
        return this;
    }

    /** Takes a host's result, and goes on to the next assignment or stop. The same result twice counts once. */
    public Outcome submit(String id, String result) {
        if (result.getBytes(UTF_8).length > MAX_RESULT_BYTES) {
            throw Problem.usage(
                    "The result is too long.",
                    "It may have %,d bytes.".formatted(MAX_RESULT_BYTES),
                    "submit it again with a shorter summary");
        }
        return driver.locked(again -> {
            Journal journal = driver.runs.unfinished(run -> true).stream()
                    .filter(each -> each.run().hosting().knows(id))
                    .findFirst()
                    .orElseThrow(() -> Problem.usage(
                            "No assignment %s is waiting for a result.".formatted(id),
                            "The work has moved on, so the result was not used.",
                            "atlas next --json"));
            // A result is no fresh start, so the bounds on checks and reviews run on.
            return driver.goOn(journal, engine -> {
                if (journal.run().hosting().holds(id)) {
                    engine.interventions.submit(id, result);
                }
            });
        });
    }

    /** What an argument of {@code atlas run} means. It asks no tracker. */
    public Ticket ticket(String argument, Path here, InputStream standardInput) {
        var names = new ArrayList<>(driver.finder().changeNames());
        if (driver.request.settings().onBranch()) {
            names.addAll(driver.branching.names());
        }
        return Tickets.read(argument, here, standardInput, names, driver.intake.trackers());
    }

    /** The change that the last command was about. */
    public Optional<String> change() {
        return Optional.of(driver.meant).filter(name -> !name.isEmpty());
    }

    /** {@code name} is for a new change; empty to have triage choose. */
    public Outcome run(Ticket ticket, String name, List<Path> attachments) {
        return new Starter(driver).run(ticket, name, attachments);
    }

    public Outcome run(Ticket ticket, String name) {
        return run(ticket, name, List.of());
    }

    /** Each argument is a file or a ticket. */
    public Outcome attach(Optional<String> change, List<String> arguments, Path here) {
        return driver.locked(
                again -> driver.finished(driver.intake.attach(driver.finder().open(change), arguments, here)));
    }

    public Outcome resume(Optional<String> change) {
        if (change.isPresent()) {
            return run(new Ticket.Change(driver.finder().known(change.get())), "");
        }
        if (!driver.runs.unfinished(run -> true).isEmpty()) {
            return driver.locked(again -> driver.carryOn(driver.finder()
                    .hostsLatest()
                    .orElseGet(() -> driver.finder().chosen(change, run -> true))));
        }
        // Progress lives in the task file, so a fresh clone can carry on too.
        List<String> open = driver.openSpec.changes();
        if (open.isEmpty()) {
            return driver.finished("There is nothing to resume. To start: atlas run \"<what to build>\"");
        }
        if (!driver.forHost && driver.runs.latest().isPresent()) {
            // It may be a plan that was declined, or a teammate's.
            return driver.finished("No run is under way. To start one: atlas run " + String.join(", or ", open));
        }
        if (open.size() > 1) {
            throw Finder.several(open, "atlas resume ");
        }
        return run(new Ticket.Change(open.get(0)), "");
    }

    /** Of the plan, or once work has begun and unless {@code plan} is set, of the work so far. */
    public Outcome review(Optional<String> change, boolean plan) {
        return driver.locked(again -> {
            String name = driver.finder().open(change);
            driver.finder().requireTreeFree("");
            Journal journal = driver.clerk()
                    .journal(name)
                    .orElseGet(() -> driver.runs.start(new Event.Opened("", name, ""), Settings.NONE));
            driver.resumed(journal);
            boolean begun = journal.run().attempts() > 0
                    || driver.openSpec.apply(name).tasks().all().stream().anyMatch(Task::done);
            journal.append(new Event.ReviewAsked(plan || !begun, true));
            return driver.goOn(journal, engine -> {});
        });
    }

    public Outcome answer(Optional<String> change, Answer answer) {
        return new Answering(driver).answer(change, answer);
    }

    /** An answer that took its time. If another front has answered that stop meanwhile, it is refused. */
    public Outcome answer(Stop shown, Answer answer) {
        return new Courier(driver, Optional.empty())
                .deliver(new Relay.Letter(shown.id(), answer, false), problem -> {})
                .orElseThrow(driver::busy);
    }

    /**
     * An answer to the {@link WaitingStop} with this id, and to its plan or diff as they were shown. If those have
     * changed, {@code refused} hears so, and the run goes on to show the stop anew.
     */
    public Outcome answer(String change, String stop, Answer answer, Consumer<Problem> refused) {
        return new Courier(driver, Optional.of(change))
                .deliver(new Relay.Letter(stop, answer, true), refused)
                .orElseThrow(driver::busy);
    }

    public Outcome undo(Optional<String> change) {
        return driver.locked(again -> {
            // An undo that was killed at its very end must not take back a second task.
            Optional<Run> undone =
                    driver
                            .runs
                            .unfinished(run ->
                                    again && change.map(run.change()::equals).orElse(true))
                            .stream()
                            .map(Journal::run)
                            .filter(Run::justUndone)
                            .findFirst();
            if (undone.isPresent()) {
                return driver.finished("The last task of %s has been taken back already."
                        .formatted(undone.get().change()));
            }
            Journal journal = driver.finder()
                    .chosen(
                            change,
                            run -> run.attempt().isPresent() || !run.landed().isEmpty());
            if (change.isEmpty() && !driver.runs.latest().equals(Optional.of(journal.folder()))) {
                throw Problem.usage(
                        "Which task do you mean?",
                        "The latest work was on another change than %s. An archived change is taken back with git revert."
                                .formatted(journal.run().change()),
                        "atlas undo --change " + journal.run().change());
            }
            driver.resumed(journal);
            return driver.goOn(journal, engine -> engine.interventions.undo());
        });
    }
}
