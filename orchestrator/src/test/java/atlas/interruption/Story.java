package atlas.interruption;

import static atlas.agents.Agent.*;
import static atlas.testing.Project.*;
import static atlas.testing.Script.*;

import atlas.agents.Agent;
import atlas.agents.testing.Call;
import atlas.agents.testing.Reply;
import atlas.agents.testing.Request;
import atlas.platform.Disk;
import atlas.platform.Text;
import atlas.testing.Project;
import atlas.testing.Script;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The run that gets interrupted. Its edit and its command leave a mark each time, so that doing one twice shows. */
final class Story {
    static final String TICKET = "Greet each visitor by name";
    static final List<String> USERS_FILES = List.of("staged.txt", "unstaged.txt", "untracked.txt");

    private Story() {}

    /** A repository in which the user has staged, unstaged and untracked work. */
    static Project busy(Project project) {
        project.write("staged.txt", "one\n")
                .write("unstaged.txt", "one\n")
                .write("src/greet.txt", "hello\n")
                .started();
        return withUsersWork(project);
    }

    static Project withUsersWork(Project project) {
        project.write("staged.txt", "one\nstaged\n").git("add", "staged.txt");
        return project.write("staged.txt", "one\nstaged\nand more\n")
                .write("unstaged.txt", "one\nunstaged\n")
                .write("untracked.txt", "mine\n");
    }

    /** Planning with a delegation, a task with an edit, a command and a rejected round, a second task, the archive. */
    static void whole(Project project) {
        busy(project)
                .model
                .always(PROMETHEUS, Story::plan)
                .always(SISYPHUS, request -> implement(project, request))
                .always(CERBERUS, Story::review);
    }

    /** The same, with tasks that triage finds independent. */
    static void inJobs(Project project) {
        whole(project);
        var sorted = Map.of(
                "outcome",
                "done",
                "summary",
                "Sorted.",
                "name",
                Project.CHANGE,
                "groups",
                List.of(List.of(1), List.of(2)));
        project.model.always(Agent.ATLAS, request -> Reply.calls(Call.of("finish", sorted)));
    }

    /** Jobs land in the order in which they finish. */
    static String outcomeInAnyOrder(Project project) {
        List<String> commits = Stream.of(project.git("log", "--format=%x00%B", "--patch", "-U0", "--no-renames")
                        .split("\0", -1))
                .map(String::strip)
                .sorted()
                .toList();
        return outcome(project, String.join("\n", commits));
    }

    static long replies(Project project) {
        return Disk.filesUnder(project.path(".atlas/runs")).stream()
                .filter(file -> file.getParent().endsWith("transcripts"))
                .flatMap(transcript -> Text.read(transcript).lines())
                .filter(line -> line.startsWith("{\"type\":\"reply\""))
                .count();
    }

    /** The command line, with each agent on the model by which the script knows it. */
    static List<String> run(String... arguments) {
        return Stream.of(
                        Stream.of("run"),
                        Stream.of(arguments),
                        Stream.of(Agent.values()).map(agent -> "--model=%s=anthropic/%1$s".formatted(agent.id())))
                .flatMap(words -> words)
                .toList();
    }

    /** The commits with their messages and contents, the index, the files, and any litter. Dates are left out. */
    static String outcome(Project project) {
        return outcome(project, project.git("log", "--format=%B", "--patch", "--no-renames"));
    }

    private static String outcome(Project project, String commits) {
        return String.join(
                        "\n--\n",
                        commits,
                        project.git("branch", "--format=%(HEAD)%(refname:short) %(subject)"),
                        project.git("diff", "--cached"),
                        project.git("diff"),
                        project.status(),
                        project.read("untracked.txt"),
                        Disk.filesUnder(project.path(PLAN)).stream()
                                .map(Text::read)
                                .collect(Collectors.joining()),
                        Disk.filesUnder(project.path(".git")).stream()
                                .filter(file -> file.toString().endsWith(".lock"))
                                .toList()
                                .toString())
                .replaceAll("\\d{4}-\\d\\d-\\d\\d|(?m)^index .*", "");
    }

    static List<Path> journals(Project project) {
        return Disk.list(project.path(".atlas/runs")).stream()
                .map(run -> run.resolve("journal.jsonl"))
                .filter(journal -> journal.toFile().exists())
                .toList();
    }

    static List<Request> requests(Project project) {
        return Stream.of(Agent.values())
                .flatMap(agent -> project.model.requestsOf(agent).stream())
                .toList();
    }

    private static Reply plan(Request request) {
        return request.step() == 0
                ? Reply.calls(Call.of("delegate", "agent", "hermes", "question", "Where is the greeting?"))
                : Reply.calls(
                        write(PLAN + "/proposal.md", PROPOSAL),
                        write(PLAN + "/specs/greeting/spec.md", SPEC),
                        write(TASKS, taskFile("1.1 Add the name in `src/greet.txt`", "1.2 Wave in `src/wave.txt`")),
                        done());
    }

    private static Reply implement(Project project, Request request) {
        if (!taskOf(request).contains("1.1")) {
            return usual(request);
        }
        if (request.text().contains("Say please")) {
            return Reply.calls(edit("src/greet.txt", "name\n", "name\nplease\n"), done());
        }
        if (request.step() == 0) {
            return Reply.calls(
                    edit("src/greet.txt", "hello\n", "hello\nname\n"),
                    Script.run("sleep 0.1; echo made >> src/made.txt; sleep 0.1"));
        }
        List<String> made = Stream.of(
                        project.path("src"), project.environment().cacheFolder().resolve("worktrees"))
                .flatMap(folder -> Disk.filesUnder(folder).stream())
                .filter(file -> file.endsWith("made.txt"))
                .map(Text::read)
                .toList();
        String result = request.results().get(1);
        if (!result.startsWith("Interrupted") && !result.contains("error")) {
            return Reply.calls(done());
        }
        // On a full disk the command makes the file, and cannot fill it.
        Call redo = write("src/made.txt", "made\n");
        return made.contains("")
                ? Reply.calls(Call.of("read", "path", "src/made.txt"), redo, done())
                : made.isEmpty() ? Reply.calls(redo, done()) : Reply.calls(done());
    }

    private static Reply review(Request request) {
        return taskOf(request).contains("1.1") && !request.text().contains("+please")
                ? Reply.calls(rejects("Say please."))
                : usual(request);
    }
}
