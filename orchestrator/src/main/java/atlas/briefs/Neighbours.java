package atlas.briefs;

import atlas.platform.Disk;
import atlas.platform.Relevance;
import atlas.project.NamedFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The files of the same type beside those that a task will make, whose ways the new ones should follow. */
record Neighbours(Shelf shelf, NamedFiles named, String about) {
    private static final int NEW_FILES = 3;
    private static final int NAMED = 3;
    private static final int MOST_RANKED = 2_000;
    /** Room for the imports and a first definition. */
    private static final int QUOTED = 2_000;

    /** Names them. It quotes the start of one only where the brief shows no file of that type yet. */
    String inWords() {
        var lines = new StringBuilder();
        String example = "";
        for (Path file : named.all().stream()
                .filter(each -> !Files.exists(each) && NamedFiles.isPath(shelf.name(each)))
                .limit(NEW_FILES)
                .toList()) {
            List<Path> nearest = beside(file);
            if (nearest.isEmpty()) {
                continue;
            }
            lines.append(nearest.stream()
                    .map(Neighbours::name)
                    .collect(Collectors.joining(", ", shelf.name(file) + ": ", "\n")));
            if (example.isEmpty() && named.existing().stream().noneMatch(shown -> sameType(shown, file))) {
                example = start(nearest.get(0));
            }
        }
        return lines + example;
    }

    private List<Path> beside(Path file) {
        List<Path> alike = Disk.list(file.resolveSibling("")).stream()
                .filter(other -> sameType(other, file) && !named.all().contains(other))
                .limit(MOST_RANKED)
                .toList();
        return Stream.concat(Relevance.rank(about, alike, Neighbours::name).stream(), alike.stream())
                .distinct()
                .filter(other -> Files.isRegularFile(other) && shelf.workbench().mayRead(other))
                .limit(NAMED)
                .toList();
    }

    private String start(Path file) {
        return shelf.text(file, Shelf.LARGEST_FILE)
                .map(text -> text.length() <= QUOTED
                        ? text
                        : text.substring(0, text.lastIndexOf('\n', QUOTED) + 1) + "[The rest is not quoted.]")
                .map(text -> Page.quoted(shelf.name(file), text))
                .orElse("");
    }

    private static boolean sameType(Path one, Path other) {
        return extension(one).equals(extension(other));
    }

    private static String extension(Path file) {
        return name(file).substring(name(file).lastIndexOf('.') + 1);
    }

    private static String name(Path file) {
        return String.valueOf(file.getFileName());
    }
}
