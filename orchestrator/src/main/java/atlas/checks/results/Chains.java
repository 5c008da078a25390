package atlas.checks.results;

import static java.util.stream.Collectors.joining;

import atlas.platform.Text;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Notices when a failing runner kept the rest of a command, a package script or a make recipe from running. */
final class Chains {
    private static final Pattern RUNNER = Pattern.compile("^(?!\\W*+(?:cd|mkdir|rm|cp)\\b|.*\\binstall\\b).*"
            + "(?:\\b(?:pytest|unittest|jest|vitest|mvnw?|gradlew?)\\b|\\S [\\w./-]*test)");
    private static final Pattern SCRIPT = Pattern.compile("[>$] (.*&&.*)");
    private static final Pattern FAIL_FAST = Pattern.compile(" --?(?:fail-?fast|bail)\\b|unittest.* -f\\b");
    private static final Pattern FIRST_PACKAGE = Pattern.compile("ERR_PNPM_RECURSIVE_RUN_FIRST_FAIL");
    private static final Pattern MAKE =
            Pattern.compile("^g?make: \\*\\*\\* \\[(?:(?<file>[^]:]++):(?<line>\\d{1,6}): )?(?<target>[^]]++)] Error");
    private static final Pattern TEST_SCRIPT = Pattern.compile("^> (?:\\S++ )?test(?: |$)");
    private static final Pattern AFTER_TEST_SCRIPT = Pattern.compile("^> (?:\\S++ )?posttest(?: |$)");

    private Chains() {}

    static void read(String command, Output output, Path folder, Results results) {
        chain(command, results);
        output.each(SCRIPT, (line, at) -> {
            // Jest quotes source code in the same form, but npm echoes a script under its name, and yarn after a $.
            if (line.group().startsWith("$")
                    || (at > 0 && output.lines().get(at - 1).startsWith("> "))) {
                chain(line.group(1), results);
            }
        });
        if (FAIL_FAST.matcher(command).find() || output.first(FIRST_PACKAGE).isPresent()) {
            results.stopped("the command stops at its first failure");
        }
        output.first(MAKE).ifPresent(error -> make(command, error, folder, results));
        if (output.first(TEST_SCRIPT).isPresent()
                && output.first(AFTER_TEST_SCRIPT).isEmpty()
                && Text.readIfAny(folder.resolve("package.json")).contains("\"posttest\"")) {
            results.stopped("npm left out the posttest script");
        }
    }

    private static void make(String command, Matcher error, Path folder, Results results) {
        String target = error.group("target");
        List<String> steps = stepsFrom(error, folder);
        if (steps.size() > 1) {
            results.stopped("make stopped in the middle of " + target);
        } else if (steps.isEmpty() || !List.of(command.split("\\s++", -1)).contains(target)) {
            results.stopped("make stopped at " + target);
        } else {
            chain(steps.get(0), results);
        }
    }

    /** The step that failed and the rest of its recipe. The make of macOS names no line, so there it is all of it. */
    private static List<String> stepsFrom(Matcher error, Path folder) {
        Stream<String> lines = Stream.of("GNUmakefile", "makefile", "Makefile")
                .filter(name -> error.group("file") == null || name.equals(error.group("file")))
                .map(name -> Text.readIfAny(folder.resolve(name)))
                .collect(joining())
                .lines();
        Stream<String> fromStep = error.group("line") == null
                ? lines.dropWhile(line -> !line.matches(Pattern.quote(error.group("target")) + " *+:.*"))
                        .skip(1)
                : lines.skip(Math.max(0, Integer.parseInt(error.group("line")) - 1));
        return logicalLines(fromStep.collect(joining("\n")))
                .takeWhile(line -> line.startsWith("\t") || line.matches("(?:ifn?(?:eq|def)|else|endif)\\b.*"))
                .filter(line -> line.startsWith("\t"))
                .toList();
    }

    private static Stream<String> logicalLines(String script) {
        return script.replace("\\\n", " ").lines().filter(line -> !line.matches("\\s*+(?:@?#.*)?"));
    }

    private static void chain(String script, Results results) {
        List<String> parts = logicalLines(script)
                .flatMap(line -> Stream.of(line.split("&&|;", -1)))
                .filter(part -> !part.isBlank())
                .toList();
        List<String> fromFirstRunner =
                parts.stream().dropWhile(RUNNER.asPredicate().negate()).toList();
        // With several summaries from one part, the count cannot show that a later part ran.
        if (fromFirstRunner.size() > 1
                && (fromFirstRunner.size() != results.summaries()
                        || !fromFirstRunner.stream().allMatch(RUNNER.asPredicate()))) {
            results.stopped("nothing shows how \"" + Text.line(parts.get(parts.size() - 1), 60) + "\" went");
        }
    }
}
