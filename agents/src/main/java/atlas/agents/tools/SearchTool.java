package atlas.agents.tools;

import atlas.agents.sandbox.Area;
import atlas.platform.Overlap;
import atlas.platform.Program;
import atlas.platform.Secrets;
import atlas.platform.Text;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Searches with git grep, which is quick, knows the ignore rules and follows no links. */
record SearchTool(Desk desk) implements Tool {
    private static final int MOST_MATCHES = 100;
    private static final int MOST_LINES = 400;
    private static final int MOST_CONTEXT = 50;
    private static final int LINE_WIDTH = 240;
    private static final int MOST_BYTES = 2 * 1024 * 1024;
    private static final int GIT_FAILED = 128;

    /** Only a match has a column. A line without its end was cut, perhaps in the middle of a secret. */
    private static final Pattern LINE = Pattern.compile("\\G(?:--\n)?([^\0]+)\0(\\d+)\0(\\d+\0)?([^\n]*)\n");

    private record Query(String pattern, int context) {}

    private record Line(Path file, String number, boolean matches, String text) {}

    private record Found(Path folder, Program.Exit exit) {}

    @Override
    public Spec spec() {
        return Specs.of(
                "search",
                "Find lines by Perl regex, under path, in files matching glob, with context lines around each.",
                "pattern",
                "path?string",
                "glob?string",
                "context?integer");
    }

    @Override
    public boolean concurrent() {
        return true;
    }

    @Override
    public String call(Call call) {
        String pattern = call.text("pattern");
        if (pattern.isEmpty() || pattern.length() > 10_000 || (pattern + call.text("glob")).contains("\0")) {
            throw new Refusal("pattern must be text of 1 to 10,000 characters.");
        }
        Path target = desk.readable(call.text("path"));
        if (!Files.exists(target)) {
            throw desk.missing(target);
        }
        var secrets = Overlap.start(desk.boundary()::secrets);
        var query = new Query(
                pattern, Math.max(0, Math.min(call.arguments().path("context").asInt(), MOST_CONTEXT)));
        List<Found> found = Files.isDirectory(target)
                ? inFolder(target, query, Glob.of(call.text("glob")))
                : List.of(inFile(target, query));
        return report(
                found.stream().flatMap(each -> lines(each).stream()).toList(),
                found.stream().anyMatch(each -> each.exit().cut()),
                secrets.get());
    }

    private Found inFile(Path file, Query query) {
        Area area = desk.boundary().areas(file.resolve("..").normalize()).get(0);
        return grep(area, query, List.of(":(literal)" + file.getFileName()), "--no-exclude-standard");
    }

    private List<Found> inFolder(Path folder, Query query, Glob glob) {
        List<Area> areas = desk.boundary().areas(folder).stream()
                .filter(area -> !glob.below(folder.relativize(area.folder()))
                        .pathspecs()
                        .isEmpty())
                .toList();
        return Overlap.map(areas, area -> {
            Stream<Path> generated = area.inRepository() ? Stream.empty() : area.contents().generated().stream();
            List<String> files = Stream.concat(
                            glob.below(folder.relativize(area.folder())).pathspecs().stream(),
                            Stream.concat(area.inner().stream(), generated)
                                    .map(other -> ":(exclude,literal)" + area.name(other)))
                    .toList();
            Found found = grep(area, query, files, "--exclude-standard");
            boolean named = area.folder().equals(folder)
                    && !folder.equals(desk.boundary().place());
            // The agent named something that git ignores, such as a dependency.
            return found.exit().code() == 1 && named && area.git().ignores(folder)
                    ? grep(area, query, files, "--no-exclude-standard")
                    : found;
        });
    }

    /** Some builds of git lack Perl patterns, and a pattern such as "foo(" is meant as it stands. */
    private static Found grep(Area area, Query query, List<String> files, String ignoring) {
        String error = "";
        for (String syntax : List.of("-P", "-E", "-F")) {
            var arguments = new ArrayList<>(List.of("grep", "--no-index", ignoring, "-Inz", "--no-color"));
            arguments.addAll(
                    List.of("--column", "--no-full-name", "-C" + query.context(), syntax, "-e", query.pattern(), "--"));
            arguments.addAll(files);
            Program.Exit exit = area.git()
                    .git(arguments)
                    .firstBytes(MOST_BYTES)
                    .deadline(Duration.ofMinutes(1))
                    .run();
            if (exit.timedOut()) {
                throw new Refusal("The search took too long.");
            }
            if (exit.code() != GIT_FAILED) {
                return new Found(area.folder(), exit);
            }
            error = exit.err().strip();
        }
        throw new Refusal("The search failed: " + error);
    }

    /** Each file is named once, above its lines. As in grep, a colon marks a match and a dash a line of context. */
    private String report(List<Line> lines, boolean more, Secrets secrets) {
        var report = new StringBuilder();
        int matches = 0;
        int shown = 0;
        for (; shown < Math.min(lines.size(), MOST_LINES); shown++) {
            Line line = lines.get(shown);
            if (line.matches() && matches == MOST_MATCHES) {
                break;
            }
            matches += line.matches() ? 1 : 0;
            if (shown == 0 || !line.file().equals(lines.get(shown - 1).file())) {
                report.append(desk.name(line.file())).append('\n');
            }
            report.append(line.number()).append(line.matches() ? ':' : '-');
            report.append(ReadTool.shortened(secrets.mask(line.text()).stripTrailing(), LINE_WIDTH))
                    .append('\n');
        }
        // Otherwise an edit of these lines would need a read that shows nothing new.
        lines.stream()
                .limit(shown)
                .filter(line -> !line.matches())
                .map(Line::file)
                .distinct()
                .forEach(desk::glimpsed);
        if (shown < lines.size() || more) {
            report.append("[cut: ").append(more ? "over " : "");
            report.append(Text.count(lines.stream().filter(Line::matches).count(), "matching line"));
            report.append(" in all. Narrow pattern, path or glob.]");
        }
        return report.isEmpty() ? "No matches." : report.toString();
    }

    /** Less those of the files that agents may not open. */
    private List<Line> lines(Found found) {
        var lines = new ArrayList<Line>();
        var readable = new HashMap<Path, Boolean>();
        for (Matcher line = LINE.matcher(found.exit().out()); line.find(); ) {
            Path file = found.folder().resolve(line.group(1));
            if (readable.computeIfAbsent(file, desk::mayRead)) {
                lines.add(new Line(file, line.group(2), line.group(3) != null, line.group(4)));
            }
        }
        return lines;
    }
}
