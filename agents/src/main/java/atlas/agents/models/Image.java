package atlas.agents.models;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import atlas.platform.Disk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;

/** An image on its way to a model. */
public record Image(String name, String type, String base64) {
    /** Anthropic takes 5 MB, counted in Base64. */
    public static final int LARGEST = 3_670_016;

    /** For all the images of one request, which is held in memory several times over. */
    public static final int ROOM = 4 << 20;

    private static final Map<String, String> STARTS = Map.of(
            "image/png", "\u0089PNG\r\n.*",
            "image/jpeg", "\u00FF\u00D8\u00FF.*",
            "image/gif", "GIF8[79]a.*",
            "image/webp", "RIFF....WEBP.*");

    /** Its media type, if it is of a kind that providers take. They refuse one that is labelled wrongly. */
    public static Optional<String> type(byte[] bytes) {
        String start = new String(bytes, 0, Math.min(bytes.length, 12), ISO_8859_1);
        return STARTS.keySet().stream()
                .filter(type -> start.matches("(?s)" + STARTS.get(type)))
                .findFirst();
    }

    static Optional<Image> read(Path file) {
        if (!Files.isRegularFile(file) || file.toFile().length() > LARGEST) {
            return Optional.empty();
        }
        byte[] bytes = Disk.read(file);
        return type(bytes)
                .map(type -> new Image(
                        String.valueOf(file.getFileName()),
                        type,
                        Base64.getEncoder().encodeToString(bytes)));
    }
}
