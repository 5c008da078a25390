package atlas.testing;

import atlas.agents.Agent;
import atlas.agents.testing.Call;
import atlas.agents.testing.Reply;
import atlas.agents.testing.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * The model's side. Unless told otherwise, Prometheus plans one task, an implementer writes each file that
 * its task names in backticks, and Cerberus approves.
 */
public final class Script {
    private static final Pattern QUOTED = Pattern.compile("`([^`]+)`");

    private final Map<Agent, Queue<Function<Request, Reply>>> queued = new ConcurrentHashMap<>();
    private final Map<Agent, Function<Request, Reply>> standing = new ConcurrentHashMap<>();
    private final List<Request> requests = new CopyOnWriteArrayList<>();

    /** The agent's next reply, once. */
    public Script next(Agent agent, Function<Request, Reply> reply) {
        queued.computeIfAbsent(agent, key -> new ConcurrentLinkedQueue<>()).add(reply);
        return this;
    }

    public Script next(Agent agent, Call... calls) {
        return next(agent, request -> Reply.calls(calls));
    }

    public Script always(Agent agent, Function<Request, Reply> reply) {
        standing.put(agent, reply);
        return this;
    }

    /** Who was asked, in order. */
    public List<Agent> asked() {
        return requests.stream().map(Script::agentOf).toList();
    }

    public List<Request> requestsOf(Agent agent) {
        return requests.stream().filter(request -> agentOf(request) == agent).toList();
    }

    public Request last(Agent agent) {
        List<Request> all = requestsOf(agent);
        return all.get(all.size() - 1);
    }

    public static Call write(String path, String content) {
        return Call.of("write", "path", path, "content", content);
    }

    public static Call edit(String path, String old, String replacement) {
        return Call.of("edit", "path", path, "old", old, "new", replacement);
    }

    public static Call run(String command) {
        return Call.of("run", "command", command);
    }

    public static Call done() {
        return Call.finish("done", "It is done.");
    }

    public static Call rejects(String findings) {
        return Call.finish("NEEDS_REVISION", findings);
    }

    /** A question with the options Formal and Casual. */
    public static Call asks(String question, String read, String... holds) {
        var asked = Map.of(
                "ask",
                question,
                "options",
                List.of("Formal: Good day, Ms Doe", "Casual: Hi, Jo"),
                "read",
                List.of(read),
                "holds",
                List.of(holds));
        return Call.of(
                "finish", Map.of("outcome", "needs_human", "summary", "Half is done.", "questions", List.of(asked)));
    }

    public static Call finds(String verdict, String place, String reason) {
        var finding = Map.of("place", place, "reason", reason, "fix", "Put it right.");
        return Call.of("finish", Map.of("outcome", verdict, "summary", "I read it.", "findings", List.of(finding)));
    }

    /** The text of the brief's task; empty for other briefs. */
    public static String taskOf(Request request) {
        return request.text()
                .lines()
                .filter(line -> line.startsWith("Task: "))
                .map(line -> line.substring(6))
                .findFirst()
                .orElse("");
    }

    public static Reply usual(Request request) {
        return switch (agentOf(request)) {
            case ATLAS ->
                Reply.calls(Call.of("finish", "outcome", "done", "summary", "Sorted.", "name", Project.CHANGE));
            case PROMETHEUS ->
                Reply.calls(
                        write(Project.PLAN + "/proposal.md", Project.PROPOSAL),
                        write(Project.PLAN + "/specs/greeting/spec.md", Project.SPEC),
                        write(Project.TASKS, Project.taskFile("1.1 Greet in `src/greet.txt`")),
                        done());
            case SISYPHUS, VITRUVIUS -> {
                var calls = new ArrayList<Call>();
                QUOTED.matcher(taskOf(request)).results().forEach(file -> calls.add(write(file.group(1), "hello\n")));
                calls.add(done());
                yield Reply.calls(calls.toArray(Call[]::new));
            }
            case CERBERUS -> Reply.calls(Call.finish("APPROVED", "It does what was asked."));
            case HERMES, ORACLE -> Reply.calls(done());
        };
    }

    Reply reply(Request request) {
        requests.add(request);
        Agent agent = agentOf(request);
        Function<Request, Reply> next =
                queued.getOrDefault(agent, new ConcurrentLinkedQueue<>()).poll();
        return (next != null ? next : standing.getOrDefault(agent, Script::usual)).apply(request);
    }

    private static Agent agentOf(Request request) {
        return Agent.named(request.model()).orElseThrow();
    }
}
