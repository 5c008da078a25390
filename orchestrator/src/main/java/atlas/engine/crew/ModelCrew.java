package atlas.engine.crew;

import atlas.agents.Agent;
import atlas.agents.loop.Assignment;
import atlas.agents.loop.Conversations;
import atlas.agents.loop.Ending;
import atlas.agents.loop.Listener;
import atlas.agents.loop.Transcript;
import atlas.agents.loop.UsersNote;
import atlas.agents.models.Model;
import atlas.agents.models.Models;
import atlas.agents.models.Recording;
import atlas.agents.models.Usage;
import atlas.agents.providers.DryRun;
import atlas.agents.routing.Gateway;
import atlas.agents.routing.Lineup;
import atlas.agents.routing.Patience;
import atlas.agents.servers.Servers;
import atlas.briefs.Shelf;
import atlas.engine.site.Interruption;
import atlas.engine.site.Site;
import atlas.front.Front;
import atlas.front.Progress;
import atlas.journal.Event;
import atlas.logbook.Names;
import atlas.platform.Overlap;
import atlas.platform.Problem;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The agents on their models. It carries out assignments, and accounts for what they spend. */
public final class ModelCrew implements Crew {
    private record Seating(Lineup lineup, Models models) {}

    private final Site site;
    private final Optional<Recording> recording;
    private final Servers servers;
    private @Nullable Seating seating;
    private volatile double needed;

    public ModelCrew(Site site, Optional<Recording> recording, Servers servers) {
        this.site = site;
        this.recording = recording;
        this.servers = servers;
        // Both are ready by the time OpenSpec has answered.
        DryRun.start(site.workspace.environment());
        var unused = Overlap.start(site.sandbox::secrets);
    }

    @Override
    public Ending carryOut(Agent agent, String id, String work, Function<Shelf, Kit> prepare) {
        return carryOut(site, () -> false, agent, id, work, prepare);
    }

    Ending carryOut(
            Site place, BooleanSupplier halted, Agent agent, String id, String work, Function<Shelf, Kit> prepare) {
        Transcript transcript = Transcript.open(Names.transcript(site.journal.folder(), id));
        Kit kit = prepare.apply(place.shelf(transcript));
        String prompt = Crew.role(agent, site.workspace.agentFiles());
        String model = lineup().of(agent).get(0).name();
        place.front.show(new Progress.AgentStarted(agent, model, work));
        var tools = new ArrayList<>(kit.tools());
        if (recording.isEmpty()) {
            tools.addAll(servers.toolsOf(agent, transcript, kit.permits()));
        }
        if (transcript.ending().isEmpty()) {
            site.register.begun(id, agent, site.mask(work), model);
        }
        Ending ending;
        try {
            ending = new Conversations(seating().models(), place.sandbox.secrets(), site.config.limits())
                    .carryOut(
                            new Assignment(agent, prompt, kit.brief(), tools, kit.report()),
                            transcript,
                            new Accounts(agent, id, place, halted, kit.meanwhile()));
        } catch (RuntimeException stopped) {
            new Scribe(place).paused(id, stopped);
            throw stopped;
        }
        new Scribe(place).ended(id, ending, transcript.handBacks());
        place.front.show(new Progress.AgentFinished(agent, Crew.outcome(ending), Crew.summary(ending)));
        return ending;
    }

    private Lineup lineup() {
        return seating().lineup();
    }

    @Override
    public String models() {
        Map<String, List<String>> agents = new LinkedHashMap<>();
        for (Agent agent : Agent.values()) {
            String models = lineup().of(agent).stream().map(Model::name).collect(Collectors.joining(", then "));
            agents.computeIfAbsent(models, key -> new ArrayList<>()).add(agent.title());
        }
        return agents.entrySet().stream()
                .map(group -> String.join(", ", group.getValue()) + ": " + group.getKey())
                .collect(Collectors.joining("\n"));
    }

    @Override
    public String servers() {
        return recording.isEmpty() ? servers.describe() : "";
    }

    @Override
    public Set<String> vendors() {
        Set<Agent> pinned = site.run.settings().models().keySet();
        // With every model named, there is no need to look for any.
        return pinned.size() == Agent.values().length ? Set.of() : lineup().providersBut(pinned);
    }

    @Override
    public boolean overBudget() {
        return site.budget().filter(dollars -> needed > dollars).isPresent();
    }

    /** Models are looked for only when needed, so that an undo works without a key. */
    private synchronized Seating seating() {
        if (seating == null) {
            Lineup lineup = recording.isPresent()
                    ? Lineup.of(Recording.MODEL)
                    : site.workspace.lineup(site.run.settings().models(), site.config);
            if (site.run.spending().requests() == 0) {
                // Later, each agent's model is named as it starts.
                lineup.notices().forEach(site::notice);
            }
            Models models = recording.isPresent()
                    ? recording.get()
                    : new Gateway(lineup, site.workspace.environment(), Patience.DEFAULT);
            seating = new Seating(lineup, models);
        }
        return seating;
    }

    private final class Accounts implements Listener {
        private final Agent agent;
        private final String id;
        private final Front front;
        private final Scribe scribe;
        private final BooleanSupplier halted;
        private final Runnable meanwhile;

        Accounts(Agent agent, String id, Site place, BooleanSupplier halted, Runnable meanwhile) {
            this.meanwhile = meanwhile;
            this.id = id;
            this.front = place.front;
            this.scribe = new Scribe(place);
            this.halted = halted;
            this.agent = agent;
        }

        @Override
        public void beforeRequest(Model model, long contextTokens) {
            if (halted.getAsBoolean()) {
                throw new Interruption();
            }
            double spent = site.run.spending().dollars();
            if (site.budget().isPresent()) {
                needed = spent
                        + model.cost(new Usage(contextTokens, 0, 0, 0))
                                .orElseThrow(() -> Problem.usage(
                                        "Atlas cannot keep to the budget.",
                                        "It does not know the price of %s.".formatted(model.name()),
                                        "give the price in %s and resume, or: atlas resume --budget none"
                                                .formatted(site.workspace
                                                        .environment()
                                                        .configFolder()
                                                        .resolve("models.yaml"))));
                if (overBudget()) {
                    throw new Interruption();
                }
            }
            front.show(new Progress.Asking(agent, model.name(), (double) contextTokens / model.contextWindow(), spent));
            meanwhile.run();
        }

        @Override
        public void replied(Model model, Usage usage) {
            OptionalDouble cost = model.cost(usage);
            site.record(new Event.Spent(agent, model.name(), usage, cost.isPresent() ? cost.getAsDouble() : null, id));
        }

        @Override
        public List<UsersNote> notes() {
            return scribe.notesTo(id);
        }

        @Override
        public void told(UsersNote note) {
            scribe.told(id, agent, note);
        }

        @Override
        public void recorded() {
            site.journal.checkpoint();
        }

        @Override
        public void toolStarted(String tool, String subject) {
            front.show(new Progress.ToolStarted(agent, tool, subject));
        }

        @Override
        public void notice(String text) {
            front.show(new Progress.Notice(agent.title() + ": " + text));
        }
    }
}
