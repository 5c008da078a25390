package atlas.agents.sandbox;

import atlas.platform.Environment;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** From the user's workspace to a job's copy of it. */
record Move(Path from, Path to) {
    /** Set by an activated Python environment, direnv and the like. */
    private static final Pattern FINDS_CODE = Pattern.compile(".*PATH|VIRTUAL_ENV|CONDA_PREFIX|UV_PROJECT_ENVIRONMENT");

    /** A path elsewhere stays as it is. */
    Path of(Path path) {
        return path.startsWith(from) ? to.resolve(from.relativize(path)) : path;
    }

    Move back() {
        return new Move(to, from);
    }

    String in(String text) {
        // Neither /backup/home/app nor /home/app2 is /home/app.
        return text.contains(from.toString())
                ? text.replaceAll(
                        "(?<![\\w.-])" + Pattern.quote(from.toString()) + "(?![\\w.-])",
                        Matcher.quoteReplacement(to.toString()))
                : text;
    }

    Environment in(Environment environment) {
        var variables = new HashMap<>(environment.variables());
        variables.replaceAll((name, value) -> FINDS_CODE.matcher(name).matches() ? in(value) : value);
        return new Environment(variables, environment.os(), environment.distrusted()).distrusting(to);
    }
}
