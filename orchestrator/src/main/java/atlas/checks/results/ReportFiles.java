package atlas.checks.results;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import atlas.platform.Listings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds the XML files that a run wrote, without entering sources, dependencies or compiled output. */
final class ReportFiles {
    private static final int DEPTH = 10;
    private static final Set<String> SKIPPED = Set.of("node_modules", "vendor", "venv", "__pycache__", "obj");
    private static final Set<String> BUILD_FOLDERS = Set.of("target", "build");
    private static final Pattern REPORTS = Pattern.compile("report|result|junit|nextest|logs");
    private static final Pattern JVM = Pattern.compile("(?:surefire|failsafe)-reports|build.test-results");

    private static final Listings LISTINGS = new Listings(name -> name.endsWith(".xml"));

    private ReportFiles() {}

    static boolean isFromJvmBuild(Path report) {
        return JVM.matcher(report.toString()).find();
    }

    static List<Path> under(Path folder, Instant started, Instant ended) {
        List<Path> found = new ArrayList<>();
        collect(folder, folder, DEPTH, found);
        return found.stream()
                .filter(file -> isFresh(file, started, ended))
                .sorted()
                .toList();
    }

    private static void collect(Path root, Path folder, int depth, List<Path> found) {
        Listings.Listing listing = LISTINGS.of(folder);
        found.addAll(listing.files());
        for (Path inner : listing.folders()) {
            if (depth > 1 && mayHoldReports(root.relativize(inner))) {
                collect(root, inner, depth - 1, found);
            }
        }
    }

    private static boolean isFresh(Path file, Instant started, Instant ended) {
        try {
            var attributes = Files.readAttributes(file, BasicFileAttributes.class, NOFOLLOW_LINKS);
            return attributes.isRegularFile()
                    && isFresh(attributes.lastModifiedTime().toInstant(), started, ended);
        } catch (IOException gone) {
            return false;
        }
    }

    /** File times come from a coarser clock than Java's: some milliseconds behind, or whole seconds. */
    private static boolean isFresh(Instant written, Instant started, Instant ended) {
        Instant from = written.equals(written.truncatedTo(ChronoUnit.SECONDS))
                ? started.truncatedTo(ChronoUnit.SECONDS)
                : started.minusMillis(10);
        return !written.isBefore(from) && written.isBefore(ended.plusSeconds(60));
    }

    private static boolean mayHoldReports(Path relative) {
        int depth = relative.getNameCount();
        String name = relative.getName(depth - 1).toString();
        if (name.startsWith(".")
                || (depth > 1
                        && BUILD_FOLDERS.contains(relative.getName(depth - 2).toString()))) {
            return REPORTS.matcher(name).find();
        }
        return !SKIPPED.contains(name) && !relative.endsWith("src/main") && !relative.endsWith("src/test");
    }
}
