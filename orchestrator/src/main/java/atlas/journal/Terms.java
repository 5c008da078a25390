package atlas.journal;

import atlas.git.Position;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What the plan stop shows and approval freezes, so that no later edit to the repository changes it.
 *
 * @param check the root's whole suite, or empty
 * @param quickCheck what runs for each task instead, or empty
 * @param suites those of the repositories inside
 * @param vendors the providers that code may go to
 * @param prompts names the contents of the agent files that override Atlas's own
 * @param start where the work on the change began
 */
public record Terms(
        String check,
        String quickCheck,
        List<Suite> suites,
        List<String> vendors,
        String prompts,
        boolean stopsAtCommits,
        boolean stopsAtArchive,
        Position start) {
    /**
     * A repository's own checks.
     *
     * @param planned whether the plan leads there; if not, they run only once the work has
     */
    public record Suite(String repository, String check, String quickCheck, boolean planned) {}

    public Terms {
        suites = Objects.requireNonNullElse(suites, List.of());
    }

    /** The whole suites, or else what runs for a task. The root's comes last, as it may test them together. */
    public List<Check> checks(boolean whole, Predicate<Suite> wanted) {
        return Stream.concat(suites.stream().filter(wanted), Stream.of(new Suite("", check, quickCheck, true)))
                .map(suite -> new Check(
                        suite.repository(), whole || suite.quickCheck().isEmpty() ? suite.check() : suite.quickCheck()))
                .filter(each -> !each.command().isEmpty())
                .toList();
    }

    /** Every check, as an agent would run it from the root. */
    public List<String> commands() {
        return Stream.of(true, false)
                .flatMap(whole -> checks(whole, suite -> true).stream())
                .map(Check::fromTheTop)
                .distinct()
                .toList();
    }

    Terms within(Position now) {
        List<Suite> left = suites.stream()
                .filter(suite -> now.heads().containsKey(suite.repository()))
                .toList();
        return new Terms(check, quickCheck, left, vendors, prompts, stopsAtCommits, stopsAtArchive, start);
    }

    /** The user's own word on the command line needs no approval, and stands for every other check. */
    public Terms with(Settings settings) {
        return new Terms(
                settings.check() == null ? check : settings.check(),
                settings.quickCheck() != null ? settings.quickCheck() : settings.check() == null ? quickCheck : "",
                settings.check() == null ? suites : List.of(),
                vendors,
                prompts,
                stopsAtCommits,
                stopsAtArchive,
                start);
    }
}
