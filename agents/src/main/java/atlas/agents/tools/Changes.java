package atlas.agents.tools;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import atlas.agents.tools.Tool.Call;
import atlas.agents.tools.Tool.Refusal;
import atlas.platform.Disk;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The one way in which tools change a file: inside the boundary, once, and only from the version that was read. */
record Changes(Desk desk, Notebook notebook, Path within, Watch watch) {
    private static final String ABSENT = "absent";

    Path writable(Call call) {
        return checked(call, Disk.real(desk.locate(call.text("path"))));
    }

    Path removable(Call call) {
        return checked(call, desk.itself(call.text("path")));
    }

    /** {@code change} gets the file's bytes, or none if it is new. */
    void write(Call call, Path file, UnaryOperator<byte[]> change) {
        if (Files.isSymbolicLink(file)) {
            throw new Refusal(desk.name(file) + " is a link that leads nowhere.");
        }
        watch.writing(file, () -> {
            boolean exists = Files.exists(file);
            byte[] before = exists ? desk.load(file) : new byte[0];
            String version = exists ? Desk.version(before) : ABSENT;
            if (alreadyDone(call, file, version)) {
                return file;
            }
            if (exists && desk.seen(file).isEmpty()) {
                throw new Refusal(desk.name(file) + " exists. Read it before you change it.");
            }
            if (exists) {
                requireAsSeen(file, version);
                requireReplaceable(file);
            }
            byte[] after = change.apply(before);
            if (after.length > Desk.LARGEST_FILE) {
                throw new Refusal("The file would be larger than 4 MB, the limit for a file.");
            }
            if (!exists) {
                notebook.put("made " + file, "");
            }
            apply(call, file, version, Desk.version(after), () -> Disk.write(file, after));
            return file;
        });
    }

    void delete(Call call, Path file) {
        if (Files.isDirectory(file, NOFOLLOW_LINKS)) {
            throw new Refusal(desk.name(file) + " is a folder. Delete its files one by one.");
        }
        watch.writing(file, () -> {
            boolean exists = Files.exists(file, NOFOLLOW_LINKS);
            boolean seen =
                    desk.seen(file).filter(version -> !version.equals(ABSENT)).isPresent();
            String version = !exists ? ABSENT : seen ? Desk.version(desk.load(file)) : "unread";
            if (alreadyDone(call, file, version)) {
                return file;
            }
            if (!exists) {
                throw desk.missing(file);
            }
            if (seen) {
                requireAsSeen(file, version);
            }
            requireReplaceable(file);
            apply(call, file, version, ABSENT, () -> Disk.delete(file));
            return file;
        });
    }

    private Path checked(Call call, Path file) {
        desk.boundary().whyUnwritable(file, Disk.real(within)).ifPresent(why -> {
            throw new Refusal(call.text("path") + " " + why + ".");
        });
        return file;
    }

    /** The note goes first, so that after a kill the file itself tells whether the change was made. */
    private void apply(Call call, Path file, String before, String after, Runnable change) {
        notebook.put("change " + call.id(), before + " " + after);
        try {
            change.run();
        } catch (UncheckedIOException e) {
            // A full disk is not the agent's to put right.
            if (e.getCause() instanceof FileSystemException refused
                    && desk.boundary().place().toFile().getUsableSpace() > Desk.LARGEST_FILE) {
                throw new Refusal(desk.name(file) + " cannot be written: " + refused);
            }
            throw e;
        }
        desk.saw(file, after);
    }

    private boolean alreadyDone(Call call, Path file, String version) {
        Optional<String> note = notebook.get("change " + call.id());
        if (note.isEmpty() || note.get().startsWith(version + " ")) {
            return false;
        }
        if (note.get().endsWith(" " + version)) {
            desk.saw(file, version);
            return true;
        }
        // Neither version: it was done if the agent's own view has moved on since.
        return desk.seen(file)
                .filter(seen -> !note.get().startsWith(seen + " "))
                .isPresent();
    }

    private void requireAsSeen(Path file, String version) {
        if (!desk.seen(file).equals(Optional.of(version))) {
            throw new Refusal(desk.name(file) + " has changed since you read it. Read it again, and keep that change.");
        }
    }

    private void requireReplaceable(Path file) {
        if (notebook.get("made " + file).isEmpty() && desk.boundary().irreplaceable(file, Disk.real(within))) {
            throw new Refusal(desk.name(file) + " is the user's own: git ignores it, so a change could not be undone.");
        }
    }
}
