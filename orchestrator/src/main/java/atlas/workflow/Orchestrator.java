package atlas.workflow;

import static java.nio.charset.StandardCharsets.UTF_8;

import atlas.agents.Agent;
import atlas.agents.models.Lineup;
import atlas.agents.servers.Servers;
import atlas.journal.Answer;
import atlas.journal.Event;
import atlas.journal.Journal;
import atlas.journal.Run;
import atlas.journal.Runs;
import atlas.journal.Settings;
import atlas.journal.WorkspaceLock;
import atlas.openspec.OpenSpec;
import atlas.openspec.Task;
import atlas.platform.Problem;
import atlas.platform.Secrets;
import atlas.project.Config;
import atlas.project.Ticket;
import atlas.project.Tickets;
import atlas.project.Workspace;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** What a front calls. It drives the run that a command means, under the workspace's lock. */
public final class Orchestrator {
    public static final int MAX_RESULT_BYTES = 200_000;

    private final Workspace workspace;
    private final Front front;
    private final Request request;
    private final Config config;
    private final OpenSpec openSpec;
    private final Changes changes;
    private final Runs runs;
    private final Intake intake;
    private final Branching branching;
    private boolean forHost;
    private String meant = "";

    public Orchestrator(Workspace workspace, Front front, Request request) {
        this.workspace = workspace;
        this.front = front;
        this.request = request;
        if (!workspace.root().startsWith(workspace.top())) {
            front.show(
                    new Progress.Notice("Using the OpenSpec root %s, which is above this repository. -C names another."
                            .formatted(workspace.root())));
        }
        this.config = Config.read(workspace.configFile());
        this.openSpec = workspace.openSpec(text -> front.show(new Progress.Notice(text)));
        this.changes = new Changes(openSpec);
        this.runs = new Runs(workspace.runsFolder(), request.checkpoint());
        Consumer<String> notices = text -> front.show(new Progress.Notice(text));
        this.intake = new Intake(workspace, openSpec, workspace.trackers(notices), notices);
        this.branching = new Branching(workspace, openSpec.changesFolder(), notices);
    }

    /** From now on a host carries out the assignments, and each command returns with the next one. */
    public Orchestrator forHost() {
        forHost = true;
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
        return locked(again -> {
            Journal journal = runs.unfinished(run -> true).stream()
                    .filter(each -> each.run().hosting().knows(id))
                    .findFirst()
                    .orElseThrow(() -> Problem.usage(
                            "No assignment %s is waiting for a result.".formatted(id),
                            "The work has moved on, so the result was not used.",
                            "atlas next --json"));
            // A result is no fresh start, so the bounds on checks and reviews run on.
            return goOn(journal, engine -> {
                if (journal.run().hosting().holds(id)) {
                    engine.submit(id, result);
                }
            });
        });
    }

    /** What an argument of {@code atlas run} means. It asks no tracker. */
    public Ticket ticket(String argument, Path here, InputStream standardInput) {
        var names = new ArrayList<>(finder().changeNames());
        if (request.settings().onBranch()) {
            names.addAll(branching.names());
        }
        return Tickets.read(argument, here, standardInput, names, intake.trackers());
    }

    /** The change that the last command was about. */
    public Optional<String> change() {
        return Optional.of(meant).filter(name -> !name.isEmpty());
    }

    public Outcome run(Ticket ticket, String name) {
        return run(ticket, name, List.of());
    }

    /** {@code name} is for a new change; empty to have triage choose. */
    public Outcome run(Ticket given, String name, List<Path> attachments) {
        Ticket ticket = given.masked(Secrets.of(workspace.environment()));
        return locked(again -> takeUp(ticket, attachments).orElseGet(() -> {
            requireStartable(name);
            Ticket read = intake.gather(ticket, attachments);
            // A ticket that has moved may have a change under its new key.
            return Optional.of(read)
                    .filter(now -> !now.equals(ticket))
                    .flatMap(now -> takeUp(now, attachments))
                    .orElseGet(() -> carryOn(runs.start(
                            new Event.Opened(
                                    read.text(),
                                    "",
                                    name,
                                    read instanceof Ticket.Tracked tracked ? tracked.source() : null),
                            request.settings())));
        }));
    }

    /** Each argument is a file or a ticket. */
    public Outcome attach(Optional<String> change, List<String> arguments, Path here) {
        return locked(again -> finished(intake.attach(finder().open(change), arguments, here)));
    }

