package atlas.agents.models;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import atlas.platform.Disk;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/**
 * An image on its way to a model.
 *
 * @param standIn takes the place of its Base64 until the request is written, as a request is copied many times
 */
public record Image(Path file, String type, String standIn) {
    /** Anthropic takes 5 MB, counted in Base64. */
    public static final int LARGEST = 3_670_016;

    /** For all the images of one request, which is held in memory while it is sent. */
    public static final int ROOM = 4 << 20;

    /** A multiple of three, so that only the last piece's Base64 is padded. */
    private static final int PIECE = 3 << 14;

    private static final int START = 12;
    private static final Map<String, String> STARTS = Map.of(
            "image/png", "\u0089PNG\r\n.*",
            "image/jpeg", "\u00FF\u00D8\u00FF.*",
            "image/gif", "GIF8[79]a.*",
            "image/webp", "RIFF....WEBP.*");

    /** Its media type, if it is of a kind that providers take. They refuse one that is labelled wrongly. */
    public static Optional<String> type(byte[] bytes) {
        String start = new String(bytes, 0, Math.min(bytes.length, START), ISO_8859_1);
        return STARTS.keySet().stream()
                .filter(type -> start.matches("(?s)" + STARTS.get(type)))
                .findFirst();
    }

    public static Optional<Image> at(Path file) {
        if (!Files.isRegularFile(file) || file.toFile().length() > LARGEST) {
            return Optional.empty();
        }
        return type(Disk.head(file, START))
                .map(type -> new Image(file, type, UUID.randomUUID().toString().replace("-", "")));
    }

    /** Writes a request with each stand-in, in their order, replaced by its image. */
    public static void write(byte[] request, List<Image> images, OutputStream out) throws IOException {
        int from = 0;
        for (Image image : images) {
            int at = new String(request, ISO_8859_1).indexOf(image.standIn, from);
            out.write(request, from, at - from);
            try (InputStream in = Files.newInputStream(image.file)) {
                for (byte[] piece = in.readNBytes(PIECE); piece.length > 0; piece = in.readNBytes(PIECE)) {
                    out.write(Base64.getEncoder().encode(piece));
                }
            }
            from = at + image.standIn.length();
        }
        out.write(request, from, request.length - from);
    }

    public String name() {
        return String.valueOf(file.getFileName());
    }

    public String base64() {
        return Base64.getEncoder().encodeToString(Disk.read(file));
    }
}
