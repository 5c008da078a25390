package atlas.project;

import atlas.platform.Disk;
import atlas.platform.Problem;
import atlas.platform.Text;
import atlas.trackers.Trackers;
import java.io.File;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;

/** Works out what the argument of {@code atlas run} means. */
public final class Tickets {
    /** A longer ticket would crowd the code out of the planner's context. */
    public static final int MAX_BYTES = 200_000;

    private Tickets() {}

    /** {@code changes} are the names of the changes, open or archived. */
    public static Ticket read(
            String argument, Path here, InputStream standardInput, Collection<String> changes, Trackers trackers) {
        if (argument.equals("-")) {
            return described(limited(standardInput, "Standard input"), "Standard input", trackers);
        }
        // Unlike Path, File takes any sentence as a name and just finds nothing there.
        File file = new File(argument).isAbsolute() ? new File(argument) : new File(here.toFile(), argument);
        if (changes.contains(argument) || (file.isDirectory() && changes.contains(file.getName()))) {
            return new Ticket.Change(file.getName());
        }
        if (file.exists() && !file.isDirectory() && !argument.isBlank()) {
            return described(
                    Disk.io(() -> {
                        try (InputStream in = Files.newInputStream(file.toPath())) {
                            return limited(in, argument);
                        }
                    }),
                    argument,
                    trackers);
        }
        Ticket sentence = described(argument, "The ticket", trackers);
        if (sentence instanceof Ticket.Words
                && !argument.strip().matches("(?s).*\\s.*")
                && !Mentions.UNSPACED.matcher(argument).find()) {
            throw Problem.usage(
                    "\"%s\" is not a ticket.".formatted(argument),
                    "It is no change, no file, no key and no sentence."
                            + Text.nearest(argument, changes)
                                    .map(" The nearest change is %s."::formatted)
                                    .orElse(""),
                    "atlas run " + Text.nearest(argument, changes).orElse("\"<what to build, in a sentence>\""));
        }
        return sentence;
    }

    private static String limited(InputStream in, String source) {
        byte[] bytes = Disk.io(() -> in.readNBytes(MAX_BYTES + 1));
        if (bytes.length > MAX_BYTES) {
            throw Problem.usage(
                    source + " is too long for a ticket.",
                    "A ticket may have %,d bytes.".formatted(MAX_BYTES),
                    "keep the detail in a file of the repository, and: atlas run \"<what to build>, as <file> describes\"");
        }
        return Text.of(Text.narrowed(bytes));
    }

    private static Ticket described(String text, String source, Trackers trackers) {
        if (text.isBlank()) {
            throw Problem.usage(source + " is empty.", "There is nothing to plan.", "atlas run \"<what to build>\"");
        }
        if (text.indexOf('\0') >= 0) {
            throw Problem.usage(
                    source + " is not text.",
                    "It is a binary file, or UTF-16 without a byte order mark.",
                    "save it as UTF-8 text, then: atlas run <file>");
        }
        Mentions mentions = Mentions.in(text, trackers);
        if (!mentions.pointsOnly()) {
            return new Ticket.Words(text.strip());
        }
        String meant = mentions.all().stream()
                .filter(trackers::knows)
                .findFirst()
                .orElse(mentions.all().get(0));
        try {
            return new Ticket.Tracked(text.strip(), trackers.item(meant).source());
        } catch (Problem problem) {
            throw mentions.unreadIn(text, problem);
        }
    }
}
