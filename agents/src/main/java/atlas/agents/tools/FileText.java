package atlas.agents.tools;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import atlas.agents.tools.Tool.Refusal;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A file as an agent sees it, with LF line ends and no BOM, and the way back to its bytes. A byte that is not UTF-8
 * is read as Latin-1.
 */
final class FileText {
    private static final Pattern LINE = Pattern.compile("[^\n]*+\n|[^\n]++");

    private final byte[] bytes;
    private final int bom;
    private final String text;
    /** Positions in the text of the characters that are one stray byte, and of the line ends that are CRLF. */
    private final BitSet stray = new BitSet();

    private final BitSet crlf = new BitSet();

    private FileText(byte[] bytes) {
        this.bytes = bytes;
        bom = bytes.length >= 3 && bytes[0] == (byte) 0xEF && bytes[1] == (byte) 0xBB && bytes[2] == (byte) 0xBF
                ? 3
                : 0;
        var in = ByteBuffer.wrap(bytes, bom, bytes.length - bom);
        var decoded = CharBuffer.allocate(bytes.length);
        var strayInDecoded = new BitSet();
        var decoder = UTF_8.newDecoder();
        while (decoder.decode(in, decoded, true).isError()) {
            strayInDecoded.set(decoded.position());
            decoded.put((char) (in.get() & 0xFF));
        }
        decoded.flip();
        var plain = new StringBuilder(decoded.length());
        for (int i = 0; i < decoded.length(); i++) {
            if (decoded.get(i) == '\r' && i + 1 < decoded.length() && decoded.get(i + 1) == '\n') {
                crlf.set(plain.length());
                continue;
            }
            if (strayInDecoded.get(i)) {
                stray.set(plain.length());
            }
            plain.append(decoded.get(i));
        }
        text = plain.toString();
    }

    /** Empty for a binary file, by git's test: a NUL in the first 8,000 bytes. */
    static Optional<FileText> of(byte[] bytes) {
        for (int i = 0; i < Math.min(bytes.length, 8_000); i++) {
            if (bytes[i] == 0) {
                return Optional.empty();
            }
        }
        return Optional.of(new FileText(bytes));
    }

    /** Text from a model, in the form of {@link #text}. */
    static String plain(String text) {
        return text.replace("\r\n", "\n");
    }

    String text() {
        return text;
    }

    /** The file with a range of its text replaced. What it repeats, at either end or as whole lines, keeps its bytes. */
    byte[] replace(int start, int end, String replacement) {
        int from = start;
        int to = end;
        int first = 0;
        int last = replacement.length();
        while (from < to && first < last && text.codePointAt(from) == replacement.codePointAt(first)) {
            int width = Character.charCount(text.codePointAt(from));
            from += width;
            first += width;
        }
        while (from < to && first < last && text.codePointBefore(to) == replacement.codePointBefore(last)) {
            int width = Character.charCount(text.codePointBefore(to));
            to -= width;
            last -= width;
        }
        var out = new ByteArrayOutputStream(bytes.length + last - first);
        out.write(bytes, 0, offset(from));
        List<String> lines = LINE.matcher(replacement.substring(first, last))
                .results()
                .map(MatchResult::group)
                .toList();
        Map<String, Deque<String>> old = spellings(lines, from, to);
        UnaryOperator<String> speller = speller(from, to);
        for (String line : lines) {
            String same = Objects.requireNonNull(old.get(line)).poll();
            out.writeBytes((same != null ? same : speller.apply(line)).getBytes(ISO_8859_1));
        }
        int rest = offset(to);
        out.write(bytes, rest, bytes.length - rest);
        return out.toByteArray();
    }

    /** For each wanted line, its bytes wherever it stands in a range, with a character for each byte. */
    private Map<String, Deque<String>> spellings(List<String> wanted, int from, int to) {
        var spellings = new HashMap<String, Deque<String>>();
        wanted.forEach(line -> spellings.put(line, new ArrayDeque<>(1)));
        Matcher spelt = LINE.matcher(new String(bytes, ISO_8859_1)).region(offset(from), offset(to));
        for (Matcher line = LINE.matcher(text).region(from, to); line.find() && spelt.find(); ) {
            Optional.ofNullable(spellings.get(line.group())).ifPresent(same -> same.add(spelt.group()));
        }
        return spellings;
    }

    /**
     * Gives the bytes of a new line for a range. It ends as the line that it goes into does, or at the file's end as
     * the one before. A stray byte of the range stays one, as the file may be in an encoding such as GBK.
     */
    private UnaryOperator<String> speller(int from, int to) {
        int next = text.indexOf('\n', from);
        int lineEnd = next >= 0 ? next : text.lastIndexOf('\n');
        String ending = lineEnd >= 0 && crlf.get(lineEnd) ? "\r\n" : "\n";
        boolean latin1 = !stray.isEmpty() && text.chars().filter(c -> c > 0x7F).count() == stray.cardinality();
        var oneByte = new BitSet();
        oneByte.set(0, latin1 ? 0x100 : 0x80);
        stray.get(from, to).stream().forEach(at -> oneByte.set(text.charAt(from + at)));
        return line -> {
            var spelt = new StringBuilder();
            line.replace("\n", ending).codePoints().forEach(c -> {
                if (latin1 && !oneByte.get(c)) {
                    throw new Refusal(
                            "The file is Latin-1, which lacks a character of the new text. Use an escape for it.");
                }
                String one = Character.toString(c);
                spelt.append(oneByte.get(c) ? one : new String(one.getBytes(UTF_8), ISO_8859_1));
            });
            return spelt.toString();
        };
    }

    private int offset(int position) {
        int offset = bom;
        for (int i = 0; i < position; i++) {
            char c = text.charAt(i);
            if (c < 0x80 || stray.get(i)) {
                offset += crlf.get(i) ? 2 : 1;
            } else {
                // Each half of a surrogate pair stands for two of its four bytes.
                offset += c < 0x800 || Character.isSurrogate(c) ? 2 : 3;
            }
        }
        return offset;
    }
}
