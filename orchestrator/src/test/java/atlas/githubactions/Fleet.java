package atlas.githubactions;

import static org.assertj.core.api.Assertions.assertThat;

import atlas.platform.Disk;
import atlas.platform.Environment;
import atlas.platform.Json;
import atlas.platform.Program;
import atlas.platform.Text;
import atlas.setup.Newcomer;
import atlas.testing.Hub;
import atlas.testing.OwnJvm;
import atlas.testing.Project;
import atlas.testing.Result;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.yaml.snakeyaml.Yaml;

/**
 * Stands in for GitHub's runners: each job gets a new folder and home, and runs the {@code run} steps of the workflow on
 * the default branch as they are written. A checkout of the project is a clone; one of Atlas is the code under test.
 */
final class Fleet {
    private static final Pattern EXPRESSION = Pattern.compile("\\$\\{\\{ (.+?) }}");

    /** What the workflow's expressions see. */
    final Map<String, String> context = new HashMap<>(Map.of(
            "vars.ATLAS_REPOSITORY", "acme/atlas",
            "vars.ATLAS_REF", "main",
            "secrets.ATLAS_STATE_KEY", "dummy-state-key-of-the-tests-0123456789",
            "secrets.ANTHROPIC_API_KEY", Project.KEY,
            "github.token", Hub.TOKEN));

    /** What the machines have set, beyond GitHub's own variables. */
    final Map<String, String> machine = new HashMap<>();

    /** For the work step to be killed, or to have the job's secrets in /proc. The test's JVM is several times quicker. */
    boolean worksInOwnProcess;

    private final Project project;
    private final Hub hub;
    private int runs;
    private volatile Path pidFile;

    Fleet(Project project, Hub hub) {
        this.project = project;
        this.hub = hub;
    }

    Result labels(String sender, int issue) {
        return run("issues", event(sender, "labeled", issue));
    }

    Result comments(String sender, int place, String text) {
        ObjectNode event = event(sender, "created", place);
        event.putObject("comment").put("body", text);
        return run("issue_comment", event);
    }

    Result lists(String sender, String tickets) {
        ObjectNode event = Json.object();
        event.putObject("sender").put("login", sender);
        event.putObject("inputs").put("tickets", tickets);
        return run("workflow_dispatch", event);
    }

    /** As GitHub ends a step that has run out of time. */
    void killStep() {
        ProcessHandle.of(Long.parseLong(Text.read(pidFile).strip())).ifPresent(ProcessHandle::destroyForcibly);
    }

    private static ObjectNode event(String sender, String action, int number) {
        ObjectNode event = Json.object().put("action", action);
        event.putObject("sender").put("login", sender);
        event.putObject("issue").put("number", number);
        return event;
    }

    private Result run(String name, JsonNode event) {
        runs++;
        Map<Object, Object> workflow = new Yaml().load(hub.git("shop", "show", "main:.github/workflows/atlas.yml"));
        JsonNode jobs = Json.MAPPER.valueToTree(workflow.get("jobs"));
        Path output = scratch("admit").resolve("output");
        Result result = job(jobs.path("admit"), scratch("admit"), name, event);
        if (result.code() == 0) {
            for (JsonNode ticket : Json.read(Text.read(output).substring("tickets=".length()))) {
                context.put("matrix.ticket", ticket.asText());
                Result work = job(jobs.path("work"), scratch(ticket.asText()), name, event);
                result = new Result(Math.max(result.code(), work.code()), result.output() + work.output());
            }
        }
        return result;
    }

    private Result job(JsonNode job, Path scratch, String name, JsonNode event) {
        Path folder = Disk.io(() -> Files.createDirectories(scratch.resolve("work")));
        Disk.write(scratch.resolve("event.json"), Json.write(event));
        // No test may change the machine that it runs on.
        script(scratch.resolve("bin/sudo"), "exit 1");
        Environment runner = project.environment()
                .withoutKeys()
                .with(
                        "PATH",
                        scratch.resolve("bin")
                                + File.pathSeparator
                                + project.environment().get("PATH").orElseThrow())
                .with(
                        "HOME",
                        Disk.io(() -> Files.createDirectories(scratch.resolve("home")))
                                .toString())
                .with("LC_ALL", "C.UTF-8")
                .with("GITHUB_SERVER_URL", hub.url())
                .with("GITHUB_REPOSITORY", "acme/shop")
                .with("GITHUB_REPOSITORY_ID", "1")
                .with("GITHUB_RUN_ID", String.valueOf(runs))
                .with("GITHUB_EVENT_NAME", name)
                .with("GITHUB_EVENT_PATH", scratch.resolve("event.json").toString())
                .with("GITHUB_OUTPUT", scratch.resolve("output").toString());
        pidFile = scratch.resolve("pid");
        var log = new StringBuilder();
        int code = 0;
        for (JsonNode step : job.path("steps")) {
            if (code != 0 && !step.path("if").asText().equals("always()")) {
                continue;
            }
            if (step.has("uses")) {
                checkOut(step, folder);
                continue;
            }
            var variables = new HashMap<>(runner.variables());
            variables.putAll(machine);
            step.path("env")
                    .properties()
                    .forEach(each -> variables.put(
                            each.getKey(), evaluate(each.getValue().asText())));
            Result result = step(step.path("run").asText(), folder, new Environment(variables));
            log.append(result.output());
            code = Math.max(code, result.code());
        }
        return new Result(code, log.toString());
    }

    private Result step(String run, Path folder, Environment environment) {
        // That only has the launcher build Atlas.
        if (run.equals("atlas/atlas --version")) {
            return new Result(0, "");
        }
        if (run.matches("(exec )?atlas/atlas .*") && !(worksInOwnProcess && run.contains(" actions work "))) {
            String[] arguments = Stream.of(
                            run.replaceFirst(".*atlas/atlas ", "").split(" ", -1))
                    .map(word -> environment.get(word.replaceAll("[\"$]", "")).orElse(word))
                    .toArray(String[]::new);
            return new Newcomer(folder, environment).atlas(arguments);
        }
        Program.Exit exit = new Program(
                        List.of("bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", run), folder, environment)
                .granting(environment.variables().keySet())
                .merged(1 << 20)
                .run();
        return new Result(exit.code(), exit.out());
    }

    private void checkOut(JsonNode step, Path folder) {
        assertThat(step.path("uses").asText()).startsWith("actions/checkout@");
        assertThat(step.at("/with/persist-credentials").asBoolean(true)).isFalse();
        Path into = folder.resolve(step.at("/with/path").asText());
        if (step.path("with").has("repository")) {
            script(
                    into.resolve("atlas"),
                    OwnJvm.ATLAS.stream()
                            .map(Text::quoted)
                            .collect(Collectors.joining(" ", "echo $$ > ../pid; exec ", " \"$@\"")));
        } else {
            hub.cloneOf("shop", into);
        }
    }

    private String evaluate(String value) {
        return EXPRESSION
                .matcher(value)
                .replaceAll(found ->
                        Matcher.quoteReplacement(Stream.of(found.group(1).split(" \\|\\| ", -1))
                                .filter(context::containsKey)
                                .map(context::get)
                                .findFirst()
                                .orElse("")));
    }

    private Path scratch(String job) {
        return project.path("../runner-%d-%s".formatted(runs, job)).normalize();
    }

    private static void script(Path file, String command) {
        Disk.write(file, "#!/bin/sh\n" + command + "\n");
        assertThat(file.toFile().setExecutable(true)).isTrue();
    }
}
