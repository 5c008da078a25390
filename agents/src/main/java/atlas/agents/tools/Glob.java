package atlas.agents.tools;

import atlas.agents.tools.Tool.Refusal;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/**
 * A glob as git reads it, which can be followed down into a repository that lies deeper.
 *
 * @param rests what may be left to match, each as the names between its slashes
 */
record Glob(List<List<String>> rests) {
    private static final String ANY = "**";
    private static final Pattern CHOICES = Pattern.compile("\\{([^{}]*)}");
    private static final int MOST_FORMS = 64;

    /** As in a .gitignore, a glob with no slash matches at any depth. */
    static Glob of(String glob) {
        List<String> forms = expanded(glob).limit(MOST_FORMS + 1).toList();
        if (forms.size() > MOST_FORMS
                || forms.stream()
                        .anyMatch(form -> form.contains("..") || form.startsWith("/") || form.contains("\0"))) {
            throw new Refusal(
                    "glob stays below path, and takes *, **, ?, [] and up to %d choices in {}.".formatted(MOST_FORMS));
        }
        return new Glob(forms.stream()
                .map(form -> Stream.of((form.contains("/") ? form : ANY + "/" + form).split("/", -1))
                        .filter(name -> !name.isEmpty() && !name.equals("."))
                        .toList())
                .toList());
    }

    /** Git knows no braces, and models often write them. */
    private static Stream<String> expanded(String glob) {
        Matcher choices = CHOICES.matcher(glob);
        return !choices.find()
                ? Stream.of(glob)
                : Stream.of(choices.group(1).split(",", -1))
                        .flatMap(choice -> expanded(
                                        glob.substring(0, choices.start()) + choice + glob.substring(choices.end()))
                                .limit(MOST_FORMS + 1));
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
