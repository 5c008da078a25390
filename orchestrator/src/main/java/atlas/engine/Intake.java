package atlas.engine;

import atlas.dossier.Collector;
import atlas.dossier.Dossier;
import atlas.journal.Run;
import atlas.openspec.OpenSpec;
import atlas.platform.Problem;
import atlas.platform.Text;
import atlas.project.Mentions;
import atlas.project.Ticket;
import atlas.project.Workspace;
import atlas.trackers.Issue;
import atlas.trackers.Source;
import atlas.trackers.Trackers;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Brings tickets and attachments into a change's dossier. */
record Intake(Workspace workspace, OpenSpec openSpec, Trackers trackers, Consumer<String> notices) {
    private static final int MOST_MENTIONS = 5;

    /** Fills the dossier of a change to come, and returns the ticket as its tracker names it now. */
    Ticket gather(Ticket ticket, List<Path> files) {
        Dossier dossier = Dossier.unnamed(workspace, ticket.text());
        dossier.delete();
        attach(dossier, files);
        Collector collector = collector(dossier);
        Mentions found = Mentions.in(ticket.text(), trackers);
        List<String> mentions = found.all();
        List<String> tickets =
                mentions.stream().filter(trackers::knows).limit(MOST_MENTIONS).toList();
        var sources = new ArrayList<Source>();
        for (String mention : tickets) {
            try {
                Issue issue = trackers.read(trackers.item(mention));
                collector.add(issue);
                sources.add(issue.source());
            } catch (Problem problem) {
                // Where the words say what to build, what they mention is welcome but not needed.
                if (ticket instanceof Ticket.Tracked) {
                    dossier.delete();
                    throw found.unreadIn(ticket.text(), problem);
                }
                collector.leaveOut(mention, mention + ": " + problem.why());
            }
        }
        List<String> unopened =
                mentions.stream().filter(mention -> !tickets.contains(mention)).toList();
        if (!unopened.isEmpty()) {
            collector.leaveOut("", Text.line(String.join(", ", unopened), 400) + ", which Atlas did not open");
        }
        return ticket instanceof Ticket.Tracked ? new Ticket.Tracked(ticket.text(), sources.get(0)) : ticket;
    }

    void attach(Dossier dossier, List<Path> files) {
        files.forEach(collector(dossier)::add);
    }

    /** Each argument is a file, or else a ticket, whose copy is then brought up to date. */
    String attach(String change, List<String> arguments, Path here) {
        Dossier dossier = of(change);
        var cited = new ArrayList<String>();
        for (String argument : arguments) {
            if (!new File(here.toFile(), argument).exists()
                    && Mentions.in(argument, trackers).all().equals(List.of(argument))) {
                Issue issue = trackers.read(trackers.item(argument));
                collector(dossier).add(issue);
                cited.add(issue.source().key());
            } else {
                cited.add(workspace.shown(dossier.file(collector(dossier).add(here.resolve(argument)))));
            }
        }
        return ("Agents of %s get this from now on, in %s. The plan is as it was. To have it take this in, at any stop:\n"
                        + "  atlas revise --plan \"Follow %s\"")
                .formatted(change, workspace.shown(dossier.folder()), String.join(" and ", cited));
    }

    /** A fresh clone has the ticket's address but not its text. Only a plan that is yet to be written needs that. */
    void restore(Run run) {
        restore(run, false);
    }

    /** Only a fresh start tries again, so that a tracker out of reach does not delay every command. */
    void retry(Run run) {
        restore(run, true);
    }

    private void restore(Run run, boolean evenIfItFailed) {
        Optional<Source> source =
                Optional.ofNullable(run.opened().source()).or(() -> Ticket.sourceOf(folder(run.change())));
        Dossier dossier = of(run);
        boolean needed = run.opened().source() != null && run.planning().drafts() == 0;
        if (source.isEmpty()
                || run.closing().archiving().isPresent()
                || (named(run) && !Files.isDirectory(folder(run.change())))
                || dossier.holds(source.get().key())
                || (dossier.lacks(source.get().key()) && !evenIfItFailed)) {
            return;
        }
        try {
            collector(dossier)
                    .add(
                            source.get().key(),
                            trackers.read(trackers.item(source.get().url())));
        } catch (Problem problem) {
            if (needed) {
                throw problem;
            }
            collector(dossier)
                    .leaveOut(
                            source.get().key(),
                            "%s, of which there is no copy here: %s"
                                    .formatted(source.get().key(), problem.why()));
        }
    }

    Dossier of(Run run) {
        return named(run)
                ? of(run.change())
                : Dossier.unnamed(workspace, run.opened().ticket());
    }

    Dossier of(String change) {
        return Dossier.of(workspace, folder(change));
    }

    /** A kill can come between the dossier's move and the journal's word of it. */
    private boolean named(Run run) {
        return !run.change().isEmpty()
                && (!run.planning().own()
                        || run.planning().created()
                        || of(run.change()).exists());
    }

    private Path folder(String change) {
        return openSpec.changesFolder().resolve(change);
    }

    private Collector collector(Dossier dossier) {
        return new Collector(dossier, workspace, notices);
    }
}
