package atlas.agents.routing;

import static java.util.stream.Collectors.joining;

import atlas.agents.Agent;
import atlas.agents.AgentFile;
import atlas.agents.AgentFiles;
import atlas.agents.copilot.Copilot;
import atlas.agents.models.Model;
import atlas.agents.providers.Provider;
import atlas.platform.Environment;
import atlas.platform.Problem;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns the names in agents' lists into the models that this user can reach. */
final class Casting {
    private final Environment environment;
    private final Catalogue catalogue;
    private final LocalModels local;
    private final Optional<Copilot> cli;
    private final CopilotModels copilot;
    private final Map<Agent, List<Model>> models = new EnumMap<>(Agent.class);
    private final Map<Agent, Problem> lacking = new EnumMap<>(Agent.class);
    private final Map<Agent, String> reasons = new EnumMap<>(Agent.class);
    private final Map<Change, List<Agent>> changes = new LinkedHashMap<>();

    private record Change(String reason, Model used) {}

    Casting(Environment environment, Optional<Copilot> cli) {
        this.environment = environment;
        this.catalogue = Catalogue.load(environment);
        this.local = new LocalModels(environment, catalogue);
        this.cli = cli;
        this.copilot = new CopilotModels(cli, catalogue, environment);
    }

    Lineup cast(AgentFiles files, Map<Agent, String> pinned, Map<Agent, List<String>> configured) {
        // Cerberus is last of the agents, so the implementer's model is known by then.
        for (Agent agent : Agent.values()) {
            String pin = pinned.get(agent);
            if (pin != null) {
                pin(agent, pin);
            } else {
                choose(files.of(agent), configured.getOrDefault(agent, List.of()));
            }
        }
        var notices = new ArrayList<String>();
        changes.forEach((change, agents) -> notices.add("%s %s on %s: %s."
                .formatted(
                        agents.stream().map(Agent::title).collect(joining(", ")),
                        agents.size() == 1 ? "runs" : "run",
                        change.used().name(),
                        change.reason())));
        return new Lineup(models, lacking, reasons, notices, cli);
    }

    private void pin(Agent agent, String name) {
        List<Model> candidates = candidates(name);
        if (candidates.isEmpty()) {
            throw Problem.usage(
                    "\"" + name + "\" does not name a model.",
                    "A model is PROVIDER/ID, and the providers are " + String.join(", ", Catalogue.providers()) + ".",
                    "Run the command again with, for example, --model " + example() + ".");
        }
        Optional<Model> usable = candidates.stream().filter(this::usable).findFirst();
        if (usable.isPresent()) {
            models.put(agent, List.of(usable.get()));
        } else if (atCopilot(candidates.get(0))) {
            lacking.put(agent, copilot.whyNot(candidates.get(0)).orElseThrow());
        } else {
            String needs = needs(provider(candidates.get(0)));
            lacking.put(
                    agent,
                    Problem.waiting(
                            agent.title() + " cannot run on " + name + ".",
                            "That model needs " + needs + ".",
                            "Set " + needs + ", then run the same command."));
        }
    }

    private void choose(AgentFile file, List<String> configured) {
        Agent agent = file.agent();
        List<String> names = configured.isEmpty() ? file.models() : configured;
        List<Model> found = reachable(names);
        found = found.isEmpty() ? reachable(catalogue.tier(tier(agent))) : found;
        found = found.isEmpty() ? local.find() : found;
        found = found.isEmpty() ? copilot.lastResort() : found;
        if (found.isEmpty()) {
            lacking.put(agent, noModel(agent));
            return;
        }
        Optional<String> reason = whyNot(names.get(0));
        if (agent == Agent.CERBERUS && configured.isEmpty() && file.override().isEmpty()) {
            Model listed = found.get(0);
            found = otherVendorFirst(found);
            if (!found.get(0).equals(listed)) {
                reason = Optional.of("Another vendor than the implementer's is at hand");
            }
        }
        Model used = found.get(0);
        reason.ifPresent(why -> changes.computeIfAbsent(new Change(why, used), change -> new ArrayList<>())
                .add(agent));
        models.put(agent, found);
        String list = !configured.isEmpty()
                ? "its list in .atlas/config.yaml"
                : file.override()
                        .map(own -> "the project's " + own.getFileName())
                        .orElse("its built-in list");
        reasons.put(
                agent,
                reason.map(why -> "%s, so this stands in for the first on %s.".formatted(why, list))
                        .orElse("The first on %s.".formatted(list)));
    }

