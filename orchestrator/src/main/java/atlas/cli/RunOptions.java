package atlas.cli;

import atlas.agents.Agent;
import atlas.journal.Settings;
import atlas.platform.Problem;
import atlas.platform.Text;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that moves a run on. The run keeps them until they are given again. */
final class RunOptions {
    /** Each has a checkout of its own. */
    private static final int MOST_JOBS = 32;

    @Option(names = "--change", paramLabel = "CHANGE", description = "Which run, when several are under way.")
    private @Nullable String change;

    @Option(names = "--check", paramLabel = "COMMAND", description = "The test command, run in the OpenSpec root.")
    private @Nullable String check;

    @Option(
            names = "--quick-check",
            paramLabel = "COMMAND",
            description = "A quicker one for each task; the whole suite still runs at the end.")
    private @Nullable String quickCheck;

    @Option(names = "--budget", paramLabel = "DOLLARS", description = "Stop before the run costs more; none lifts it.")
    private @Nullable String budget;

    @Option(names = "--jobs", paramLabel = "N", description = "Tasks at once, in private worktrees (1).")
    private @Nullable Integer jobs;

    @Option(
            names = "--model",
            paramLabel = "[AGENT=]PROVIDER/ID",
            description = "One agent's model, or every agent's. Repeatable; has no fallback.")
    private List<String> models = new ArrayList<>();

    @Option(names = "--branch", negatable = true, description = "Commit on the branch atlas/<change>.")
    private @Nullable Boolean branch;

    @Option(
            names = "--publish",
            description = "End with atlas pr --comment --publish, this time only. Turns on --branch.")
    private boolean publish;

    boolean publishes() {
        return publish;
    }

    Optional<String> change() {
        return Optional.ofNullable(change);
    }

    Settings settings() {
        if (jobs != null && (jobs < 1 || jobs > MOST_JOBS)) {
            throw Problem.usage(
                    "--jobs is %d.".formatted(jobs), "It must be from 1 to %d.".formatted(MOST_JOBS), "leave it out");
        }
        return new Settings(
                pins(),
                check == null ? null : check.strip(),
                quickCheck == null ? null : quickCheck.strip(),
                budget == null ? null : Settings.dollars(budget),
                jobs,
                (branch == null && publish) ? Boolean.TRUE : branch);
    }

    /** A model for one agent outranks a model for all, in whichever order they come. */
    private Map<Agent, String> pins() {
        Map<Agent, String> pins = new EnumMap<>(Agent.class);
        Map<Agent, String> named = new EnumMap<>(Agent.class);
        for (String model : models) {
            if (model.matches("[^/=]*=.*")) {
                named.put(agent(model.substring(0, model.indexOf('='))), model.substring(model.indexOf('=') + 1));
            } else {
                Stream.of(Agent.values()).forEach(agent -> pins.put(agent, model));
            }
        }
        pins.putAll(named);
        return pins;
    }

    private static Agent agent(String name) {
        return Agent.named(name).orElseThrow(() -> {
            String nearest = Text.nearest(
                            name, Stream.of(Agent.values()).map(Agent::id).toList())
                    .orElseThrow();
            return Problem.usage(
                    "--model names no agent.",
                    "There is none called \"%s\". The nearest is %s.".formatted(name, nearest),
                    "--model " + nearest + "=PROVIDER/ID");
        });
    }
}
