package atlas.setup;

import static java.util.stream.Collectors.joining;

import atlas.agents.Agent;
import atlas.agents.AgentFiles;
import atlas.agents.models.Model;
import atlas.agents.routing.Lineup;
import atlas.agents.sandbox.Confines;
import atlas.agents.sandbox.Sandbox;
import atlas.agents.servers.Servers;
import atlas.openspec.OpenSpec;
import atlas.platform.CommandShell;
import atlas.platform.Environment;
import atlas.platform.Problem;
import atlas.platform.Program;
import atlas.platform.Text;
import atlas.project.Config;
import atlas.project.Workspace;
import atlas.trackers.Trackers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Looks at everything that a run needs, by the calls that a run makes. It asks no model and runs no check. */
public final class Doctor {
    private static final Pattern VERSION = Pattern.compile("(\\d{1,6})\\.(\\d{1,6})[\\d.]*");

    private final Environment environment;
    private final Consumer<String> notices;
    private final List<Finding> findings = new ArrayList<>();

    public Doctor(Environment environment, Consumer<String> notices) {
        this.environment = environment;
        this.notices = notices;
    }

    public List<Finding> examine(Path here, Supplier<Workspace> find) {
        Optional<Workspace> workspace = Optional.empty();
        if (passes(git())) {
            findings.add(identity(here));
            workspace = workspace(find);
        }
        try (var scratch = Scratch.named("atlas-doctor-", environment)) {
            // Outside a repository, an empty folder stands in for one.
            Path top = workspace.map(found -> found.top()).orElse(scratch.folder());
            if (passes(node())) {
                attempt(
                                "OpenSpec",
                                () -> OpenSpec.locate(top, top, environment, notices)
                                        .describe())
                        .ifPresent(version -> findings.add(Finding.ok("OpenSpec", version)));
            }
            attempt("shell", () -> CommandShell.of(environment))
                    .ifPresent(shell -> findings.add(Finding.ok("shell", shell.name() + " (" + shell.program() + ")")));
            findings.add(sandbox(top, scratch.folder()));
            servers(top);
        }
        Optional<Config> config = workspace.flatMap(this::config);
        workspace.ifPresent(this::agentFiles);
        attempt("tracker", new Trackers(environment, List::of, notices)::setUp)
                .ifPresent(all -> all.forEach(one -> findings.add(Finding.ok("tracker", one + "; not tried"))));
        attempt("keys", () -> Lineup.providersSetUp(environment)).ifPresent(this::keys);
        Optional<Path> repository = workspace.map(found -> found.top());
        Supplier<AgentFiles> files = workspace
                .<Supplier<AgentFiles>>map(found -> found::agentFiles)
                .orElse(() -> AgentFiles.load(List.of()));
        attempt(
                        "models",
                        () -> Lineup.resolve(
                                files.get(),
                                Map.of(),
                                config.map(Config::models).orElse(Map.of()),
                                environment,
                                repository))
                .ifPresent(this::models);
        return List.copyOf(findings);
    }

    /** Refuses to go on without a usable git and Node. */
    void requirePrograms() {
        for (Finding finding : List.of(git(), node())) {
            if (finding.blocks()) {
                throw Problem.failed("Atlas needs %s.".formatted(finding.subject()), finding.detail(), finding.fix());
            }
        }
    }

    /** Snapshots use {@code git add --sparse}, which came with 2.34. */
    private Finding git() {
        return program("git", "git", 2, 34);
    }

    /** The oldest that OpenSpec runs on. */
    private Finding node() {
        return program("Node", "node", 20, 19);
    }

    private Finding program(String subject, String command, int... oldest) {
        String fix = "install %s %d.%d or later".formatted(subject, oldest[0], oldest[1]);
        Optional<Path> found = environment.find(command);
        if (found.isEmpty()) {
            return Finding.fault(subject, "There is no %s on the PATH.".formatted(command), fix);
        }
        Program.Exit exit = new Program(List.of(found.get().toString(), "--version"), Path.of("/"), environment)
                .deadline(Duration.ofSeconds(20))
                .run();
        Matcher version = VERSION.matcher(exit.out());
        if (!exit.ok() || !version.find()) {
            return Finding.fault(
                    subject, "%s gives no version. %s".formatted(found.get(), Text.line(exit.err(), 200)), fix);
        }
        String detail = "%s (%s)".formatted(version.group(), found.get());
        int[] numbers = {Integer.parseInt(version.group(1)), Integer.parseInt(version.group(2))};
        return Arrays.compare(numbers, oldest) < 0
                ? Finding.fault(subject, detail + " is too old.", fix)
                : Finding.ok(subject, detail);
    }

