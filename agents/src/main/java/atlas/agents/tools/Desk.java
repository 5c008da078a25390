package atlas.agents.tools;

import atlas.agents.sandbox.Boundary;
import atlas.agents.tools.Tool.Refusal;
import atlas.platform.Disk;
import atlas.platform.Os;
import atlas.platform.Text;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;

/** What the file tools share: opening files within the boundary, and which version of each the agent has seen. */
record Desk(Boundary boundary, Notebook notebook) {
    static final int LARGEST_FILE = 4 * 1024 * 1024;
    private static final int LONGEST_PATH = 1_024;

    static String version(byte[] bytes) {
        return Text.digest(bytes);
    }

    /** The path as it was spelled, links unresolved. */
    Path locate(String path) {
        try {
            if (path.length() <= LONGEST_PATH) {
                Path place = boundary.place();
                return place.resolve(
                        Os.HERE == Os.WINDOWS ? WindowsPaths.plain(path, String.valueOf(place.getRoot())) : path);
            }
        } catch (InvalidPathException ignored) {
            // Refused below.
        }
        throw new Refusal("That is not a valid path.");
    }

    /** Where a path leads, but for a link the link itself. */
    Path itself(String path) {
        Path spelled = locate(path);
        return Files.isSymbolicLink(spelled)
                ? Disk.real(spelled.resolveSibling(".")).resolve(spelled.getFileName())
                : Disk.real(spelled);
    }

    Path readable(String path) {
        Path real = boundary.content(Disk.real(locate(path)));
        // A .env may be a link to a file with an ordinary name.
        Path named = Files.isDirectory(real) ? real : itself(path);
        boundary.whyUnreadable(real).or(() -> boundary.whyUnreadable(named)).ifPresent(why -> {
            throw new Refusal(path + " " + why + ".");
        });
        return real;
    }

    boolean mayRead(Path path) {
        return boundary.whyUnreadable(path).isEmpty();
    }

    /** As the agent should spell it. */
    String name(Path file) {
        Path place = boundary.place();
        return file.equals(place) ? "." : Disk.slashed(file.startsWith(place) ? place.relativize(file) : file);
    }

    byte[] load(Path file) {
        if (Files.isDirectory(file)) {
            throw new Refusal(name(file) + " is a folder. Use list.");
        }
        if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
            throw Files.exists(file) ? new Refusal(name(file) + " cannot be opened.") : missing(file);
        }
        if (file.toFile().length() > LARGEST_FILE) {
            throw new Refusal(name(file) + " is larger than 4 MB, the limit for a file. Use search.");
        }
        return Disk.read(file);
    }

    Refusal missing(Path file) {
        Path folder = file.resolve("..").normalize();
        Optional<String> nearest = mayRead(folder) && Files.isReadable(folder)
                ? Text.nearest(
                        name(file), Disk.list(folder).stream().map(this::name).toList())
                : Optional.empty();
        return new Refusal(name(file) + " does not exist."
                + nearest.map(name -> " The nearest name is " + name + ".").orElse(""));
    }

    FileText text(Path file, byte[] bytes) {
        return FileText.of(bytes)
                .orElseThrow(() -> new Refusal(name(file) + " is binary or UTF-16 (" + bytes.length + " bytes)."));
    }

    String mask(String text) {
        return boundary.secrets().mask(text);
    }

    Optional<String> seen(Path file) {
        return notebook.get("seen " + file);
    }

    /** Counts a file as read, unless it has been: only a read takes in what has changed since. */
    void glimpsed(Path file) {
        if (seen(file).isEmpty() && file.toFile().length() <= LARGEST_FILE) {
            saw(file, version(load(file)));
        }
    }

    void saw(Path file, String version) {
        if (!seen(file).equals(Optional.of(version))) {
            notebook.put("seen " + file, version);
        }
    }
}
