package atlas.platform;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Collection;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Text as people save it, and the few ways in which Atlas shortens and compares it. */
public final class Text {
    private static final int LONG = 32 << 10;
    private static final int TOO_LONG_TO_KEEP = 2 << 20;
    private static final Memo<String, String> DIGESTS = new Memo<>(4);

    private static final Pattern UNSEEN =
            Pattern.compile("[\\p{Cc}\\x{202A}-\\x{202E}\\x{2066}-\\x{2069}\\x{E0000}-\\x{E007F}&&[^\\n\\t]]");

    private Text() {}

    /** UTF-8 with LF line ends and no BOM. For reading only: whatever is written back works on bytes. */
    public static String of(byte[] bytes) {
        String text = new String(bytes, UTF_8).replace("\r\n", "\n");
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }

    public static String read(Path file) {
        return of(narrowed(Disk.read(file)));
    }

    /** Empty where there is no such file. */
    public static String readIfAny(Path file) {
        return Files.isRegularFile(file) ? read(file) : "";
    }

    /** UTF-16 with its BOM, as Windows PowerShell's {@code >} writes it, becomes UTF-8. Other bytes stay. */
    public static byte[] narrowed(byte[] bytes) {
        String start = new String(bytes, 0, Math.min(bytes.length, 2), ISO_8859_1);
        return start.equals("\u00FF\u00FE") || start.equals("\u00FE\u00FF")
                ? new String(bytes, UTF_16).getBytes(UTF_8)
                : bytes;
    }

    /** A file that ships in the jar, beside {@code owner}. */
    public static String resource(Class<?> owner, String name) {
        try (InputStream in = Objects.requireNonNull(owner.getResourceAsStream(name), name)) {
            return of(in.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static String digest(String text) {
        return digest(text.getBytes(UTF_8));
    }

    /** 64 bits of SHA-256: enough to tell versions of one thing apart. */
    public static String digest(byte[] bytes) {
        // A long plan is digested at every step, and comparing it is ten times quicker.
        return bytes.length > LONG && bytes.length < TOO_LONG_TO_KEEP
                ? DIGESTS.get(new String(bytes, ISO_8859_1), () -> sha256(bytes))
                : sha256(bytes);
    }

    private static String sha256(byte[] bytes) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes), 0, 8);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    /** One line of at most {@code width} characters, with an ellipsis where it was cut. */
    public static String line(String text, int width) {
        String line = text.strip().replaceAll("\\s+", " ");
        if (line.codePointCount(0, line.length()) <= width) {
            return line;
        }
        return line.substring(0, line.offsetByCodePoints(0, width - 1)) + "…";
    }

    /** As {@link #line}, but cut between words where that keeps at least half. */
    public static String words(String text, int width) {
        String line = line(text, width);
        int space = line.lastIndexOf(' ');
        return space > width / 2 && !line.equals(line(text, Integer.MAX_VALUE)) ? line.substring(0, space) + "…" : line;
    }

    /** Without controls, and without the characters that hide text from a person or turn it round. */
    public static String printable(String text) {
        return UNSEEN.matcher(text).replaceAll("");
    }

    /** A name as it is typed into a shell. */
    public static String quoted(String word) {
        return word.matches("[\\w./:@+-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }

    public static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    public static Optional<String> nearest(String word, Collection<String> names) {
        String lower = word.toLowerCase(Locale.ROOT);
        return names.stream()
                .min(Comparator.comparing(
                        name -> LevenshteinDistance.getDefaultInstance().apply(lower, name.toLowerCase(Locale.ROOT))));
    }
}
