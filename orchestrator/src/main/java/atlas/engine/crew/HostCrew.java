package atlas.engine.crew;

import atlas.agents.Agent;
import atlas.agents.loop.Ending;
import atlas.agents.loop.Finish;
import atlas.agents.loop.Report;
import atlas.agents.tools.Notebook;
import atlas.agents.tools.Tool;
import atlas.briefs.HostBrief;
import atlas.briefs.Shelf;
import atlas.engine.site.Site;
import atlas.front.Outcome;
import atlas.front.Progress;
import atlas.journal.Event;
import atlas.journal.Hosting;
import atlas.logbook.Names;
import atlas.platform.Disk;
import atlas.platform.Json;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Hands each assignment to a host such as Copilot, and takes its result on a later start.
 *
 * @param present whether the host itself is asking; a person who answers a stop takes no assignment
 */
public record HostCrew(Site site, boolean present) implements Crew {
    /** Ends this start. The step is taken again when the result is in. */
    public static final class HandOver extends RuntimeException {
        public final Outcome outcome;

        HandOver(Outcome outcome) {
            super(null, null, false, false);
            this.outcome = outcome;
        }
    }

    @Override
    public Ending carryOut(Agent agent, String name, String work, Function<Shelf, Kit> prepare) {
        String id = Names.id(site.journal.folder(), name);
        Kit kit = prepare.apply(site.shelf(new BlankNotebook()));
        Optional<Ending> ending = site.run.hosting().result(id).flatMap(result -> judge(result, kit.report()));
        if (ending.isPresent()) {
            new Scribe(site).ended(name, ending.get(), 0);
            site.front.show(new Progress.AgentFinished(agent, Crew.outcome(ending.get()), Crew.summary(ending.get())));
            return ending.get();
        }
        if (!present) {
            site.notice("Next, %s %s. Tell Atlas in your host to go on, or have it done here: atlas resume"
                    .formatted(agent.title(), work));
            throw new HandOver(Outcome.WAITING);
        }
        Hosting hosting = site.run.hosting();
        if (hosting.resultUnused()) {
            site.notice("The work changed after the last assignment was given out, so its result does not count.");
        }
        String brief = site.mask(
                HostBrief.of(agent, kit.brief().get(), kit.report(), site.workspace.place(), hosting.handedBack(id)));
        Path file = Names.brief(site.journal.folder(), id);
        Disk.write(file, brief);
        site.register.leased(name, agent, work);
        new Lease(site).give(id, agent);
        String role = Crew.role(agent, site.workspace.agentFiles());
        site.front.show(new Progress.Assigned(
                id,
                site.run.change(),
                agent,
                work,
                role,
                brief,
                file.toString(),
                kit.report().spec().parameters(),
                hosting.handedBack(id)));
        throw new HandOver(Outcome.ASSIGNED);
    }

    @Override
    public String models() {
        return "Your host runs each agent, on the model that its file names.";
    }

    @Override
    public Set<String> vendors() {
        return Set.of();
    }

    @Override
    public boolean overBudget() {
        return false;
    }

    /** By the same report as Atlas's own loop. Empty when it goes back. */
    private Optional<Ending> judge(String result, Report report) {
        String wrong;
        try {
            Finish finish = report.read(objectIn(result));
            Optional<String> problem = report.check().apply(finish);
            if (problem.isEmpty()) {
                return Optional.of(new Ending.Finished(finish));
            }
            wrong = problem.get();
        } catch (Tool.Refusal refusal) {
            wrong = String.valueOf(refusal.getMessage());
        }
        if (site.run.hosting().handBacks() >= report.handBacks()) {
            return Optional.of(new Ending.GaveUp("The host's agent could not put its result right: " + wrong));
        }
        site.record(new Event.HandedBack(wrong));
        return Optional.empty();
    }

    /** Models fence their JSON. Prose around it could say the opposite, so that is no result. */
    private static JsonNode objectIn(String result) {
        try {
            return Json.MAPPER
                    .reader()
                    .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .readTree(result.strip().replaceAll("\\A```\\w*|```\\z", ""));
        } catch (JsonProcessingException e) {
            return MissingNode.getInstance();
        }
    }

    /** The host's own tools decide what counts as read. */
    private static final class BlankNotebook implements Notebook {
        @Override
        public Optional<String> get(String key) {
            return Optional.empty();
        }

        @Override
        public void put(String key, String value) {}
    }
}
