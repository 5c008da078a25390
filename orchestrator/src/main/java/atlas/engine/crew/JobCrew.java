package atlas.engine.crew;

import atlas.agents.Agent;
import atlas.agents.loop.Ending;
import atlas.briefs.Shelf;
import atlas.engine.site.Site;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/** The run's own agents, models and budget, at work in a job. They stop before a request once it is halted. */
public record JobCrew(ModelCrew crew, Site place, BooleanSupplier halted) implements Crew {
    @Override
    public Ending carryOut(Agent agent, String id, String work, Function<Shelf, Kit> prepare) {
        return crew.carryOut(place, halted, agent, id, work, prepare);
    }

    @Override
    public String models() {
        return crew.models();
    }

    @Override
    public String servers() {
        return crew.servers();
    }

    @Override
    public Set<String> vendors() {
        return crew.vendors();
    }

    @Override
    public boolean overBudget() {
        return crew.overBudget();
    }
}
