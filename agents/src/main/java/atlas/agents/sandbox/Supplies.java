package atlas.agents.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import atlas.platform.Disk;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Gives a job what builds need and git does not hold. Dependency folders are {@linkplain Loans lent}, and other
 * ignored files are copied, less secrets and whatever the job's own build makes again. A link or a path that led
 * into the user's workspace leads into the job's.
 */
public final class Supplies {
    // For one ignored folder. More than this is a data set, which every job would pay for.
    private static final int MOST_FILES = 20_000;
    private static final long MOST_BYTES = 256L << 20;
    private static final long LARGEST_SCRIPT = 1L << 20;
    /** Where package managers keep workspace links, launchers and editable installs. */
    private static final List<String> POINTERS = List.of(
            "*", "{@*,.bin,bin}/*", "lib/*/site-packages/{*.pth,*.egg-link,*editable*}", "lib/*/*/*/direct_url.json");

    private final Boundary users;
    private final Loans loans;
    private final Move move;
    private final Path store;

    public Supplies(Confines users, Path folder) {
        var job = new Boundary(users.copiedTo(folder));
        this.users = new Boundary(users);
        this.loans = job.loans();
        this.move = job.move().orElseThrow();
        this.store = job.store();
    }

    /**
     * Call it once the tracked files are in the folder. It replaces nothing there, so it is safe to repeat.
     *
     * @return the ignored files and folders that were too large to copy, named from the workspace
     */
    public List<String> provide() {
        var leftOut = new ArrayList<String>();
        var dependencies = new ArrayList<Path>();
        for (Area area : users.areas(users.workspace())) {
            List<Path> entries = area.inRepository()
                    ? Survey.ignoredEntries(area)
                    : area.contents().generated();
            for (Path entry : entries) {
                if (!copy(area, entry, dependencies)) {
                    leftOut.add(Disk.slashed(move.from().relativize(entry)));
                }
            }
        }
        lend(dependencies);
        return leftOut;
    }

    /** Removes what Atlas keeps about the job outside its folder. */
    public void forget() {
        loans.tidy();
        Disk.delete(store);
    }

    /** Adds the dependency folders that it meets to the list. False if the rest is too large. */
    private boolean copy(Area area, Path entry, List<Path> dependencies) {
        Predicate<Path> atlases = users.atlases(area.folder(), List.of());
        Predicate<Path> wanted = path -> {
            if (atlases.test(path)) {
                return false;
            }
            if (BuildOutput.isDependencies(path) && area.inner().stream().noneMatch(top -> top.startsWith(path))) {
                dependencies.add(path);
                return false;
            }
            return !BuildOutput.isMadeAgain(path, area.name(path)) && !SecretFiles.named(area.name(path));
        };
        var files = new ArrayList<Path>();
        area.walk(entry, folder -> wanted.test(folder) && !Files.exists(folder.resolve(".git")), file -> {
            if (wanted.test(file)) {
                files.add(file);
            }
            return files.size() <= MOST_FILES;
        });
        boolean fits = files.size() <= MOST_FILES
                && files.stream().mapToLong(file -> file.toFile().length()).sum() <= MOST_BYTES;
        if (fits) {
            files.forEach(this::carry);
        }
        return fits;
    }

    private void lend(List<Path> dependencies) {
        List<Path> lent = loans.folders();
        List<Path> folders = dependencies.stream()
                .filter(folder -> lent.contains(move.of(folder)) || !Files.exists(move.of(folder), NOFOLLOW_LINKS))
                .toList();
        loans.note(folders.stream().map(move::of).toList());
        for (Path folder : folders) {
            Disk.io(() -> Files.createDirectories(move.of(folder)));
            POINTERS.stream()
                    .flatMap(glob -> matches(folder, List.of(glob.split("/"))))
                    .filter(file -> Files.isSymbolicLink(file) || isScript(file))
                    .filter(file -> !SecretFiles.named(Disk.slashed(folder.relativize(file))))
                    .forEach(this::carry);
        }
    }

    private void carry(Path file) {
        Path copy = move.of(file);
        Path folder = copy.resolve("..").normalize();
        // The job may have put a link where the user has a folder.
        if (Files.exists(copy, NOFOLLOW_LINKS) || !Disk.real(folder).equals(folder)) {
            return;
        }
        Disk.io(() -> {
            Files.createDirectories(folder);
            if (Files.isSymbolicLink(file)) {
                Path target = Files.readSymbolicLink(file);
                Path end = file.resolveSibling(target).normalize();
                boolean movesAlong = !target.isAbsolute() && end.startsWith(move.from());
                return Files.createSymbolicLink(copy, movesAlong ? target : move.of(end));
            }
            if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
                return copy;
            }
            Path draft = Files.createDirectories(store).resolve("supply" + Disk.DRAFT);
            Files.copy(file, draft, COPY_ATTRIBUTES, REPLACE_EXISTING);
            String text = isScript(draft) ? new String(Disk.read(draft), UTF_8) : "";
            if (!text.contains("\0")
                    && !text.contains("\uFFFD")
                    && !move.in(text).equals(text)) {
                Disk.write(draft, move.in(text));
            }
            return Disk.move(draft, copy);
        });
    }

    private static boolean isScript(Path file) {
        return Files.isRegularFile(file) && file.toFile().length() <= LARGEST_SCRIPT;
    }

    private static Stream<Path> matches(Path folder, List<String> globs) {
        var found = new ArrayList<Path>();
        Disk.io(() -> {
            try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, globs.get(0))) {
                entries.forEach(found::add);
                return found;
            }
        });
        return globs.size() == 1
                ? found.stream()
                : found.stream()
                        .filter(below -> Files.isDirectory(below, NOFOLLOW_LINKS) && Files.isReadable(below))
                        .flatMap(below -> matches(below, globs.subList(1, globs.size())));
    }
}
