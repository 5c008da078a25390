package atlas.project;

import atlas.platform.Disk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The files that a task or a ticket names, whether or not they exist yet. */
public record NamedFiles(List<Path> all) {
    /** A path in backticks may hold spaces and any script; a bare one ends where the sentence goes on. */
    private static final Pattern NAME = Pattern.compile(
            "(?<=`)[^`\\s(){}<>*\0][^`\\n{}<>*\0]{0,200}/[^`\\n(){}<>*\0]{0,100}\\.[A-Za-z]\\w{0,9}(?=(?::\\d[\\d-]*)?`)"
                    + "|(?<![\\w./@\\[\\]-])[\\w./@\\[\\]-]{1,200}\\.[A-Za-z]\\w{0,9}(?![\\w(])");

    /** Such as `Makefile`, which is told from a name in the code only by being there. */
    private static final Pattern QUOTED = Pattern.compile("(?<=`)[\\w./-]{1,200}(?=`)");

    private static final Pattern SOURCE = Pattern.compile(
            ".*\\.(?:[cm]?[jt]sx?|py|java|kt|go|rs|cs|rb|php|swift|[ch](?:pp)?|vue|svelte|s?css|html|a?xaml|sh|sql|md|json|ya?ml|toml|xml)");
    private static final Pattern ABOUT_CODE = Pattern.compile(
            "(?i)\\.(?:md|rst|txt|adoc)$|(?:^|/)(?:docs?|tests?|spec|e2e|__tests__)/|[._-](?:test|spec)\\.|(?:^|/)test_"
                    + "|Tests?\\.\\w+$");
    private static final int MOST = 20;

    public static List<String> names(String text) {
        return NAME.matcher(text)
                .results()
                .map(MatchResult::group)
                .distinct()
                .limit(MOST)
                .toList();
    }

    /** Whether one of the {@link #names} is surely a file, unlike "e.g" or "user.name". */
    public static boolean isPath(String name) {
        return name.contains("/") || SOURCE.matcher(name).matches();
    }

    /** Whether a file is a test or a document. */
    public static boolean isAboutCode(String name) {
        return ABOUT_CODE.matcher(name).find();
    }

    public static NamedFiles in(String text, Workspace workspace) {
        Stream<String> quoted = QUOTED.matcher(text)
                .results()
                .map(MatchResult::group)
                .filter(name -> asWritten(name, workspace).anyMatch(Files::isRegularFile));
        return new NamedFiles(Stream.concat(names(text).stream(), quoted)
                .distinct()
                .limit(MOST)
                .flatMap(name -> asWritten(name, workspace).map(path -> meant(name, path, workspace)))
                .distinct()
                .toList());
    }

    public List<Path> existing() {
        return all.stream().filter(Files::isRegularFile).toList();
    }

    /** Nothing outside the workspace is looked at: on Windows, //host/x would offer the user's login to that host. */
    private static Stream<Path> asWritten(String name, Workspace workspace) {
        return Disk.resolved(workspace.place(), name).filter(path -> path.startsWith(workspace.top())).stream();
    }

    /** People shorten paths, so a name also stands for the one file whose path ends in it. */
    private static Path meant(String name, Path asWritten, Workspace workspace) {
        boolean folderExists = name.contains("/") && Files.isDirectory(asWritten.resolveSibling(""));
        if (Files.exists(asWritten) || folderExists || !SOURCE.matcher(name).matches()) {
            return asWritten;
        }
        List<Path> found = workspace.repositories().filesEndingIn(name);
        return found.size() == 1 ? found.get(0) : asWritten;
    }
}