    // A model is slow to see its own habits as mistakes.
    private List<Model> otherVendorFirst(List<Model> listed) {
        Optional<String> implementer = models.getOrDefault(Agent.SISYPHUS, List.of()).stream()
                .findFirst()
                .map(Model::vendor);
        Stream<Model> other = Stream.concat(listed.stream(), reachable(catalogue.tier("coding")).stream())
                .filter(model -> !implementer.equals(Optional.of(model.vendor())))
                .limit(1);
        return Stream.concat(other, listed.stream()).distinct().toList();
    }

    private Optional<String> whyNot(String name) {
        Optional<Catalogue.Entry> entry = catalogue.find(name);
        List<Model> own = direct(name)
                .map(List::of)
                .or(() -> entry.map(Catalogue.Entry::models))
                .orElse(List.of());
        if (copilot.named(name).isPresent()) {
            return Optional.empty();
        }
        if (own.isEmpty()) {
            return Optional.of(name + (entry.isPresent() ? " is retired" : " is not in the catalogue"));
        }
        if (own.stream().anyMatch(this::usable)) {
            return Optional.empty();
        }
        if (atCopilot(own.get(0))) {
            return copilot.whyNot(own.get(0)).map(problem -> problem.what().replaceAll("\\.$", ""));
        }
        return Optional.of(
                copilot.byDefault() && direct(name).isEmpty()
                        ? "Copilot does not offer " + name
                        : name + " needs " + needs(provider(own.get(0))));
    }

    private List<Model> reachable(List<String> names) {
        return names.stream()
                .flatMap(name -> candidates(name).stream())
                .filter(this::usable)
                .distinct()
                .toList();
    }

    /** A name's models at every provider, then those of its successors. */
    private List<Model> candidates(String name) {
        Optional<Model> direct = direct(name);
        if (direct.isPresent()) {
            return List.of(direct.get());
        }
        var found = new ArrayList<Model>();
        copilot.named(name).ifPresent(found::add);
        var seen = new HashSet<String>();
        Optional<Catalogue.Entry> entry = catalogue.find(name);
        while (entry.isPresent() && seen.add(entry.get().name())) {
            copilot.named(entry.get().name()).ifPresent(found::add);
            found.addAll(entry.get().models());
            entry = entry.get().successor().flatMap(catalogue::find);
        }
        return found;
    }

    private Optional<Model> direct(String name) {
        String[] parts = name.split("/", 2);
        if (parts.length < 2 || parts[1].isBlank()) {
            return Optional.empty();
        }
        return parts[0].equalsIgnoreCase(Copilot.ID)
                ? Optional.of(copilot.model(parts[1]))
                : Provider.named(parts[0]).map(provider -> catalogue.model(provider.id(), parts[1]));
    }

    private boolean usable(Model model) {
        return atCopilot(model)
                ? copilot.whyNot(model).isEmpty()
                : provider(model).usable(environment);
    }

    private static boolean atCopilot(Model model) {
        return model.provider().equals(Copilot.ID);
    }

    private String example() {
        return catalogue.tier("coding").stream()
                .flatMap(name -> candidates(name).stream())
                .map(Model::name)
                .findFirst()
                .orElse("PROVIDER/ID");
    }

    private Problem noModel(Agent agent) {
        String keys = Provider.all().stream().map(Casting::needs).collect(joining("; ")) + ".";
        if (copilot.byDefault()) {
            Problem trouble = copilot.trouble().orElseThrow();
            return Problem.failed(
                    agent.title() + " has no model to run on.",
                    "No key is set. " + trouble.getMessage(),
                    trouble.next() + " Or set any one of these: " + keys);
        }
        return local.trouble()
                .orElseGet(() -> Problem.failed(
                        agent.title() + " has no model to run on.",
                        "No provider is set up.",
                        "Set any one of these, then run the same command: " + keys + " With a Copilot seat, run "
                                + Copilot.INSTALL + " and copilot login instead."));
    }

    private static Provider provider(Model model) {
        return Provider.named(model.provider()).orElseThrow();
    }

    private static String needs(Provider provider) {
        return String.join(" and ", provider.needs());
    }

    private static String tier(Agent agent) {
        return switch (agent) {
            case ATLAS, PROMETHEUS, ORACLE -> "planning";
            case SISYPHUS, VITRUVIUS, CERBERUS -> "coding";
            case HERMES -> "fast";
        };
    }
}
