package atlas.engine.assignments;

import atlas.agents.Agent;
import atlas.agents.loop.Ending;
import atlas.agents.loop.Finish;
import atlas.decisions.Question;
import atlas.engine.pending.CitedLines;
import atlas.engine.site.Site;
import atlas.openspec.Task;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads the questions that an agent ends with.
 *
 * @param own the implementer's task; empty for Prometheus
 */
public record Asking(Site site, Agent agent, Optional<Task> own) {
    private static final int MOST = 10;
    private static final Pattern QUESTION_MARK = Pattern.compile("\\?[*_]*(?:\\s|$)|[？؟]");
    /** Steps for a person quote prompts and commands, whose question marks are not the agent's. */
    private static final Pattern QUOTED = Pattern.compile("(?s)```.*?```|`[^`\\n]*`|\"[^\"\\n]*\"|“[^“”\\n]*”");

    List<Question> questions(Ending ending) {
        return ending instanceof Ending.Finished finished ? questions(finished.finish()) : List.of();
    }

    List<Question> questions(Finish finish) {
        List<Question> listed = finish.arguments()
                .path("questions")
                .valueStream()
                .filter(asked -> !asked.path("ask").asText("").isBlank())
                .map(asked -> question(asked.path("ask").asText(), asked))
                .toList();
        // Any other summary of an implementer's says what a person must do.
        boolean summaryAsks = finish.outcome().equals("needs_human")
                && !finish.summary().isBlank()
                && (own.isEmpty() || asksSomething(finish.summary()));
        return listed.isEmpty() && summaryAsks ? List.of(question(finish.summary(), finish.arguments())) : listed;
    }

    /** To ask what has been answered would set the task aside and take it up again without end. */
    List<String> faults(Finish finish) {
        List<Question> questions = questions(finish);
        var faults = new ArrayList<String>();
        if (Reports.misplaces(finish.arguments().path("questions"), "ask")) {
            faults.add("Give each question in `ask`.");
        }
        if (questions.size() > MOST) {
            faults.add("Ask at most %d questions.".formatted(MOST));
        }
        if (!questions.isEmpty() && own.isPresent() && finish.outcome().equals("done")) {
            faults.add("A task with an open question is not done. Finish with needs_human, or ask nothing.");
        }
        var citations = new CitedLines(site.workspace, site.plan.folder());
        for (Question question : questions) {
            faults.addAll(citations.faults(String.join("\n", question.read()), List.of()));
            site.plan.decisions().questions().stream()
                    .filter(earlier -> earlier.asks(question.text()) && !earlier.open())
                    .forEach(earlier ->
                            faults.add("The user has answered \"%s\": %s".formatted(earlier.text(), earlier.answer())));
        }
        return faults;
    }

    /** In doubt it does: a step can be answered in words, but a question taken for a step invites a false tick. */
    private static boolean asksSomething(String summary) {
        return QUESTION_MARK.matcher(QUOTED.matcher(summary).replaceAll("")).find();
    }

    private Question question(String text, JsonNode details) {
        return Question.asked(
                text,
                agent.title(),
                Reports.strings(details.path("options")).stream()
                        .map(Question.Option::of)
                        .toList(),
                Reports.strings(details.path("read")),
                Stream.concat(own.stream(), held(details.path("holds")))
                        .map(Task::words)
                        .distinct()
                        .toList());
    }

    /** Where an implementer does not say what depends on its task, the rest of its section does. */
    private Stream<Task> held(JsonNode holds) {
        if (holds.isEmpty() && own.isEmpty()) {
            return Stream.empty();
        }
        Stream<Task> open = site.plan.tasks().all().stream().filter(task -> !task.done());
        if (holds.isArray()) {
            List<String> names = Reports.strings(holds);
            return open.filter(task -> names.stream()
                    .anyMatch(name -> name.split(" ", 2)[0].equals(task.number())
                            || (task.number().isEmpty() && task.words().startsWith(name))));
        }
        Task asker = own.orElseThrow();
        return open.filter(task -> task.file().equals(asker.file())
                && task.heading().equals(asker.heading())
                && task.line() > asker.line());
    }
}
