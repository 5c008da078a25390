package atlas.dossier;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import atlas.agents.models.Image;
import atlas.dossier.Dossier.Kind;
import atlas.platform.Secrets;
import atlas.platform.Text;
import atlas.project.Workspace;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A file in the form in which it is kept. Its first bytes say what it is, whatever it is called. */
final class Document {
    static final int LARGEST = 20 << 20;

    /** Under the 4 MB that the read tool opens. */
    static final int LARGEST_TEXT = 3 << 20;

    /** Why a file cannot be kept. */
    static final class Unusable extends RuntimeException {
        Unusable(String why) {
            super(why);
        }
    }

    private final Kind kind;
    private final String extension;
    private final byte[] bytes;
    private final int lines;
    private final Optional<Pdf> pdf;

    private Document(Kind kind, String extension, byte[] bytes, int lines, Optional<Pdf> pdf) {
        this.kind = kind;
        this.extension = extension;
        this.bytes = bytes;
        this.lines = lines;
        this.pdf = pdf;
    }

    static Document ticket(String markdown, Workspace workspace) {
        return text(Kind.TICKET, ".md", markdown, workspace);
    }

    static Document of(byte[] bytes, Workspace workspace) {
        Optional<String> image = Image.type(bytes);
        if (image.isPresent()) {
            if (bytes.length > Image.LARGEST) {
                throw new Unusable("An image may have 3.5 MB.");
            }
            String extension = "." + image.get().replace("image/", "").replace("jpeg", "jpg");
            return new Document(Kind.IMAGE, extension, bytes, 0, Optional.empty());
        }
        String start = new String(bytes, 0, Math.min(bytes.length, 8_000), ISO_8859_1);
        if (start.stripLeading().startsWith("%PDF-")) {
            Pdf read = Pdf.read(bytes, workspace.environment());
            var safe = new Pdf(withoutSecrets(read.text(), workspace), read.pages(), read.gap());
            return new Document(Kind.PDF, ".pdf", bytes, 0, Optional.of(safe));
        }
        byte[] narrow = Text.narrowed(bytes);
        if (IntStream.range(0, Math.min(narrow.length, start.length())).anyMatch(at -> narrow[at] == 0)) {
            throw new Unusable("It is not text, a PDF, or a PNG, JPEG, GIF or WebP image.");
        }
        if (bytes.length > LARGEST_TEXT) {
            throw new Unusable("A text may have 3 MB.");
        }
        // As .txt, no test runner runs it and no host takes it for its instructions, as it would an AGENTS.md.
        return text(Kind.TEXT, ".txt", Text.of(narrow), workspace);
    }

    private static Document text(Kind kind, String extension, String text, Workspace workspace) {
        String safe = withoutSecrets(text, workspace);
        return new Document(
                kind, extension, safe.getBytes(UTF_8), (int) safe.lines().count(), Optional.empty());
    }

    /** People paste logs and settings into tickets. Lines keep their numbers. */
    private static String withoutSecrets(String text, Workspace workspace) {
        Secrets secrets = workspace.secrets();
        return secrets.mask(text)
                .lines()
                .map(line -> line.replace("\0", ""))
                .map(new KeyRemover(secrets))
                .collect(Collectors.joining("\n", "", "\n"));
    }

    Kind kind() {
        return kind;
    }

    String extension() {
        return extension;
    }

    byte[] bytes() {
        return bytes;
    }

    int length() {
        return pdf.map(Pdf::pages).orElse(lines);
    }

    Optional<byte[]> extracted() {
        return pdf.map(read -> read.text().getBytes(UTF_8));
    }

    Optional<String> gap() {
        return kind == Kind.TEXT && new String(bytes, UTF_8).contains("\uFFFD")
                ? Optional.of("the characters that are not UTF-8 (shown as \uFFFD)")
                : pdf.flatMap(Pdf::gap);
    }

    /** A private key goes on for lines after the one that gives it away. */
    private static final class KeyRemover implements UnaryOperator<String> {
        private final Secrets secrets;
        private boolean inKey;

        KeyRemover(Secrets secrets) {
            this.secrets = secrets;
        }

        @Override
        public String apply(String line) {
            if (inKey && line.strip().matches("[A-Za-z0-9+/=]*|[\\w-]+: .*")) {
                return "";
            }
            inKey = line.contains("-----BEGIN") && line.contains("PRIVATE KEY");
            return secrets.kindIn(line)
                    .map("[A line with %s was removed.]"::formatted)
                    .orElse(line);
        }
    }
}
