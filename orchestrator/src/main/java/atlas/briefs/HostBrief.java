package atlas.briefs;

import atlas.agents.Agent;
import atlas.agents.loop.Brief;
import atlas.agents.loop.Report;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;

/** A brief for an agent in a host, which has the host's tools and no {@code finish}. */
public final class HostBrief {
    private HostBrief() {}

    public static String of(Agent agent, Brief brief, Report report, Path place, String handedBack) {
        Map<String, String> values = Map.of(
                "place", place.toString(), "schema", report.spec().parameters().toString());
        // The orchestrating agent submits its own answer: a last message would end its turn.
        String template = agent == Agent.ATLAS ? "host-triage" : "host";
        return brief.stable()
                + brief.rest()
                + new Page()
                        .section(
                                "Images to open; if you cannot see one, say so",
                                brief.images().stream().map(Path::toString).collect(Collectors.joining("\n")))
                        .section("Your last result came back", handedBack)
                        .section("How to report", Page.template(template, values));
    }
}
