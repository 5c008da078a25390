package atlas.decisions;

import static java.nio.charset.StandardCharsets.UTF_8;

import atlas.platform.Disk;
import atlas.platform.Problem;
import atlas.platform.Text;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Markdown in which each "## " heading has a list of "Name: value" items. An edit leaves all other lines alone. */
final class Sheet {
    private static final int MAX_BYTES = 1 << 20;
    private static final Pattern FIELD = Pattern.compile("(?s)[-*+] (\\p{Alpha}[\\p{Alpha} ]{0,20}?)(?: \\d+)?:(.*)");
    /** A heading, a rule or a comment, which people put below a list. */
    private static final Pattern NO_VALUE = Pattern.compile("(?s)#{1,6} .*|[-*_]{3,} *|<!--.*");

    private static final Pattern CONFLICT = Pattern.compile("(?m)^(?:<{7}|>{7}) ");

    /** A heading, and its lines up to the next. */
    static final class Card {
        private final String heading;
        private final List<List<String>> items = new ArrayList<>();

        private Card(String line) {
            heading = line.replaceFirst("^## ", "").strip();
            items.add(new ArrayList<>(List.of(line)));
        }

        String heading() {
            return heading;
        }

        boolean isBare() {
            return text().lines().count() == 1;
        }

        List<String> all(String name) {
            return items.stream()
                    .filter(item -> isField(item, name))
                    .map(item -> String.join("\n", item)
                            .substring(item.get(0).indexOf(':') + 1)
                            .replace("\n  ", "\n")
                            .strip())
                    .toList();
        }

        String get(String name) {
            return String.join("\n", all(name)).strip();
        }

        /** Further lines are indented, so no text can pose as a heading or as another item. */
        Card add(String name, String value) {
            String item = ("- " + name + ": " + value.strip().replaceAll("\\R", "\n  ")).strip();
            List<String> last = items.get(items.size() - 1);
            var lines = new ArrayList<>(List.of(item.split("\n", -1)));
            while (items.size() > 1 && last.get(last.size() - 1).isBlank()) {
                lines.add(last.remove(last.size() - 1));
            }
            items.add(lines);
            return this;
        }

        Card addIfAny(String name, String value) {
            return value.isBlank() ? this : add(name, value);
        }

        void remove(String name) {
            items.removeIf(item -> isField(item, name));
        }

        private void take(String line) {
            if (FIELD.matcher(line).matches() || (NO_VALUE.matcher(line).matches() && endsWithEmptyField())) {
                items.add(new ArrayList<>());
            }
            items.get(items.size() - 1).add(line);
        }

        private boolean endsWithEmptyField() {
            Matcher field = FIELD.matcher(String.join("\n", items.get(items.size() - 1)));
            return field.matches() && field.group(2).isBlank();
        }

        private String text() {
            return items.stream()
                    .flatMap(List::stream)
                    .collect(Collectors.joining("\n"))
                    .stripTrailing();
        }

        private static boolean isField(List<String> item, String name) {
            Matcher field = FIELD.matcher(item.get(0));
            return field.matches() && field.group(1).equalsIgnoreCase(name);
        }
    }

    private final List<Card> cards = new ArrayList<>();

    Sheet(String text) {
        for (String line : text.split("\n", -1)) {
            if (cards.isEmpty() || line.startsWith("## ")) {
                cards.add(new Card(line));
            } else {
                cards.get(cards.size() - 1).take(line);
            }
        }
    }

    /** {@code preface} starts a file that does not exist yet. */
    static Sheet read(Path file, String preface) {
        if (!Files.exists(file) && !Files.isSymbolicLink(file)) {
            return new Sheet(preface);
        }
        if (Files.isSymbolicLink(file) || Disk.io(() -> Files.size(file)) > MAX_BYTES) {
            throw Problem.usage(
                    "Atlas cannot use " + file + ".",
                    "It must be a plain file of at most 1 MB.",
                    "put that right, then run the command again");
        }
        String text = Text.read(file);
        if (CONFLICT.matcher(text).find()) {
            throw Problem.usage(
                    "Atlas cannot use " + file + ", which has a merge conflict.",
                    "Its marks would be read as what people have decided.",
                    "keep the sections that should stand, delete the marks, then run the command again");
        }
        return new Sheet(text);
    }

    List<Card> cards() {
        return cards;
    }

    Card append(String heading) {
        var card = new Card("## " + Question.oneLine(heading));
        card.take("");
        cards.add(card);
        return card;
    }

    String text() {
        return cards.stream().map(Card::text).collect(Collectors.joining("\n\n", "", "\n"));
    }

    void write(Path file) {
        byte[] bytes = Files.exists(file) ? Disk.read(file) : new byte[0];
        String before = new String(bytes, UTF_8);
        if (!Arrays.equals(bytes, before.getBytes(UTF_8))) {
            throw Problem.usage(
                    "Atlas cannot add to " + file + ".",
                    "It is not UTF-8, so that would damage its text.",
                    "save it as UTF-8, then: atlas resume");
        }
        Disk.write(file, before.contains("\r\n") ? text().replace("\n", "\r\n") : text());
    }
}
