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
 * @param ignored the user's files that no snapshot holds, under the entry that git lists for them
 */
record Survey(Area area, List<Path> trackedSecrets, List<Path> untrackedSecrets, Map<Path, List<Path>> ignored) {
    /** The walk of one ignored folder stops here, as a data set must not slow every command. */
    private static final int MOST_FILES = 2_000;

    static Survey of(Area area, Predicate<Path> skipped) {
        var listing = Overlap.start(() -> area.git().files("-t", "--cached", "--others"));
        Map<Path, List<Path>> ignored = ignored(area, skipped);
        Optional<List<String>> listed = listing.get();
        Stream<Path> unlisted = listed.isPresent()
                ? ignored.values().stream().flatMap(List::stream)
                : area.contents().files().stream().filter(skipped.negate());
        List<String> secrets = listed.orElse(List.of()).stream()
                .filter(entry -> SecretFiles.named(entry.substring(2)) && !BuildOutput.holds(entry.substring(2)))
                .toList();
        return new Survey(
                area,
                tagged(area, secrets, false).toList(),
                Stream.concat(tagged(area, secrets, true), unlisted.filter(file -> SecretFiles.named(area.name(file))))
                        .toList(),
                ignored);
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

    Stream<Path> secrets() {
        return Stream.concat(trackedSecrets.stream(), untrackedSecrets.stream());
    }

    private static Stream<Path> tagged(Area area, List<String> entries, boolean untracked) {
        return entries.stream()
                .filter(entry -> entry.startsWith("?") == untracked)
                .map(entry -> area.folder().resolve(entry.substring(2)));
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
