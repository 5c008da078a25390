package atlas.git;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Reads, compares and writes a repository's tree objects. Unlike an index, it visits only the folders that matter. */
final class Folders {
    private static final String FOLDER = "40000";

    /** A tree is, for each entry: its mode, a space, its name, a NUL, and the bytes of its id. */
    private record Stored(String id, String content) {}

    private final Batch reader;
    private final Batch writer;
    private final Batch comparer;

    Folders(Git git) {
        reader = new Batch(git.plumbing("cat-file", "--batch"));
        // A partial clone lacks the files that it has not checked out.
        writer = new Batch(git.plumbing("mktree", "-z", "--batch", "--missing"));
        // Even plumbing hides a moved pointer where .gitmodules says "ignore = all".
        comparer =
                new Batch(git.plumbing("diff-tree", "--stdin", "-r", "-z", "--no-renames", "--ignore-submodules=none"));
    }

    /** A commit's tree; the empty tree for the empty name that stands for no commit. */
    String of(String commit) {
        return commit.isEmpty() ? write(Map.of()) : require(commit).id();
    }

    /** Nothing keeps a tree that is in no commit from a git gc. */
    boolean has(String tree) {
        return find(tree).isPresent();
    }

    /** What stands at a raw path. */
    Entry entry(String tree, String path) {
        var entry = new Entry(FOLDER, tree);
        for (String name : path.split("/", -1)) {
            entry = entry.mode().equals(FOLDER) ? read(entry.id()).getOrDefault(name, Entry.NONE) : Entry.NONE;
        }
        return entry;
    }

    /** The files at or below a raw path, each as if it were new. */
    List<Delta> files(String tree, String path) {
        Entry entry = entry(tree, path);
        if (!entry.mode().equals(FOLDER)) {
            return entry.absent() ? List.of() : List.of(new Delta(path, Entry.NONE, entry));
        }
        return Delta.parse(compare("", entry.id())).stream()
                .map(file -> new Delta(path + "/" + file.rawPath(), file.before(), file.after()))
                .toList();
    }

    /** The fields of git's raw diff format, between two trees or commits. */
    List<String> compare(String from, String to) {
        String pair = of(from) + " " + of(to);
        // Git repeats a line that names no object, which marks the end of its answer.
        return comparer.ask(pair + "\n\n", output -> {
            if (!Batch.upTo('\n', output).equals(pair)) {
                throw new IOException("It cannot compare the trees " + pair + ".");
            }
            var fields = new ArrayList<String>();
            for (int first = output.read(); first != '\n'; first = output.read()) {
                fields.add((char) first + Batch.upTo('\0', output));
                fields.add(Batch.upTo('\0', output));
            }
            return fields;
        });
    }

    /** By raw path. An absent entry removes what is there, also a folder; any other replaces what is in its way. */
    String edit(String tree, Map<String, Entry> changes) {
        return changes.isEmpty() ? tree : write(changed(read(tree), changes));
    }

    private Map<String, Entry> changed(Map<String, Entry> entries, Map<String, Entry> changes) {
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

    private Map<String, Entry> read(String tree) {
        String content = require(tree).content();
        byte[] bytes = content.getBytes(ISO_8859_1);
        var entries = new TreeMap<String, Entry>();
        for (int at = 0; at < bytes.length; ) {
            int name = content.indexOf(' ', at) + 1;
            int id = content.indexOf('\0', name) + 1;
            int end = id + tree.length() / 2;
            String mode = Integer.toOctalString(Integer.parseInt(content, at, name - 1, 8));
            entries.put(
                    content.substring(name, id - 1),
                    new Entry(mode, HexFormat.of().formatHex(bytes, id, end)));
            at = end;
        }
        return entries;
    }

    private Stored require(String name) {
        return find(name).orElseThrow(() -> Git.failure("It has no tree for " + name + "."));
    }

    private Optional<Stored> find(String name) {
        return reader.ask(name + "^{tree}\n", output -> {
            String[] header = Batch.upTo('\n', output).split(" ", -1);
            if (!header[1].equals("tree")) {
                return Optional.empty();
            }
            String content = new String(output.readNBytes(Integer.parseInt(header[2])), ISO_8859_1);
            var unused = Batch.upTo('\n', output);
            return Optional.of(new Stored(header[0], content));
        });
    }

    private String write(Map<String, Entry> entries) {
        var listing = new StringBuilder();
        entries.forEach((name, entry) -> {
            String type = entry.mode().equals(FOLDER) ? "tree" : entry.pointer() ? "commit" : "blob";
            listing.append(entry.mode() + " " + type + " " + entry.id() + "\t" + name + "\0");
        });
        return writer.ask(listing + "\0", output -> Batch.upTo('\n', output));
    }
}
