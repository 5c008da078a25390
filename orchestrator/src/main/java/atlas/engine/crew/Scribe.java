package atlas.engine.crew;

import atlas.agents.Agent;
import atlas.agents.loop.Ending;
import atlas.agents.loop.UsersNote;
import atlas.briefs.Page;
import atlas.engine.site.Interruption;
import atlas.engine.site.Site;
import atlas.logbook.Notes;
import atlas.logbook.Pruner;
import atlas.platform.Problem;
import atlas.platform.Text;
import java.util.List;

/** Keeps a site's part of the logbook: endings, the user's notes, and transcripts that are not to be kept. */
public record Scribe(Site site) {
    void ended(String name, Ending ending, int handBacks) {
        site.register.ended(name, Crew.outcome(ending), Crew.summary(ending), handBacks);
    }

    /** An interruption has its stop to say why. */
    void paused(String name, RuntimeException cause) {
        String why = cause instanceof Interruption ? "" : Problem.of(cause).getMessage();
        site.register.paused(name, site.mask(String.valueOf(why)));
    }

    List<UsersNote> notesTo(String name) {
        return notes().to(name, site.run.attempt().map(attempt -> attempt.task().id())).stream()
                .map(note -> new UsersNote(note.id(), Page.defused(note.text())))
                .toList();
    }

    void told(String name, Agent agent, UsersNote note) {
        if (notes().heard(note.id(), name, agent)) {
            site.notice("%s has your note: %s".formatted(agent.title(), Text.line(note.text(), 200)));
        }
    }

    /** For when no agent will look at the work again, unless the user sends it back. */
    public void reportMissedNotes() {
        notes().missed(
                        site.run.ending().isPresent()
                                ? List.of()
                                : site.run.jobs().keySet(),
                        note -> site.notice("No agent has seen your note, as the work was done before it came (%s):\n%s"
                                .formatted(note.about(), note.text().indent(2).stripTrailing())));
    }

    /** The journal has the result of an assignment, so a resume no longer needs its transcript. */
    public void stepIsOver() {
        if (!keepsTranscripts()) {
            // Each job sees to its own.
            Pruner.forgetEnded(
                    site.ledger.folder(),
                    site.register,
                    attempt -> site.isJob()
                            ? attempt == site.attempt().number()
                            : !site.run.jobs().containsKey(attempt));
        }
    }

    public void runIsOver() {
        reportMissedNotes();
        if (!keepsTranscripts()) {
            Pruner.forget(site.journal.folder());
        }
    }

    private boolean keepsTranscripts() {
        return site.config.keepsTranscripts()
                && site.workspace
                        .environment()
                        .get("ATLAS_TRANSCRIPTS")
                        .filter(value -> value.matches("(?i)off|false|no|0"))
                        .isEmpty();
    }

    private Notes notes() {
        return new Notes(site.ledger.folder(), site.register);
    }
}
