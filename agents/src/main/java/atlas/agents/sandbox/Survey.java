package atlas.agents.sandbox;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import atlas.platform.Overlap;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The files of one area that need care just now.
 *
 * @param tracked those that hold secrets or may; likewise {@code untracked}
 * @param ignored the user's files that no snapshot holds, under the entry that git lists for them
 */
record Survey(Area area, List<Path> tracked, List<Path> untracked, Map<Path, List<Path>> ignored) {
    /** The walk of one ignored folder stops here, as a data set must not slow every command. */
    private static final int MOST_FILES = 2_000;

    static Survey of(Area area, Predicate<Path> skipped) {
        var listing = Overlap.start(() -> area.git().files("-t", "--cached", "--others"));
        Map<Path, List<Path>> ignored = ignored(area, skipped);
        Optional<List<String>> listed = listing.get();
        Stream<Path> unlisted = listed.isPresent()
                ? ignored.values().stream().flatMap(List::stream)
                : area.contents().files().stream().filter(skipped.negate());
        var tracked = new ArrayList<Path>();
        var untracked = new ArrayList<>(
                unlisted.filter(file -> isSensitive(area.name(file))).toList());
        for (String entry : listed.orElse(List.of())) {
            String name = entry.substring(2);
            if (!entry.startsWith("?")) {
                if (isSensitive(name)) {
                    tracked.add(area.folder().resolve(name));
                }
            } else if ((name.endsWith("/") || isSensitive(name)) && !BuildOutput.holds(name)) {
                Path path = area.folder().resolve(name);
                if (!name.endsWith("/")) {
                    untracked.add(path);
                } else if (area.holds(path) && !skipped.test(path)) {
                    // Git lists a worktree or a clone by its folder alone, and the run may not work in it.
                    Survey other = of(new Area(path, true, area.inner(), area.environment()), skipped);
                    tracked.addAll(other.tracked());
                    untracked.addAll(other.untracked());
                }
            }
        }
        return new Survey(area, tracked, untracked, ignored);
    }

    static Map<Path, List<Path>> ignored(Area area, Predicate<Path> skipped) {
        var ignored = new LinkedHashMap<Path, List<Path>>();
        ignoredEntries(area).forEach(entry -> ignored.put(entry, walk(area, entry, skipped)));
        return ignored;
    }

    /** The outermost files and folders that git ignores. */
    static List<Path> ignoredEntries(Area area) {
        var entries = new ArrayList<Path>();
        for (String entry :
                area.git().files("--others", "--ignored", "--directory").orElse(List.of())) {
            Path path = area.folder().resolve(entry);
            // Git lists a folder that holds only ignored files, and then those files as well.
            if (area.holds(path) && (entries.isEmpty() || !path.startsWith(entries.get(entries.size() - 1)))) {
                entries.add(path);
            }
        }
        return entries;
    }

    Stream<Path> sensitive() {
        return Stream.concat(tracked.stream(), untracked.stream());
    }

    /** The files to hide. A check may read what is committed, such as a test's key. */
    Stream<Path> secrets(boolean fromACheck) {
        return (fromACheck ? untracked.stream() : sensitive()).filter(file -> SecretFiles.named(area.name(file)));
    }

    private static boolean isSensitive(String name) {
        return SecretFiles.named(name) || SecretFiles.isSettings(name);
    }

    private static List<Path> walk(Area area, Path start, Predicate<Path> skipped) {
        var files = new ArrayList<Path>();
        Predicate<Path> output = path -> BuildOutput.holdsIgnored(area.name(path));
        area.walk(
                start, folder -> !output.test(folder) && !BuildOutput.marks(folder) && !skipped.test(folder), file -> {
                    boolean kept = !output.test(file) && Files.isRegularFile(file, NOFOLLOW_LINKS);
                    if ((kept || SecretFiles.named(area.name(file))) && !skipped.test(file)) {
                        files.add(file);
                    }
                    return files.size() < MOST_FILES;
                });
        return files;
    }
}
