package atlas.engine;

import atlas.agents.Agent;
import atlas.engine.pending.Finder;
import atlas.engine.site.Changes;
import atlas.front.Outcome;
import atlas.journal.Event;
import atlas.journal.Journal;
import atlas.openspec.OpenSpec;
import atlas.platform.Problem;
import atlas.project.Ticket;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Takes a ticket to its run: the one that it has, or a new one. */
record Starter(Driver driver) {
    Outcome run(Ticket given, String name, List<Path> attachments) {
        Ticket ticket = given.masked(driver.workspace);
        if (ticket instanceof Ticket.Change change) {
            // OpenSpec takes as long to start as all that comes before its answer is needed.
            var unused = driver.readings.apply(change.name());
        }
        return driver.locked(again -> takeUp(ticket, attachments).orElseGet(() -> {
            requireStartable(name);
            Ticket read = driver.intake.gather(ticket, attachments);
            // A ticket that has moved may have a change under its new key.
            return Optional.of(read)
                    .filter(now -> !now.equals(ticket))
                    .flatMap(now -> takeUp(now, attachments))
                    .orElseGet(() -> driver.carryOn(driver.runs.start(
                            new Event.Opened(
                                    read.text(),
                                    "",
                                    name,
                                    read instanceof Ticket.Tracked tracked ? tracked.source() : null),
                            driver.request.settings())));
        }));
    }

    /** Empty for a ticket that has no run and no change yet. */
    private Optional<Outcome> takeUp(Ticket ticket, List<Path> attachments) {
        if (driver.request.settings().onBranch()
                && driver.changes.archived(ticket).isEmpty()) {
            driver.changes.open(ticket).or(() -> driver.branching.find(ticket)).ifPresent(driver::enterBranch);
        }
        Optional<String> open = driver.changes.open(ticket);
        String change = ticket instanceof Ticket.Change named ? named.name() : open.orElse("");
        Optional<Journal> earlier = driver
                .runs
                .unfinished(run -> (!change.isEmpty() && run.change().equals(change)) || Finder.isFor(run, ticket))
                .stream()
                .findFirst();
        Optional<Path> archived = driver.changes.archived(ticket);
        if (earlier.isEmpty() && open.isEmpty() && archived.isPresent()) {
            driver.meant = Changes.nameOfArchived(archived.get());
            return Optional.of(driver.finished("This ticket is finished. It is archived in %s."
                    .formatted(driver.workspace.shown(archived.get()))));
        }
        driver.finder().requireTreeFree(earlier.map(Journal::id).orElse(""));
        if (earlier.isEmpty() && change.isEmpty()) {
            if (driver.request.settings().branch() == null) {
                driver.branching.refuseIfPlanned(ticket);
            }
            return Optional.empty();
        }
        if (earlier.isEmpty()) {
            requireStartable("");
        }
        driver.intake.attach(
                earlier.map(journal -> driver.intake.of(journal.run())).orElseGet(() -> driver.intake.of(change)),
                attachments);
        return Optional.of(driver.carryOn(earlier.orElseGet(
                () -> driver.runs.start(new Event.Opened(ticket.text(), change, ""), driver.request.settings()))));
    }

    private void requireStartable(String name) {
        if (!name.isEmpty()) {
            if (!OpenSpec.isValidName(name)) {
                throw Problem.usage(
                        "\"%s\" cannot name a change.".formatted(name),
                        "A name has lower-case letters, digits and single hyphens.",
                        "atlas run <ticket> --name add-refunds");
            }
            if (driver.changes.names().contains(name)
                    || (driver.request.settings().onBranch()
                            && driver.branching.names().contains(name))) {
                throw Problem.usage(
                        "The name %s is taken.".formatted(name),
                        "That change was planned from another ticket.",
                        "choose another --name, or: atlas run " + name);
            }
        }
        // With no model, nothing should be left behind that looks like a run.
        if (driver.request.recording().isEmpty() && !driver.forHost) {
            var unused = driver.lineup().of(Agent.ATLAS);
        }
    }
}
