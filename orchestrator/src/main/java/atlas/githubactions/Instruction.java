package atlas.githubactions;

import atlas.platform.Problem;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A comment that answers a stop, such as {@code /atlas revise issue-12@3f2a9c1d7e02 Reject an empty name}.
 *
 * @param seen the start of the waiting commit's id; empty where the comment names none
 * @param arguments for Atlas's command line. Only the options listed here are options; all else is text.
 * @param yes whether the routine stops after this one are approved too
 */
record Instruction(String verb, String key, String seen, List<String> arguments, boolean yes) {
    static final int ID_LENGTH = 12;

    private static final Set<String> WITH_TEXT = Set.of("revise", "answer", "waive", "done");
    private static final Set<String> WITHOUT_TEXT =
            Set.of("approve", "decline", "skip", "undo", "repair", "resume", "fix", "fixed");
    private static final Set<String> FLAGS = Set.of("--plan", "--all");
    private static final Set<String> VALUED = Set.of("--message", "--check", "--quick-check", "--budget");

    private static final Pattern FORM = Pattern.compile(
            "(?s)/atlas +([a-z]+) +(%s)(?:@([0-9a-f]{%d,64}))?(?=\\s|$)([^\\n]*)(.*)".formatted(Errand.KEY, ID_LENGTH));
    private static final Pattern WORD = Pattern.compile("[\"“]([^\"”]*)[\"”]|\\S+");

    /** Of a question, an option, a finding or a task. */
    private static final Pattern ID = Pattern.compile("(?i)[QFT]?\\d[\\w.]*");

    static Instruction in(String comment) {
        Matcher form = FORM.matcher(comment.replace("\r\n", "\n"));
        if (!form.matches() || !takes(form.group(1))) {
            throw Problem.usage(
                    "The comment is no answer.",
                    "An answer is /atlas, a command, and the ticket and commit that it is for.",
                    "copy a line from Atlas's latest comment, such as: /atlas approve issue-12@3f2a9c1d7e02");
        }
        String verb = form.group(1);
        var arguments = new ArrayList<>(List.of(verb));
        var text = new ArrayList<String>();
        boolean yes = false;
        for (Iterator<MatchResult> words = WORD.matcher(form.group(4)).results().iterator(); words.hasNext(); ) {
            MatchResult word = words.next();
            if (word.group().equals("--yes")) {
                yes = true;
            } else if (FLAGS.contains(word.group())) {
                arguments.add(word.group());
            } else if (VALUED.contains(word.group()) && words.hasNext()) {
                arguments.add(word.group() + "=" + unquoted(words.next()));
            } else if (ID.matcher(word.group()).matches()) {
                text.add(word.group());
            } else {
                // A sentence stands as it was typed, with any options and quotation marks inside it.
                text.add(words.hasNext() ? form.group(4).substring(word.start()).strip() : unquoted(word));
                break;
            }
        }
        if (WITH_TEXT.contains(verb) && !form.group(5).isBlank()) {
            text.add(form.group(5).stripTrailing());
        }
        arguments.add("--");
        arguments.addAll(text);
        return new Instruction(verb, form.group(2), form.group(3) == null ? "" : form.group(3), arguments, yes);
    }

    static boolean takes(String verb) {
        return WITH_TEXT.contains(verb) || WITHOUT_TEXT.contains(verb);
    }

    boolean decidesNothing() {
        return arguments.equals(List.of("resume", "--")) && !yes;
    }

    boolean holdsFor(String waiting) {
        return decidesNothing() || (!seen.isEmpty() && waiting.startsWith(seen));
    }

    private static String unquoted(MatchResult word) {
        return word.group(1) == null ? word.group() : word.group(1);
    }
}
