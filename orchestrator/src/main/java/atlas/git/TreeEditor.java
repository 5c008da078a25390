package atlas.git;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import atlas.git.Trees.Entry;
import atlas.platform.Program;
import java.io.EOFException;
import java.io.IOException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.TreeMap;

/** Changes some paths of a tree. Unlike an index, it reads and writes only the folders on the way to them. */
final class TreeEditor {
    private static final String FOLDER = "40000";

    private final Program.Running reader;
    private final Program.Running writer;

    private TreeEditor(Git git) {
        reader = git.plumbing("cat-file", "--batch").start();
        // A partial clone lacks the files that it has not checked out.
        writer = git.plumbing("mktree", "-z", "--batch", "--missing").start();
    }

    /** By raw path. An absent entry removes what is there, also a folder; any other replaces what is in its way. */
    static String edit(Git git, String tree, Map<String, Entry> changes) {
        if (changes.isEmpty()) {
            return tree;
        }
        var editor = new TreeEditor(git);
        try {
            return editor.write(editor.changed(editor.read(tree), changes));
        } catch (IOException e) {
            throw Git.failure(e.getMessage() + " " + editor.reader.finish().err()
                    + editor.writer.finish().err());
        } finally {
            editor.reader.finish();
            editor.writer.finish();
        }
    }

    private Map<String, Entry> changed(Map<String, Entry> entries, Map<String, Entry> changes) throws IOException {
        Map<String, Entry> here = new HashMap<>();
        Map<String, Map<String, Entry>> below = new HashMap<>();
        changes.forEach((path, entry) -> {
            String[] parts = path.split("/", 2);
            (parts.length == 1 ? here : below.computeIfAbsent(parts[0], name -> new HashMap<>()))
                    .put(parts[parts.length - 1], entry);
        });
        here.keySet().forEach(entries::remove);
        for (var folder : below.entrySet()) {
            Entry old = entries.get(folder.getKey());
            Map<String, Entry> inside = new TreeMap<>();
            if (old != null && old.mode().equals(FOLDER)) {
                inside = read(old.id());
                entries.remove(folder.getKey());
            }
            if (!changed(inside, folder.getValue()).isEmpty()) {
                entries.put(folder.getKey(), new Entry(FOLDER, write(inside)));
            }
        }
        here.values().removeIf(Entry::absent);
        entries.putAll(here);
        return entries;
    }

    /** A stored tree is, for each entry: its mode, a space, its name, a NUL, and the bytes of its id. */
    private Map<String, Entry> read(String tree) throws IOException {
        String header = ask(reader, tree + "\n");
        if (!header.startsWith(tree + " tree ")) {
            throw new IOException("It has no tree " + tree + ".");
        }
        int size = Integer.parseInt(header.substring(header.lastIndexOf(' ') + 1));
        byte[] bytes = reader.output().readNBytes(size + 1);
        String text = new String(bytes, ISO_8859_1);
        var entries = new TreeMap<String, Entry>();
        for (int at = 0; at < size; ) {
            int name = text.indexOf(' ', at) + 1;
            int id = text.indexOf('\0', name) + 1;
            int end = id + tree.length() / 2;
            String mode = Integer.toOctalString(Integer.parseInt(text, at, name - 1, 8));
            entries.put(
                    text.substring(name, id - 1), new Entry(mode, HexFormat.of().formatHex(bytes, id, end)));
            at = end;
        }
        return entries;
    }

    private String write(Map<String, Entry> entries) throws IOException {
        var listing = new StringBuilder();
        entries.forEach((name, entry) -> {
            String type = entry.mode().equals(FOLDER) ? "tree" : entry.mode().equals("160000") ? "commit" : "blob";
            listing.append(entry.mode() + " " + type + " " + entry.id() + "\t" + name + "\0");
        });
        return ask(writer, listing + "\0");
    }

    private static String ask(Program.Running git, String question) throws IOException {
        git.input().write(question.getBytes(ISO_8859_1));
        git.input().flush();
        var line = new StringBuilder();
        for (int next = git.output().read(); next != '\n'; next = git.output().read()) {
            if (next < 0) {
                throw new EOFException("It gave no answer.");
            }
            line.append((char) next);
        }
        return line.toString();
    }
}