    /** Empty for a ticket that has no run and no change yet. */
    private Optional<Outcome> takeUp(Ticket ticket, List<Path> attachments) {
        if (request.settings().onBranch() && changes.archived(ticket).isEmpty()) {
            changes.open(ticket).or(() -> branching.find(ticket)).ifPresent(this::enterBranch);
        }
        Optional<String> open = changes.open(ticket);
        String change = ticket instanceof Ticket.Change named ? named.name() : open.orElse("");
        Optional<Journal> earlier = runs
                .unfinished(run -> (!change.isEmpty() && run.change().equals(change)) || Finder.isFor(run, ticket))
                .stream()
                .findFirst();
        Optional<Path> archived = changes.archived(ticket);
        if (earlier.isEmpty() && open.isEmpty() && archived.isPresent()) {
            meant = Changes.nameOfArchived(archived.get());
            return Optional.of(finished(
                    "This ticket is finished. It is archived in %s.".formatted(workspace.shown(archived.get()))));
        }
        finder().requireTreeFree(earlier.map(Journal::id).orElse(""));
        if (earlier.isEmpty() && change.isEmpty()) {
            if (request.settings().branch() == null) {
                branching.refuseIfPlanned(ticket);
            }
            return Optional.empty();
        }
        if (earlier.isEmpty()) {
            requireStartable("");
        }
        intake.attach(earlier.map(journal -> intake.of(journal.run())).orElseGet(() -> intake.of(change)), attachments);
        return Optional.of(carryOn(
                earlier.orElseGet(() -> runs.start(new Event.Opened(ticket.text(), change, ""), request.settings()))));
    }

    public Outcome resume(Optional<String> change) {
        if (change.isPresent()) {
            return run(new Ticket.Change(finder().known(change.get())), "");
        }
        if (!runs.unfinished(run -> true).isEmpty()) {
            return locked(again ->
                    carryOn(finder().hostsLatest().orElseGet(() -> finder().chosen(change, run -> true))));
        }
        // Progress lives in the task file, so a fresh clone can carry on too.
        List<String> open = openSpec.changes();
        if (open.isEmpty()) {
            return finished("There is nothing to resume. To start: atlas run \"<what to build>\"");
        }
        if (!forHost && runs.latest().isPresent()) {
            // It may be a plan that was declined, or a teammate's.
            return finished("No run is under way. To start one: atlas run " + String.join(", or ", open));
        }
        if (open.size() > 1) {
            throw Finder.several(open, "atlas resume ");
        }
        return run(new Ticket.Change(open.get(0)), "");
    }

    /** Of the plan, or once work has begun and unless {@code plan} is set, of the work so far. */
    public Outcome review(Optional<String> change, boolean plan) {
        return locked(again -> {
            String name = finder().open(change);
            finder().requireTreeFree("");
            Journal journal =
                    clerk().journal(name).orElseGet(() -> runs.start(new Event.Opened("", name, ""), Settings.NONE));
            resumed(journal);
            boolean begun = journal.run().attempts() > 0
                    || openSpec.apply(name).tasks().all().stream().anyMatch(Task::done);
            journal.append(new Event.ReviewAsked(plan || !begun, true));
            return goOn(journal, engine -> {});
        });
    }

    public Outcome answer(Optional<String> change, Answer answer) {
        if (answer.choice().decides()) {
            return decide(change.map(finder()::known), answer);
        }
        return locked(again -> {
            if (again && runs.unfinished(run -> true).isEmpty()) {
                return finished("The run is over, as the interrupted command had got that far.");
            }
            return answer(finder().chosen(change, run -> run.waiting().isPresent()), answer);
        });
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
        if (waiting.isEmpty() || !request.settings().equals(Settings.NONE)) {
            resumed(journal);
        }
        return goOn(journal, engine -> waiting.ifPresent(stop -> engine.take(stop, answer)));
    }

    private Outcome decide(Optional<String> change, Answer answer) {
        return locked(
                again -> {
                    // The same command carries on after a kill, and must not answer the next question too.
                    Optional<Journal> interrupted = runs.unfinished(run -> again).stream()
                            .filter(each -> each.run().waiting().isEmpty()
                                    && each.run().lastAnswer().equals(Optional.of(answer)))
                            .findFirst();
                    if (interrupted.isPresent()) {
                        return answer(interrupted.get(), answer);
                    }
                    Pending pending = clerk().changeFor(change, answer);
                    return pending.run.waiting().isPresent()
                            ? answer(clerk().journal(pending.change()).orElseThrow(), answer)
                            : finished(clerk().file(pending, answer));
                },
                () -> finished(clerk().leave(clerk().changeFor(change, answer), answer)));
    }

    /** An answer that took its time. If another front has answered that stop meanwhile, it is dropped. */
    public Outcome answer(Stop shown, Answer answer) {
        return locked(again -> {
            Journal journal = runs.unfinished(run -> true).stream()
                    .filter(each -> each.run().waiting().equals(Optional.of(shown.stopped())))
                    .findFirst()
                    .orElseThrow(() -> Problem.usage(
                            "That stop is no longer waiting.",
                            "It was answered elsewhere, so this answer was not used.",
                            "atlas next"));
            return goOn(journal, engine -> engine.take(shown.stopped(), answer));
        });
    }

