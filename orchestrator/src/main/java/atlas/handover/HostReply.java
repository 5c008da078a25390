package atlas.handover;

import atlas.agents.Agent;
import atlas.front.Failure;
import atlas.front.Front;
import atlas.front.Progress;
import atlas.front.Stop;
import atlas.platform.Json;
import atlas.platform.Problem;
import atlas.platform.Text;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A front that gathers all that one call brings into one JSON object. It never answers a stop. */
public final class HostReply implements Front {
    private final boolean terse;
    private final List<String> happened = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();
    private ObjectNode reply = Json.object();
    private @Nullable Stop stop;
    private String doing = "Working";

    /** A {@code terse} reply has references for briefs and diffs, which would fill the orchestrating agent's context. */
    public HostReply(boolean terse) {
        this.terse = terse;
    }

    @Override
    public synchronized void show(Progress progress) {
        if (progress instanceof Progress.Notice notice) {
            warnings.add(notice.text());
        } else if (progress instanceof Progress.TaskStarted task) {
            reply.put("task", "%d of %d: %s".formatted(task.number(), task.total(), task.title()));
        } else if (progress instanceof Progress.CheckStarted check) {
            doing = "Running " + check.command();
        } else if (progress instanceof Progress.CheckFinished check) {
            happened.add("Checks: " + Text.line(check.summary(), 200));
        } else if (progress instanceof Progress.Committed commit) {
            happened.add("Committed: " + commit.subject());
            reply.remove("task");
        } else if (progress instanceof Progress.Assigned assigned) {
            assign(assigned);
        } else if (progress instanceof Progress.Stopped stopped) {
            stopped(stopped);
        } else if (progress instanceof Progress.Finished finished) {
            reply = of("finished").put("message", inAHost(finished.message()));
        }
    }

    public synchronized void fail(Problem problem) {
        reply = Failure.of(problem).in(of("error"));
    }

    /** The stop that the call ended at. */
    public synchronized Optional<Stop> stop() {
        return Optional.ofNullable(stop)
                .filter(last -> reply.path("kind").asText().equals("stop"));
    }

    /** What Atlas is busy with, for a progress report. */
    public synchronized String doing() {
        return doing;
    }

    public synchronized ObjectNode json() {
        ObjectNode json = reply.deepCopy();
        if (!happened.isEmpty()) {
            happened.forEach(json.putArray("happened")::add);
        }
        if (!warnings.isEmpty()) {
            warnings.forEach(json.putArray("warnings")::add);
        }
        return json;
    }

    /** A stop in words, less its diff. */
    public static String text(Stop stop) {
        return stop.parts().stream()
                .map(part -> switch (part.form()) {
                    case TEXT -> (part.heading() + "\n" + part.text()).strip();
                    case WARNING -> "Warning: " + part.text();
                    case DIFF ->
                        part.text()
                                .lines()
                                .filter(line -> line.startsWith("diff --git "))
                                .map(line -> line.substring(line.lastIndexOf(" b/") + " b/".length()))
                                .collect(Collectors.joining(", ", "Changed: ", ""));
                })
                .collect(Collectors.joining("\n\n"));
    }

    private void assign(Progress.Assigned assigned) {
        reply = of("assignment")
                .put("id", assigned.id())
                .put("agent", assigned.agent().title())
                .put("work", assigned.work())
                .setAll(reply);
        if (!assigned.handedBack().isEmpty()) {
            reply.put("handedBack", assigned.handedBack());
        }
        // Triage is the orchestrating agent's own work, and a file would cost it a request.
        if (!terse || assigned.agent() == Agent.ATLAS) {
            reply.put("brief", assigned.brief());
        }
        if (!terse || assigned.agent() != Agent.ATLAS) {
            reply.put("briefFile", assigned.briefFile());
        }
        if (!terse) {
            reply.put("change", assigned.change()).put("role", assigned.role());
            reply.putObject("report")
                    .put("command", "atlas submit %s --json".formatted(assigned.id()))
                    .set("standardInput", assigned.report());
        }
    }

    private void stopped(Progress.Stopped stopped) {
        if (stopped.approved()) {
            stopped.stop().parts().stream()
                    .filter(part -> part.form() == Stop.Form.WARNING)
                    .map(Stop.Part::text)
                    .forEach(warnings::add);
            return;
        }
        stop = stopped.stop();
        reply = of("stop")
                .put("stop", stop.kind().name())
                .put("title", stop.title())
                .put("text", text(stop));
        if (!terse) {
            reply.put(
                    "diff",
                    stop.parts().stream()
                            .filter(part -> part.form() == Stop.Form.DIFF)
                            .map(Stop.Part::text)
                            .collect(Collectors.joining("\n")));
            reply.setAll(Json.MAPPER.<ObjectNode>valueToTree(stop).retain("questions", "findings", "steps"));
        }
        var answers = reply.putArray("forTheUser");
        stop.options().forEach(option -> answers.add(inAHost(option.command()) + ": " + option.meaning()));
    }

    /** In a host, starting and resuming are the next call; the usual commands would take the run away from it. */
    private static String inAHost(String text) {
        return text.replaceAll("atlas (resume|run)\\b", "atlas next");
    }

    private static ObjectNode of(String kind) {
        return Json.object().put("kind", kind);
    }
}