    private Finding identity(Path here) {
        return new UsersGit(here, environment)
                .identity()
                .map(name -> Finding.ok("identity", name))
                .orElse(Finding.fault(
                        "identity",
                        "Git does not know who you are, so it cannot commit.",
                        "git config --global user.name \"<name>\" && git config --global user.email \"<address>\""));
    }

    private Optional<Workspace> workspace(Supplier<Workspace> find) {
        try {
            Workspace workspace = find.get();
            findings.add(Finding.ok("project", workspace.root().toString()));
            return Optional.of(workspace);
        } catch (Problem problem) {
            // Standing outside a repository says nothing against this machine.
            findings.add(
                    problem.kind() == Problem.Kind.USAGE
                            ? Finding.warning("project", problem.what() + " " + problem.why(), problem.next())
                            : fault("project", problem));
            return Optional.empty();
        }
    }

    private Finding sandbox(Path top, Path scratch) {
        var sandbox = new Sandbox(new Confines(top, top, List.of(), List.of(), List.of(), environment), scratch);
        return sandbox.available()
                ? Finding.ok("sandbox", sandbox.describe())
                : Finding.warning(
                        "sandbox",
                        sandbox.describe() + ". Agents will ask before most commands.",
                        switch (environment.os()) {
                            case WINDOWS -> "for a sandbox, run Atlas inside WSL 2";
                            case MAC -> "leave ATLAS_SANDBOX unset, and start Atlas outside any other sandbox";
                            case LINUX -> "install bubblewrap, allow it user namespaces, and leave ATLAS_SANDBOX unset";
                        });
    }

    private void servers(Path top) {
        try (var servers = new Servers(environment, top)) {
            for (String name : attempt("MCP", servers::names).orElse(List.of())) {
                attempt("MCP", () -> servers.examine(name)).ifPresent(tools -> findings.add(Finding.ok("MCP", tools)));
            }
        }
    }

    private Optional<Config> config(Workspace workspace) {
        Path file = workspace.configFile();
        Optional<Config> read = attempt("config", () -> Config.read(file));
        read.ifPresent(config -> {
            findings.add(Finding.ok("config", Files.exists(file) ? workspace.shown(file) : "none; the defaults hold"));
            findings.add(config.check()
                    .or(workspace::checkCommand)
                    .filter(command -> !command.isEmpty())
                    .map(command -> Finding.ok("check", command + " (not run)"))
                    .orElse(Finding.warning(
                            "check",
                            "There is no test command, so only the reviewer would judge a task.",
                            "add \"check: <command>\" to " + workspace.shown(file))));
        });
        return read;
    }

    private void agentFiles(Workspace workspace) {
        Stream.of(workspace.root(), workspace.top())
                .distinct()
                .forEach(project -> findings.addAll(Ignored.in(project, workspace::shown)));
    }

    private void keys(List<String> providers) {
        // With none, the finding about models lists every way to get one.
        if (!providers.isEmpty()) {
            findings.add(Finding.ok("keys", String.join(", ", providers) + "; set, but not tried"));
        }
    }

    private void models(Lineup lineup) {
        for (Agent agent : Agent.values()) {
            try {
                findings.add(Finding.ok(
                        agent.title(),
                        lineup.of(agent).stream().map(Model::name).collect(joining(", then "))));
            } catch (Problem problem) {
                // Agents lack a model for one and the same reason, which is worth one line.
                if (findings.stream().noneMatch(finding -> finding.subject().equals("models"))) {
                    findings.add(fault("models", problem));
                }
            }
        }
        lineup.notices().forEach(notice -> findings.add(Finding.ok("fallback", notice)));
    }

    private boolean passes(Finding finding) {
        findings.add(finding);
        return !finding.blocks();
    }

    private <T> Optional<T> attempt(String subject, Supplier<T> call) {
        try {
            return Optional.of(call.get());
        } catch (Problem problem) {
            findings.add(fault(subject, problem));
            return Optional.empty();
        }
    }

    private static Finding fault(String subject, Problem problem) {
        return Finding.fault(subject, problem.what() + " " + problem.why(), problem.next());
    }
}
