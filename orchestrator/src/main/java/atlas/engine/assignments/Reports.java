package atlas.engine.assignments;

import atlas.agents.loop.Ending;
import atlas.agents.loop.Finish;
import atlas.agents.loop.Report;
import atlas.platform.Json;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** What each kind of assignment hands to {@code finish}. */
final class Reports {
    static final String UNEXPLAINED = "Say in the summary what is wrong and what should be done.";

    private static final int HAND_BACKS = 3;
    private static final List<String> DONE = List.of("done");
    private static final List<String> ENDINGS = List.of("done", "needs_human", "blocked");
    private static final List<String> VERDICTS = List.of("APPROVED", "NEEDS_REVISION");

    private static final String QUESTIONS = "'questions':" + listOf("'ask':S,'options':L,'read':L,'holds':L");
    private static final String FINDINGS =
            "'findings':" + listOf("'place':S,'reason':S,'fix':S,'blocking':{'type':'boolean'}");

    private Reports() {}

    static Report name() {
        return report(DONE, "{'name':S,'size':S}", finish -> Optional.empty());
    }

    static Report routes(boolean grouped) {
        String groups = grouped ? "'groups':{'type':'array','items':N}," : "";
        String person = listOf("'task':{'type':'integer'},'do':S,'holds':N");
        return report(
                DONE, "{%s'gui':N,'failing_test':N,'person':%s}".formatted(groups, person), finish -> Optional.empty());
    }

    static Report research() {
        return report(DONE, "{}", finish -> Optional.empty());
    }

    static Report plan(Function<Finish, List<String>> faults) {
        return report(ENDINGS, "{" + QUESTIONS + "}", finish -> toPutRight(faults.apply(finish)));
    }

    static Report implementation(Asking asking) {
        return report(
                ENDINGS,
                "{'commit':S,'learned':S," + QUESTIONS + "}",
                finish -> finish.summary().isBlank()
                                && !finish.outcome().equals("done")
                                && asking.questions(finish).isEmpty()
                        ? Optional.of(UNEXPLAINED)
                        : toPutRight(asking.faults(finish)));
    }

    static Report review(Verdicts verdicts) {
        return report(VERDICTS, "{" + FINDINGS + "}", finish -> toPutRight(verdicts.faults(finish)));
    }

    static Report changeReview(Verdicts verdicts) {
        return report(
                VERDICTS,
                "{'tasks':L,%s,'evidence':%s}".formatted(FINDINGS, listOf("'scenario':S,'proof':S")),
                finish -> toPutRight(verdicts.faults(finish)));
    }

    static List<String> strings(JsonNode list) {
        return list.valueStream()
                .map(JsonNode::asText)
                .map(String::strip)
                .filter(text -> !text.isEmpty())
                .toList();
    }

    /** Whether an item of a list says something, but in none of the fields that are read. */
    static boolean misplaces(JsonNode list, String... fields) {
        return list.valueStream()
                .filter(item -> Stream.of(fields)
                        .allMatch(field -> item.path(field).asText("").isBlank()))
                .anyMatch(Reports::saysSomething);
    }

    /** Some models fill in every field, with nothing. */
    private static boolean saysSomething(JsonNode value) {
        return value.booleanValue()
                || (value.isTextual() && !value.asText().isBlank())
                || value.valueStream().anyMatch(Reports::saysSomething);
    }

    /** An optional argument; missing where the agent gave none, or gave up. */
    static JsonNode argument(Ending ending, String name) {
        return ending instanceof Ending.Finished finished
                ? finished.finish().arguments().path(name)
                : MissingNode.getInstance();
    }

    private static Optional<String> toPutRight(List<String> faults) {
        return faults.isEmpty()
                ? Optional.empty()
                : Optional.of("Put this right, then finish again:\n" + String.join("\n", faults));
    }

    private static String listOf(String fields) {
        return "{'type':'array','items':{'type':'object','properties':{%s}}}".formatted(fields);
    }

    /** In {@code arguments}, S stands for a string, L for a list of them, and N for a list of numbers. */
    private static Report report(List<String> outcomes, String arguments, Function<Finish, Optional<String>> check) {
        String schema = arguments
                .replace(":N", ":{'type':'array','items':{'type':'integer'}}")
                .replace(":L", ":{'type':'array','items':S}")
                .replace(":S", ":{'type':'string'}");
        return new Report(outcomes, (ObjectNode) Json.read(schema.replace('\'', '"')), check, HAND_BACKS);
    }
}