    public Outcome undo(Optional<String> change) {
        return locked(again -> {
            // An undo that was killed at its very end must not take back a second task.
            Optional<Run> undone =
                    runs
                            .unfinished(run ->
                                    again && change.map(run.change()::equals).orElse(true))
                            .stream()
                            .map(Journal::run)
                            .filter(Run::justUndone)
                            .findFirst();
            if (undone.isPresent()) {
                return finished("The last task of %s has been taken back already."
                        .formatted(undone.get().change()));
            }
            Journal journal = finder().chosen(
                            change,
                            run -> run.attempt().isPresent() || !run.landed().isEmpty());
            if (change.isEmpty() && !runs.latest().equals(Optional.of(journal.folder()))) {
                throw Problem.usage(
                        "Which task do you mean?",
                        "The latest work was on another change than %s. An archived change is taken back with git revert."
                                .formatted(journal.run().change()),
                        "atlas undo --change " + journal.run().change());
            }
            resumed(journal);
            return goOn(journal, Engine::undo);
        });
    }

    private Clerk clerk() {
        return new Clerk(workspace, openSpec, runs);
    }

    /** A switch under a host's agent would pass for its work. */
    private void enterBranch(String change) {
        if (runs.unfinished(run -> true).stream()
                .noneMatch(each -> each.run().hosting().edits())) {
            branching.enter(change);
        }
    }

    private Finder finder() {
        return new Finder(runs, changes, request.command(), forHost);
    }

    private Outcome finished(String how) {
        front.show(new Progress.Finished(how));
        return Outcome.FINISHED;
    }

    /** Starting or resuming a run says who does its work. An answer to a stop leaves that as it is. */
    private Outcome carryOn(Journal journal) {
        if (journal.run().hosting().hosted() != forHost) {
            journal.append(new Event.Hosted(forHost));
        }
        resumed(journal);
        intake.retry(journal.run());
        return goOn(journal, engine -> {});
    }

    /** A run keeps its options, so a mistyped model is refused before it is written down. */
    private void resumed(Journal journal) {
        if (!request.settings().models().isEmpty()) {
            var unused = lineup();
        }
        journal.append(new Event.Resumed(request.settings()));
    }

    private Lineup lineup() {
        return workspace.lineup(request.settings().models(), config);
    }

    private Outcome goOn(Journal journal, Consumer<Engine> first) {
        finder().requireTreeFree(journal.id());
        if (request.settings().onBranch() && !journal.run().change().isEmpty()) {
            enterBranch(journal.run().change());
        }
        intake.restore(journal.run());
        var servers = new Servers(workspace.environment(), workspace.top());
        Engine engine = engine(journal, Layout.of(workspace, journal), servers);
        int before = journal.run().spending().requests();
        try (servers) {
            first.accept(engine);
            while (true) {
                try {
                    return engine.drive();
                } catch (Layout.Changed changed) {
                    engine = engine(journal, changed.workspace, servers);
                }
            }
        } catch (RuntimeException failure) {
            // Whatever missed its files first is not the cause.
            journal.requireKept();
            throw failure;
        } finally {
            meant = journal.run().change();
            if (journal.run().attempt().isEmpty() || journal.run().ending().isPresent()) {
                Sweeper.removeTemporaryFiles(journal);
            }
            if (journal.run().spending().requests() > before
                    || (journal.run().ending().isPresent() && before > 0)) {
                front.show(new Progress.Spent(journal.run().spending().rows()));
            }
        }
    }

    private Engine engine(Journal journal, Workspace where, Servers servers) {
        var site = new Site(where, openSpec, config, journal, front);
        Crew crew = journal.run().hosting().hosted()
                ? new HostCrew(site, forHost)
                : new ModelCrew(site, request.recording(), servers);
        return new Engine(site, request.yes(), crew);
    }

    private void requireStartable(String name) {
        if (!name.isEmpty()) {
            if (!OpenSpec.isValidName(name)) {
                throw Problem.usage(
                        "\"%s\" cannot name a change.".formatted(name),
                        "A name has lower-case letters, digits and single hyphens.",
                        "atlas run <ticket> --name add-refunds");
            }
            if (changes.names().contains(name)
                    || (request.settings().onBranch() && branching.names().contains(name))) {
                throw Problem.usage(
                        "The name %s is taken.".formatted(name),
                        "That change was planned from another ticket.",
                        "choose another --name, or: atlas run " + name);
            }
        }
        // With no model, nothing should be left behind that looks like a run.
        if (request.recording().isEmpty() && !forHost) {
            var unused = lineup().of(Agent.ATLAS);
        }
    }

    /** {@code work} is told whether this same command was killed last time. */
    private Outcome locked(Function<Boolean, Outcome> work) {
        return locked(work, () -> {
            throw WorkspaceLock.taken(workspace.runsFolder());
        });
    }

    private Outcome locked(Function<Boolean, Outcome> work, Supplier<Outcome> besideARun) {
        Optional<WorkspaceLock> taken = WorkspaceLock.tryTake(workspace.runsFolder(), request.command());
        if (taken.isEmpty()) {
            return besideARun.get();
        }
        try (var lock = taken.get()) {
            new Sweeper(workspace).afterAnyKill();
            return work.apply(lock.follows(request.command()));
        }
    }
}
