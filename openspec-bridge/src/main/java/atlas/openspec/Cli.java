package atlas.openspec;

import atlas.platform.Environment;
import atlas.platform.Json;
import atlas.platform.Once;
import atlas.platform.Problem;
import atlas.platform.Program;
import atlas.platform.Text;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Runs the OpenSpec program, which is found or installed on the first call. */
final class Cli {
    private static final Duration DEADLINE = Duration.ofMinutes(2);
    private static final Pattern COLOUR = Pattern.compile("\\e\\[[0-9;]*m");

    private final Environment environment;
    private final Once<Installation> installation;

    /** What one call gave back. */
    record Reply(String command, Program.Exit exit) {
        /** Its result, or its refusal in {@code status}; empty where it printed no JSON. */
        JsonNode json() {
            try {
                return Json.MAPPER.readTree(exit.out());
            } catch (JsonProcessingException e) {
                return Json.object();
            }
        }

        /** The result of a call that has to succeed. */
        JsonNode result() {
            JsonNode json = json();
            if (!exit.ok() || json.isEmpty()) {
                throw failure();
            }
            return json;
        }

        Problem failure() {
            // Its script ends with 127 when there is no node to run it.
            return Problem.failed(
                    "OpenSpec failed.",
                    reason(),
                    exit.code() == 127 ? "install Node 20.19 or later, then: atlas doctor" : command);
        }

        String reason() {
            if (exit.timedOut()) {
                return "It gave no answer in " + DEADLINE.toMinutes() + " minutes.";
            }
            JsonNode status = json().path("status").path(0);
            return status.has("message")
                    ? (status.path("message").asText() + " "
                                    + status.path("fix").asText())
                            .strip()
                    : Text.line(plain(exit.err() + " " + exit.out()) + " (exit code " + exit.code() + ")", 600);
        }

        /** Faults in the config are reported only here, with exit code 0. */
        List<String> warnings() {
            return plain(exit.err())
                    .lines()
                    .map(String::strip)
                    .filter(line -> !line.isEmpty())
                    .toList();
        }

        /** From output that is meant for people, the rest of each line that starts this way. */
        List<String> lines(String start) {
            return exit.out()
                    .lines()
                    .map(String::strip)
                    .filter(line -> line.startsWith(start))
                    .map(line -> line.substring(start.length()).strip())
                    .toList();
        }

        private static String plain(String output) {
            return COLOUR.matcher(output).replaceAll("");
        }
    }

    Cli(Path workspace, Environment environment, Consumer<String> notices) {
        // The repository supplies neither OpenSpec nor the node and npm that run it.
        this.environment = environment
                .without("FORCE_COLOR"::equals)
                .distrusting(workspace)
                .withTrustedPath()
                // From 22.1, Node keeps compiled code there. Agents cannot write to that folder.
                .with(
                        "NODE_COMPILE_CACHE",
                        environment.cacheFolder().resolve("node").toString())
                .with("NO_COLOR", "1")
                .with("DO_NOT_TRACK", "1")
                .with("OPENSPEC_TELEMETRY", "0")
                .with("OPENSPEC_NO_UPDATE_CHECK", "1");
        this.installation = new Once<>(() -> Installation.choose(this.environment, notices));
    }

    Installation installation() {
        return installation.get();
    }

    Reply run(Path folder, String... arguments) {
        List<String> command = Stream.concat(Stream.of(installation().program().toString()), Stream.of(arguments))
                .toList();
        return new Reply(
                "openspec " + String.join(" ", arguments).replace(" --json", ""),
                new Program(command, folder, environment).deadline(DEADLINE).run());
    }

    static List<String> strings(JsonNode array) {
        return array.valueStream().map(JsonNode::asText).toList();
    }

    static List<Path> paths(JsonNode array) {
        return strings(array).stream().map(Path::of).toList();
    }
}
