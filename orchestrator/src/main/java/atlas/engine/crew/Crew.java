package atlas.engine.crew;

import atlas.agents.Agent;
import atlas.agents.AgentFiles;
import atlas.agents.loop.Brief;
import atlas.agents.loop.Ending;
import atlas.agents.loop.Report;
import atlas.agents.tools.Permits;
import atlas.agents.tools.Tool;
import atlas.briefs.Page;
import atlas.briefs.PlanBriefs;
import atlas.briefs.Shelf;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/** Whoever carries out the assignments: Atlas's own models, or a host. The workflow is the same for both. */
public sealed interface Crew permits ModelCrew, JobCrew, HostCrew {
    /**
     * What an agent is handed for an assignment, less what its file says.
     *
     * @param permits empty where the run cannot stop to ask the user about a call
     * @param meanwhile starts what the next step needs, as each request leaves, so as not to hold up the brief
     */
    record Kit(Supplier<Brief> brief, List<Tool> tools, Report report, Optional<Permits> permits, Runnable meanwhile) {
        public Kit(Supplier<Brief> brief, List<Tool> tools, Report report) {
            this(brief, tools, report, Optional.empty(), () -> {});
        }

        public Kit asking(Permits user) {
            return new Kit(brief, tools, report, Optional.of(user), meanwhile);
        }

        public Kit meanwhile(Runnable start) {
            return new Kit(brief, tools, report, permits, start);
        }
    }

    /** The same {@code id} carries on the same assignment. */
    Ending carryOut(Agent agent, String id, String work, Function<Shelf, Kit> prepare);

    /** Each agent's models, in words. */
    String models();

    /** The user's MCP servers that agents get, in words. A host hands out its own. */
    default String servers() {
        return "";
    }

    /** The providers that Atlas would send code to, less those that the user named on the command line. */
    Set<String> vendors();

    boolean overBudget();

    static String role(Agent agent, AgentFiles files) {
        return agent == Agent.ATLAS
                ? PlanBriefs.triageRole()
                : Page.defused(files.of(agent).prompt());
    }

    static String outcome(Ending ending) {
        return ending instanceof Ending.Finished finished ? finished.finish().outcome() : Ending.GAVE_UP;
    }

    static String summary(Ending ending) {
        return ending instanceof Ending.Finished finished
                ? finished.finish().summary()
                : ((Ending.GaveUp) ending).reason();
    }
}
