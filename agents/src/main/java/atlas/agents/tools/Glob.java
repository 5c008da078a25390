package atlas.agents.tools;

import atlas.agents.tools.Tool.Refusal;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/**
 * A glob as git reads it, which can be followed down into a repository that lies deeper.
 *
 * @param rests what may be left to match, each as the names between its slashes
 */
record Glob(List<List<String>> rests) {
    private static final String ANY = "**";

    /** As in a .gitignore, a glob with no slash matches at any depth. */
    static Glob of(String glob) {
        if (glob.contains("..") || glob.startsWith("/") || glob.contains("{") || glob.contains("\0")) {
            throw new Refusal("glob is relative to path, and takes only *, **, ? and [].");
        }
        Stream<String> names = Stream.of((glob.contains("/") ? glob : ANY + "/" + glob).split("/", -1));
        return new Glob(List.of(
                names.filter(name -> !name.isEmpty() && !name.equals(".")).toList()));
    }

    /** What is left of it inside a folder. */
    Glob below(Path relative) {
        Stream<List<String>> left = rests.stream();
        for (Path name : relative) {
            left = name.toString().isEmpty()
                    ? left
                    : left.flatMap(rest -> after(rest, name)).distinct();
        }
        return new Glob(left.toList());
    }

    boolean matches(Path relative) {
        return below(relative).rests.stream().anyMatch(rest -> rest.stream().allMatch(ANY::equals));
    }

    /** None when nothing can match. */
    List<String> pathspecs() {
        return rests.stream()
                .map(rest -> rest.stream().allMatch(ANY::equals) ? "." : ":(glob)" + String.join("/", rest))
                .toList();
    }

    private static Stream<List<String>> after(List<String> rest, Path name) {
        if (rest.isEmpty()) {
            return Stream.of(rest);
        }
        List<String> next = rest.subList(1, rest.size());
        if (rest.get(0).equals(ANY)) {
            return Stream.concat(Stream.of(rest), after(next, name));
        }
        try {
            return FileSystems.getDefault()
                            .getPathMatcher("glob:" + rest.get(0))
                            .matches(name)
                    ? Stream.of(next)
                    : Stream.empty();
        } catch (PatternSyntaxException e) {
            throw new Refusal("glob is malformed: " + e.getDescription());
        }
    }
}
