package atlas.checks.results;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** pytest, at any verbosity. Failures are named by its short summary. */
final class Pytest {
    private static final Pattern START = Pattern.compile("=++ test session starts =++");
    private static final Pattern SUMMARY = Pattern.compile(
            "(?:=++ )?((?:\\d++ (?:passed|failed|errors?|skipped|x\\w++|deselected|warnings?)|no tests ran).*)"
                    + " in [\\d.]++(?:s| seconds).*");
    private static final Pattern SECTION = Pattern.compile("_++ (?:ERROR (?:collecting|at \\w++ of) )?(.+) _++");
    private static final Pattern SECTION_END = Pattern.compile("_++ [^_ ]|_{3}|={3}");
    private static final Pattern FAILURE =
            Pattern.compile("(?:(?:SUB)?FAILED(?:[(\\[].*?[)\\]])?|ERROR) ([^:]+?\\.(?:py|rst|txt|md))"
                    + "(?:::([^\\[ ]++)(\\[.*?])?)?(?: - .*)?");
    private static final Pattern PASS = Pattern.compile("([^:]++)::([^\\[ ]++)(?:\\[.*])? PASSED.*");
    private static final Pattern STOP = Pattern.compile("!++ (.+) !++|(INTERNALERROR)>.*");
    private static final Pattern COVERAGE = Pattern.compile("FAIL Required test coverage of .* not reached.*");

    private Pytest() {}

    static void read(Output output, Results results) {
        Map<String, List<String>> sections = new HashMap<>();
        output.each(SECTION, (line, at) -> sections.put(line.group(1), output.after(at, SECTION_END)));
        int before = results.summaries();
        output.each(SUMMARY, (line, at) -> results.summary(Counts.in(line.group(1))));
        long starts = output.count(START);
        if (starts > results.summaries() - before) {
            results.crashed("pytest ended without its summary");
        }
        if (starts == 0 && results.summaries() == before) {
            return;
        }
        output.each(STOP, (line, at) -> results.crashed("pytest stopped early"));
        output.each(COVERAGE, (line, at) -> results.add(TestCase.step("the required coverage", List.of(line.group()))));
        output.each(PASS, (line, at) -> results.add(TestCase.passed(line.group(1), title(line.group(2)))));
        output.each(FAILURE, (line, at) -> {
            String file = line.group(1);
            if (line.group(2) == null) {
                results.add(TestCase.notLoaded(file, sections.getOrDefault(file, List.of())));
                return;
            }
            String test = line.group(2) + (line.group(3) == null ? "" : line.group(3));
            List<String> detail = sections.getOrDefault(test.replace("::", "."), List.of(line.group()));
            results.add(TestCase.failed(file + "::" + test, file, title(line.group(2)), detail));
        });
    }

    private static String title(String test) {
        return test.substring(test.lastIndexOf(':') + 1);
    }
}
