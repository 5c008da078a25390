package atlas.memory;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import atlas.platform.Disk;
import atlas.platform.Problem;
import atlas.platform.Text;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A Markdown list of entries of one kind, oldest first. Whatever else a person wrote in the file stays as it is. */
record ListFile(Path folder, Scope scope, Kind kind, boolean pending) {
    private static final int MAX_BYTES = 4_000_000;
    private static final String HEADER = "<!-- atlas memory, format 1: each list item is an entry -->";
    private static final Pattern OTHER_FORMAT = Pattern.compile("<!-- atlas memory, format (?!1\\b)(\\d+)");
    /** A list item with its indented lines, in bytes: the first may follow a BOM. */
    private static final Pattern ITEM =
            Pattern.compile("(?dm)(?:^|(?<=\\A\u00EF\u00BB\u00BF))[-*+] (.*+(?:\\n[ \\t]++\\S.*+)*+)\\n?");

    private static final Pattern STAMP = Pattern.compile(" <!-- (\\d{4}-[\\d:T-]{14}Z) ?([^<>]*) -->$");

    private record Item(Entry entry, int start, int end) {}

    Path path() {
        return folder.resolve((pending ? "proposed-" : "") + kind.word() + "s.md");
    }

    List<Entry> entries() {
        return items(bytes()).stream().map(Item::entry).toList();
    }

    Entry append(String text, String source) {
        String before = bytes();
        String newline = before.contains("\r\n") ? "\r\n" : "\n";
        String added = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
        String line = "- %s <!-- %s -->".formatted(text, (added + " " + source).strip());
        String lead = before.isEmpty() ? HEADER + newline : before.endsWith("\n") ? "" : newline;
        write(before + new String((lead + line + newline).getBytes(UTF_8), ISO_8859_1));
        return entry(text, added, source);
    }

    void remove(Entry entry) {
        String before = bytes();
        var kept = new StringBuilder();
        int from = 0;
        for (Item item : items(before)) {
            if (item.entry().id().equals(entry.id())) {
                kept.append(before, from, item.start());
                from = item.end();
            }
        }
        write(kept.append(before, from, before.length()).toString());
    }

    private List<Item> items(String bytes) {
        var items = new ArrayList<Item>();
        String added = "";
        for (Matcher item = ITEM.matcher(bytes); item.find(); ) {
            String text = oneLine(Text.of(item.group(1).getBytes(ISO_8859_1)));
            String source = "";
            Matcher stamp = STAMP.matcher(text);
            // An item that a person typed has no stamp, and counts as being as old as the one above.
            if (stamp.find()) {
                added = stamp.group(1);
                source = stamp.group(2);
                text = text.substring(0, stamp.start());
            }
            if (!text.isEmpty()) {
                items.add(new Item(entry(text, added, source), item.start(), item.end()));
            }
        }
        return items;
    }

    private Entry entry(String text, String added, String source) {
        String id = Text.digest(scope + " " + kind + " " + text).substring(0, 8);
        return new Entry(id, kind, text, scope, pending, added, source);
    }

    /** With a line break of any sort, a note could pose as a rule or as a part of a brief. */
    static String oneLine(String text) {
        return text.replaceAll("[\\p{Cc}\\p{Z}]+", " ").strip();
    }

    /** One character a byte, so that text in another encoding survives a change. UTF-16 becomes UTF-8. */
    private String bytes() {
        if (!Files.exists(path())) {
            return "";
        }
        if (Disk.io(() -> Files.size(path())) > MAX_BYTES) {
            throw Problem.usage(path() + " is too large.", "A memory file holds at most 4 MB.", "shorten or remove it");
        }
        String bytes = new String(Text.narrowed(Disk.read(path())), ISO_8859_1);
        Matcher format = OTHER_FORMAT.matcher(bytes.lines().findFirst().orElse(""));
        if (format.find()) {
            throw Problem.failed(
                    "Atlas cannot read " + path() + ".",
                    "It has format " + format.group(1) + ", and this version reads format 1.",
                    "update Atlas");
        }
        return bytes;
    }

    private void write(String bytes) {
        Disk.write(path(), bytes.getBytes(ISO_8859_1));
    }
}
