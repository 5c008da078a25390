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
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Searches with git grep, which is quick, knows the ignore rules and follows no links. */
record SearchTool(Desk desk) implements Tool {
    private static final int MOST_MATCHES = 100;
    private static final int LINE_WIDTH = 240;
    private static final int MOST_BYTES = 2 * 1024 * 1024;
    private static final int GIT_FAILED = 128;
    private static final Pattern MATCH = Pattern.compile("\\G([^\0]+)\0(\\d+)\0([^\n]*)\n?");

    private record Found(Path folder, Program.Exit exit) {}

    @Override
    public Spec spec() {
        return Specs.of(
                "search",
                "Find lines by Perl regex, under path, in files matching glob.",
                "pattern",
                "path?string",
                "glob?string");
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
        List<Found> found = Files.isDirectory(target)
                ? inFolder(target, pattern, Glob.of(call.text("glob")))
                : List.of(inFile(target, pattern));
        return report(found, secrets.get());
    }

    private Found inFile(Path file, String pattern) {
        Area area = desk.boundary().areas(file.resolve("..").normalize()).get(0);
        return grep(area, pattern, List.of(":(literal)" + file.getFileName()), "--no-exclude-standard");
    }

    private List<Found> inFolder(Path folder, String pattern, Glob glob) {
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
            Found found = grep(area, pattern, files, "--exclude-standard");
            boolean named = area.folder().equals(folder)
                    && !folder.equals(desk.boundary().place());
            // The agent named something that git ignores, such as a dependency.
            return found.exit().code() == 1 && named && area.git().ignores(folder)
                    ? grep(area, pattern, files, "--no-exclude-standard")
                    : found;
        });
    }

    /** Some builds of git lack Perl patterns, and a pattern such as "foo(" is meant as it stands. */
    private static Found grep(Area area, String pattern, List<String> files, String ignoring) {
        String error = "";
        for (String syntax : List.of("-P", "-E", "-F")) {
            var arguments = new ArrayList<>(List.of("grep", "--no-index", ignoring, "-Inz", "--no-color"));
            arguments.addAll(List.of("--no-column", "--no-full-name", syntax, "-e", pattern, "--"));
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

    /** Each file is named once, above its lines. */
    private String report(List<Found> all, Secrets secrets) {
        var report = new StringBuilder();
        int count = 0;
        for (Found found : all) {
            String current = "";
            boolean allowed = false;
            for (Matcher match = MATCH.matcher(found.exit().out()); match.find(); ) {
                boolean next = !match.group(1).equals(current);
                current = match.group(1);
                allowed = next ? desk.mayRead(found.folder().resolve(current)) : allowed;
                if (allowed && ++count <= MOST_MATCHES) {
                    String line =
                            ReadTool.shortened(secrets.mask(match.group(3)).stripTrailing(), LINE_WIDTH);
                    report.append(next ? desk.name(found.folder().resolve(current)) + "\n" : "");
                    report.append(match.group(2)).append(':').append(line).append('\n');
                }
            }
        }
        boolean cut = all.stream().anyMatch(found -> found.exit().cut());
        if (count > MOST_MATCHES || cut) {
            report.append("[cut: ").append(cut ? "over " : "").append(Text.count(count, "matching line"));
            report.append(" in all. Narrow pattern, path or glob.]");
        }
        return report.isEmpty() ? "No matches." : report.toString();
    }
}
