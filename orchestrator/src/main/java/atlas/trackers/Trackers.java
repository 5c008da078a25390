package atlas.trackers;

import atlas.platform.Environment;
import atlas.platform.Once;
import atlas.platform.Problem;
import atlas.platform.Text;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The trackers that Atlas knows, and the tickets that a key or a URL names in them. */
public final class Trackers {
    private final List<Tracker> all;

    /** {@code remotes} are the hosted repositories that a bare {@code #123} could be in. */
    public Trackers(Environment environment, Supplier<List<Remote>> remotes, Consumer<String> notices) {
        var once = new Once<>(remotes);
        all = List.of(
                new Jira(environment, notices),
                new AzureBoards(environment, once, notices),
                new GitHubIssues(environment, once, notices));
    }

    /** Puts one comment on the ticket that a change came from, as {@link Item#comment} does. */
    public static void comment(
            Source ticket, String topic, String text, Environment environment, Consumer<String> notices) {
        new Trackers(environment, List::of, notices).item(ticket.url()).comment(topic, text);
    }

    /** Finds whatever looks like a key or a URL. Punctuation after a URL belongs to the sentence. */
    public Pattern mentions() {
        return Pattern.compile("(?<![\\w-])(?:https?://[!#-;=?-_a-~]{0,2000}[\\w/=]|(?:%s)(?![\\w-]))"
                .formatted(all.stream().map(Tracker::keys).collect(Collectors.joining("|"))));
    }

    /** It makes no request. */
    public Item item(String mention) {
        return all.stream()
                .flatMap(tracker -> tracker.item(mention).stream())
                .findFirst()
                .orElseThrow(() -> Problem.usage(
                        cannotRead(mention),
                        "It is no ticket of %s. A host of your own counts once %s names it."
                                .formatted(
                                        either(Tracker::name),
                                        either(tracker -> tracker.variables().get(0))),
                        "set that variable; or save the page's text to a file, then: atlas run <file>"));
    }

    /** Whether a key or a URL names one ticket, though its tracker may not be set up. */
    public boolean knows(String mention) {
        try {
            var unused = item(mention);
            return true;
        } catch (Problem unknown) {
            return false;
        }
    }

    /** The whole ticket, but for the contents of its attachments. */
    public Issue read(Item item) {
        try {
            return item.read();
        } catch (Problem problem) {
            String what = cannotRead(item.source().key());
            throw problem.kind() == Problem.Kind.USAGE
                    ? Problem.usage(what, problem.what() + " " + problem.why(), problem.next())
                    : Problem.failed(what, problem.why(), problem.next());
        }
    }

    /** Each tracker that is set up, in words. */
    public List<String> setUp() {
        return all.stream().map(Tracker::setUp).flatMap(Optional::stream).toList();
    }

    /** Every variable that a tracker reads. */
    public List<String> variables() {
        return all.stream().flatMap(tracker -> tracker.variables().stream()).toList();
    }

    private String either(Function<Tracker, String> word) {
        return all.stream().map(word).collect(Collectors.joining(", ")).replaceFirst(", (?=[^,]*$)", " or ");
    }

    static String cannotRead(String mention) {
        return "Atlas cannot read %s.".formatted(Text.line(mention, 200));
    }
}
