package atlas.briefs;

import atlas.platform.Disk;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** What a project tells coding agents. Teams copy one text under several names, and each is given once. */
final class ProjectInstructions {
    private static final int MAX_BYTES = 32_000;
    private static final List<String> NAMES =
            List.of("AGENTS.md", "CLAUDE.md", ".claude/CLAUDE.md", ".github/copilot-instructions.md");
    private static final Pattern FRONT_MATTER = Pattern.compile("(?s)\\A---\n.*?\n---\n");
    private static final Pattern APPLY_TO = Pattern.compile("(?m)^applyTo:(.*)$");
    private static final Pattern COMMA_OUTSIDE_BRACES = Pattern.compile(",(?![^{]*})");
    /** Claude Code's import of a file that is quoted anyway. */
    private static final Pattern IMPORT = Pattern.compile("(?m)^@[./]*AGENTS\\.md\\s*$");

    private final Shelf shelf;
    private final Path top;
    private final Set<Path> seen = new LinkedHashSet<>();
    private final List<String> given = new ArrayList<>();

    ProjectInstructions(Shelf shelf) {
        this.shelf = shelf;
        this.top = shelf.workspace().top();
    }

    /** Those for the whole project, and where to find the rest. */
    String general() {
        var text = new StringBuilder();
        Stream.concat(
                        Stream.of(shelf.workspace().inPlace(shelf.workspace().root())),
                        foldersDownTo(shelf.workspace().place()))
                .forEach(folder -> NAMES.forEach(name -> text.append(once(folder.resolve(name)))));
        for (Path file : scoped()) {
            List<String> globs = globs(file);
            text.append(
                    globs.contains("**") || globs.contains("**/*")
                            ? once(file)
                            : "Also, %s%s\n"
                                    .formatted(
                                            shelf.name(file),
                                            globs.isEmpty() ? "" : " for " + String.join(", ", globs)));
        }
        return text.toString();
    }

    /** Those that hold only for these files. */
    String about(List<Path> files) {
        var text = new StringBuilder();
        List<Path> inside = files.stream().filter(file -> file.startsWith(top)).toList();
        inside.stream()
                .flatMap(file -> foldersDownTo(file.resolveSibling("")))
                .distinct()
                .forEach(folder -> NAMES.forEach(name -> text.append(once(folder.resolve(name)))));
        for (Path instructions : scoped()) {
            if (globs(instructions).stream().anyMatch(glob -> inside.stream().anyMatch(file -> matches(glob, file)))) {
                text.append(once(instructions));
            }
        }
        return text.toString();
    }

    private String once(Path file) {
        if (!seen.add(file) || !Files.isRegularFile(file)) {
            return "";
        }
        return shelf.text(file, MAX_BYTES)
                .map(whole -> {
                    String text = IMPORT.matcher(FRONT_MATTER.matcher(whole).replaceFirst(""))
                            .replaceAll("")
                            .strip();
                    for (String earlier : given) {
                        text = earlier.contains(text)
                                ? ""
                                : text.replace(earlier, "").strip();
                    }
                    if (text.isEmpty()) {
                        return "";
                    }
                    given.add(text);
                    return Page.quoted(shelf.name(file), text);
                })
                .orElse("Also, %s, which is not quoted here.\n".formatted(shelf.name(file)));
    }

    private Stream<Path> foldersDownTo(Path folder) {
        var folders = new ArrayList<Path>();
        for (Path next = folder; next != null && next.startsWith(top); next = next.getParent()) {
            folders.add(0, next);
        }
        return folders.stream();
    }

    private List<Path> scoped() {
        return Disk.filesUnder(top.resolve(".github/instructions")).stream()
                .filter(file -> file.toString().endsWith(".instructions.md"))
                .toList();
    }

    private List<String> globs(Path file) {
        Matcher line = APPLY_TO.matcher(shelf.text(file, MAX_BYTES).orElse(""));
        return line.find()
                ? COMMA_OUTSIDE_BRACES
                        .splitAsStream(line.group(1).replaceAll("['\"\\[\\]]", ""))
                        .map(String::strip)
                        .toList()
                : List.of();
    }

    private boolean matches(String glob, Path file) {
        try {
            // Copilot's "**/" also matches no folder at all; Java's needs one.
            return Stream.of(glob, glob.replace("**/", ""))
                    .anyMatch(form -> FileSystems.getDefault()
                            .getPathMatcher("glob:" + form)
                            .matches(top.relativize(file)));
        } catch (PatternSyntaxException e) {
            return false;
        }
    }
}
