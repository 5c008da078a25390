package atlas.engine;

import atlas.agents.routing.Lineup;
import atlas.agents.servers.Servers;
import atlas.engine.crew.Crew;
import atlas.engine.crew.HostCrew;
import atlas.engine.crew.ModelCrew;
import atlas.engine.pending.Clerk;
import atlas.engine.pending.Finder;
import atlas.engine.site.Branching;
import atlas.engine.site.Changes;
import atlas.engine.site.Layout;
import atlas.engine.site.Readings;
import atlas.engine.site.Site;
import atlas.engine.site.Sweeper;
import atlas.front.ActivityLog;
import atlas.front.Front;
import atlas.front.Outcome;
import atlas.front.Progress;
import atlas.front.Relay;
import atlas.journal.Event;
import atlas.journal.Journal;
import atlas.journal.Runs;
import atlas.journal.WorkspaceLock;
import atlas.openspec.OpenSpec;
import atlas.platform.Problem;
import atlas.project.Config;
import atlas.project.Workspace;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** Holds the workspace for one command, and drives the run that it is given until that ends or waits. */
final class Driver {
    final Workspace workspace;
    private final Front front;
    final Request request;
    private final Config config;
    final OpenSpec openSpec;
    final Readings readings;
    final Changes changes;
    final Runs runs;
    final Intake intake;
    final Branching branching;
    boolean forHost;

    /** The change that the last command was about. */
    String meant = "";

    Driver(Workspace workspace, Front front, Request request) {
        this.workspace = workspace;
        this.front = front;
        this.request = request;
        Consumer<String> notices = text -> front.show(new Progress.Notice(text));
        if (!workspace.root().startsWith(workspace.top())) {
            notices.accept("Using the OpenSpec root %s, which is above this repository. -C names another."
                    .formatted(workspace.root()));
        }
        this.config = Config.read(workspace.configFile());
        this.openSpec = workspace.openSpec(notices);
        this.readings = new Readings(openSpec);
        this.changes = new Changes(openSpec);
        this.runs = new Runs(workspace.runsFolder(), request.checkpoint());
        this.intake = new Intake(workspace, openSpec, workspace.trackers(notices), notices);
        this.branching = new Branching(workspace, openSpec.changesFolder(), notices);
    }

    /** {@code work} is told whether this same command was killed last time. */
    Outcome locked(Function<Boolean, Outcome> work) {
        return ifFree(work).orElseThrow(this::busy);
    }

    Problem busy() {
        return WorkspaceLock.taken(workspace.runsFolder());
    }

    /** Empty while another holds the workspace. */
    Optional<Outcome> ifFree(Function<Boolean, Outcome> work) {
        return WorkspaceLock.tryTake(workspace.runsFolder(), request.command()).map(taken -> {
            try (var lock = taken) {
                new Sweeper(workspace).afterAnyKill();
                return work.apply(lock.follows(request.command()));
            }
        });
    }

    /** Starting or resuming a run says who does its work. An answer to a stop leaves that as it is. */
    Outcome carryOn(Journal journal) {
        if (journal.run().hosting().hosted() != forHost) {
            journal.append(new Event.Hosted(forHost));
        }
        resumed(journal);
        intake.retry(journal.run());
        return goOn(journal, engine -> {});
    }

    /** A run keeps its options, so a mistyped model is refused before it is written down. */
    void resumed(Journal journal) {
        if (!request.settings().models().isEmpty()) {
            var unused = lineup();
        }
        journal.append(new Event.Resumed(request.settings()));
    }

    Outcome goOn(Journal journal, Consumer<Engine> first) {
        try (var watched = new ActivityLog(front, journal)) {
            try {
                return goOn(journal, first, watched);
            } catch (RuntimeException failure) {
                watched.failed(failure);
                throw failure;
            }
        }
    }

    private Outcome goOn(Journal journal, Consumer<Engine> first, Front watched) {
        Relay.of(journal).close();
        finder().requireTreeFree(journal.id());
        if (request.settings().onBranch() && !journal.run().change().isEmpty()) {
            enterBranch(journal.run().change());
        }
        intake.restore(journal.run());
        var servers = new Servers(workspace.environment(), workspace.top());
        Engine engine = engine(journal, Layout.of(workspace, journal), servers, watched);
        int before = journal.run().spending().requests();
        try (servers) {
            first.accept(engine);
            watched.underWay(journal.id());
            while (true) {
                try {
                    return engine.drive();
                } catch (Layout.Changed changed) {
                    engine = engine(journal, changed.workspace, servers, watched);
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

    Outcome finished(String how) {
        front.show(new Progress.Finished(how));
        return Outcome.FINISHED;
    }

    Finder finder() {
        return new Finder(runs, changes, request.command(), forHost);
    }

    Clerk clerk() {
        return new Clerk(workspace, openSpec, runs);
    }

    Lineup lineup() {
        return workspace.lineup(request.settings().models(), config);
    }

    /** A switch under a host's agent would pass for its work. */
    void enterBranch(String change) {
        if (runs.unfinished(run -> true).stream()
                .noneMatch(each -> each.run().hosting().edits())) {
            branching.enter(change);
        }
    }

    private Engine engine(Journal journal, Workspace where, Servers servers, Front watched) {
        var site = new Site(where, readings, config, journal, watched);
        Crew crew = journal.run().hosting().hosted()
                ? new HostCrew(site, forHost)
                : new ModelCrew(site, request.recording(), servers);
        return new Engine(site, request.yes(), crew);
    }
}
