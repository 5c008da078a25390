package atlas.githubactions;

import atlas.platform.Problem;
import atlas.platform.Text;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What an event asks of one job.
 *
 * @param key names the ticket in refs, concurrency groups and answers
 * @param ticket what {@code atlas run} is given; empty for an answer
 * @param place the number of the issue or pull request where it was asked, or 0
 */
record Errand(String key, String ticket, Optional<Instruction> answer, int place) {
    static final String KEY = "[a-z0-9][a-z0-9-]{0,99}";

    private static final int MOST_TICKETS = 50;
    private static final Pattern LISTED = Pattern.compile("(?:[\\w.-]+/[\\w.-]+|AB)#\\d{1,9}|[A-Za-z0-9][\\w-]*");

    /** Of an event's text only a comment's or the list's is read, never an issue's. */
    static List<Errand> in(String eventName, JsonNode event, String repository) {
        int place = event.at("/issue/number").asInt();
        return switch (eventName + " " + event.path("action").asText()) {
            case "issues labeled" -> List.of(issue(place, repository));
            case "issue_comment created" -> {
                Instruction answer = Instruction.in(event.at("/comment/body").asText());
                yield List.of(new Errand(answer.key(), "", Optional.of(answer), place));
            }
            case "workflow_dispatch " -> listed(event.at("/inputs/tickets").asText(), repository);
            default ->
                throw Problem.usage(
                        "Atlas does not start on this event.",
                        "It takes a labelled issue, a new comment and a run by hand, and this is %s."
                                .formatted(eventName),
                        "take the event out of the workflow's `on`");
        };
    }

    /** The issue of this repository that the ticket is. */
    Optional<Integer> issue() {
        return Optional.of(key)
                .filter(name -> name.matches("issue-\\d{1,9}"))
                .map(name -> Integer.parseInt(name.substring("issue-".length())));
    }

    private static Errand issue(int number, String repository) {
        return new Errand("issue-" + number, repository + "#" + number, Optional.empty(), number);
    }

    private static List<Errand> listed(String list, String repository) {
        List<String> words = Stream.of(list.split("[\\s,]+", -1))
                .filter(word -> !word.isEmpty())
                .toList();
        if (words.isEmpty() || words.size() > MOST_TICKETS) {
            throw Problem.usage(
                    "The list has %s.".formatted(Text.count(words.size(), "ticket")),
                    "One run takes 1 to %d.".formatted(MOST_TICKETS),
                    "run the workflow again, with a list such as: 12 AILAB-1373");
        }
        return words.stream()
                .map(word -> listedOne(word, repository))
                .distinct()
                .toList();
    }

    private static Errand listedOne(String word, String repository) {
        Matcher own = Pattern.compile("(?i)(?:(?:%s)?#)?(\\d{1,9})".formatted(Pattern.quote(repository)))
                .matcher(word);
        if (own.matches()) {
            return issue(Integer.parseInt(own.group(1)), repository);
        }
        String key = word.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", "-");
        if (!LISTED.matcher(word).matches() || !key.matches(KEY)) {
            throw Problem.usage(
                    "\"%s\" is not a ticket.".formatted(Text.line(word, 100)),
                    "The list takes issue numbers, tracker keys and names of changes.",
                    "run the workflow again, with a list such as: 12 AILAB-1373");
        }
        return new Errand(key, word, Optional.empty(), 0);
    }
}
