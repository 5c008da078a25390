package atlas.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import atlas.engine.pending.Clerk;
import atlas.engine.pending.Finder;
import atlas.engine.pending.Pending;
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
                    engine.steps.submit(id, result);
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
            Journal journal = clerk().journal(name)
                    .orElseGet(() -> driver.runs.start(new Event.Opened("", name, ""), Settings.NONE));
            driver.resumed(journal);
            boolean begun = journal.run().attempts() > 0
                    || driver.openSpec.apply(name).tasks().all().stream().anyMatch(Task::done);
            journal.append(new Event.ReviewAsked(plan || !begun, true));
            return driver.goOn(journal, engine -> {});
        });
    }

    public Outcome answer(Optional<String> change, Answer given) {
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
                    Pending pending = clerk().changeFor(change, answer);
                    return pending.run.waiting().isPresent()
                            ? answer(clerk().journal(pending.change()).orElseThrow(), answer)
                            : driver.finished(clerk().file(pending, answer));
                })
                .orElseGet(() -> {
                    Pending pending = clerk().changeFor(change, answer);
                    return new Courier(driver, Optional.of(pending.change()))
                            .besideARun(answer)
                            .orElseGet(() -> driver.finished(clerk().leave(pending, answer)));
                });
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
            return driver.goOn(journal, engine -> engine.steps.undo());
        });
    }

    private Clerk clerk() {
        return new Clerk(driver.workspace, driver.openSpec, driver.runs);
    }
}
