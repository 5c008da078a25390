package atlas.git;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import atlas.platform.Disk;
import atlas.platform.Os;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Makes a file that git has written like the one that it replaces, in what a tree does not record. */
record Likeness(Trees trees, Delta delta) {
    private static final Pattern BARE_LF = Pattern.compile("(?<!\r)\n");

    void give(Path fresh, Path old) {
        if (Math.max(fresh.toFile().length(), old.toFile().length()) <= Trees.LARGEST_MERGE) {
            giveLineEnds(fresh, new String(Disk.read(old), ISO_8859_1));
        }
        if (Os.HERE != Os.WINDOWS && delta.before().mode().equals(delta.after().mode())) {
            Disk.io(() -> Files.setPosixFilePermissions(fresh, Files.getPosixFilePermissions(old)));
        }
    }

    /** Only where git converts line ends, which shows in its taking both forms for the same content. */
    private void giveLineEnds(Path fresh, String old) {
        String written = new String(Disk.read(fresh), ISO_8859_1);
        String plain = written.replace("\r\n", "\n");
        long crlf = old.split("\r\n", -1).length - 1L;
        String like = crlf > BARE_LF.matcher(old).results().count() ? plain.replace("\n", "\r\n") : plain;
        byte[] bytes = like.getBytes(ISO_8859_1);
        if (!like.equals(written)
                && trees.store(bytes, "--path=" + delta.path())
                        .equals(delta.after().id())) {
            Disk.write(fresh, bytes);
        }
    }
}
