package atlas.workflow;

import atlas.openspec.Task;
import atlas.openspec.TaskKey;
import atlas.project.NamedFiles;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Whether two tasks can be worked on at once. When in doubt, they cannot. */
final class Independence {
    /** What every later task may build on. */
    private static final Pattern GROUNDWORK = Pattern.compile(
            "(?i)(?:^|/)(?:package\\.json|pom\\.xml|[^/]+\\.(?:gradle(?:\\.kts)?|csproj|sql|proto|prisma|graphql|toml)"
                    + "|go\\.mod|requirements[^/]*\\.txt|setup\\.py|tsconfig[^/]*|CMakeLists\\.txt)$|(?:^|/)migrations/");

    private static final Pattern TEST_AFFIX = Pattern.compile("^test_|[_-]?(?:[Tt]ests?|[Ss]pec)$");
    private static final Pattern ARGUMENTS = Pattern.compile("(?<=\\w)\\([^()]*\\)");
    private static final Pattern QUOTED = Pattern.compile("`([^`]+)`");
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}_-]+");
    private static final Pattern NAME_IN_CODE = Pattern.compile(".*(?:\\p{Ll}\\p{Lu}|\\w_\\w).*");

    /** What a task's text says of it. {@code names} are those of its files and of the code that it quotes. */
    private record Footprint(List<String> files, Set<String> names, Set<String> words) {}

    private final Map<TaskKey, Integer> groups = new HashMap<>();
    private final Map<TaskKey, Footprint> footprints = new HashMap<>();

    /** {@code groups} are triage's: tasks in different ones do not need each other. */
    Independence(List<List<TaskKey>> groups) {
        for (int group = 0; group < groups.size(); group++) {
            for (TaskKey task : groups.get(group)) {
                // One that is in several needs them all, like one that is in none.
                this.groups.merge(task, group, (one, other) -> -1);
            }
        }
    }

    boolean holds(Task earlier, Task later) {
        Footprint first = footprint(earlier);
        Footprint second = footprint(later);
        if (first.files().stream().anyMatch(file -> second.files().stream().anyMatch(other -> same(file, other)))) {
            return false;
        }
        if (!groups.isEmpty()) {
            int one = groups.getOrDefault(earlier.key(), -1);
            int other = groups.getOrDefault(later.key(), -1);
            return one >= 0 && other >= 0 && one != other;
        }
        return !first.files().isEmpty()
                && first.files().stream().noneMatch(GROUNDWORK.asPredicate())
                && !second.files().stream().allMatch(NamedFiles::isAboutCode)
                && Collections.disjoint(first.names(), second.words())
                && Collections.disjoint(second.names(), first.words());
    }

    private Footprint footprint(Task task) {
        return footprints.computeIfAbsent(task.key(), key -> read(task.words() + "\n" + task.notes()));
    }

    private static Footprint read(String text) {
        List<String> files =
                NamedFiles.names(text).stream().filter(NamedFiles::isPath).toList();
        var names = new HashSet<String>();
        String rest = ARGUMENTS.matcher(text).replaceAll("");
        for (String file : files) {
            String stem = file.substring(file.lastIndexOf('/') + 1).replaceFirst("(?<=.)\\..*", "");
            names.add(plain(TEST_AFFIX.matcher(stem).replaceAll("")));
            rest = rest.replace(file, " ");
        }
        QUOTED.matcher(rest)
                .results()
                .flatMap(quoted -> words(quoted.group(1)))
                .forEach(word -> names.add(plain(word)));
        words(rest).filter(NAME_IN_CODE.asMatchPredicate()).forEach(word -> names.add(plain(word)));
        var words = new HashSet<>(names);
        words(rest).forEach(word -> words.add(plain(word)));
        return new Footprint(files, names, words);
    }

    private static Stream<String> words(String text) {
        return WORD.matcher(text).results().map(MatchResult::group);
    }

    /** The same for OrderLine, order_lines and order-line. */
    private static String plain(String word) {
        return word.toLowerCase(Locale.ROOT).replaceAll("[_-]|s$", "");
    }

    /** People shorten paths. */
    private static boolean same(String one, String other) {
        return ("/" + one).endsWith("/" + other) || ("/" + other).endsWith("/" + one);
    }
}
