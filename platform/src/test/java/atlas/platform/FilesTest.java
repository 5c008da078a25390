package atlas.platform;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FilesTest {
    @TempDir
    Path folder;

    @Test
    void aListingSeesANewFileEvenWhenTheFoldersTimeIsSetBack() throws Exception {
        // Only a folder that has been at rest is remembered.
        var listings =
                new Listings(name -> name.endsWith(".xml"), Clock.offset(Clock.systemUTC(), Duration.ofMinutes(1)));
        Disk.write(folder.resolve("inner/a.txt"), "");
        FileTime before = Files.getLastModifiedTime(folder);
        Object tick = Files.getAttribute(folder, "unix:ctime");
        assertThat(listings.of(folder)).isSameAs(listings.of(folder));

        Disk.write(folder.resolve("report.xml"), "");
        do {
            Files.setLastModifiedTime(folder, before);
        } while (Files.getAttribute(folder, "unix:ctime").equals(tick));

        assertThat(listings.of(folder).files()).containsExactly(folder.resolve("report.xml"));
        assertThat(listings.of(folder).folders()).containsExactly(folder.resolve("inner"));
    }

    @Test
    void writingThroughALinkKeepsTheLinkAndTheMode() throws IOException {
        Path script = Files.writeString(folder.resolve("run.sh"), "old");
        Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwxr-x---"));
        Path link = Files.createSymbolicLink(folder.resolve("link"), script);

        Disk.write(link, "new");

        assertThat(link).isSymbolicLink();
        assertThat(script).hasContent("new").isExecutable();
        assertThat(Disk.list(folder)).containsExactly(link, script);
    }

    @Test
    void deletingAFolderDoesNotFollowItsLinks() throws IOException {
        Disk.write(folder.resolve("kept/notes"), "mine");
        Disk.write(folder.resolve("gone/file"), "");
        Files.createSymbolicLink(folder.resolve("gone/link"), folder.resolve("kept"));

        Disk.delete(folder.resolve("gone"));

        assertThat(Disk.filesUnder(folder)).containsExactly(folder.resolve("kept/notes"));
    }

    @Test
    void aTornLastLineIsNotReadAndIsReplacedByTheNext() throws IOException {
        Path file = folder.resolve("log");
        var log = new LogFile(file);
        log.append("one");
        Files.writeString(file, "tw", StandardOpenOption.APPEND);
        var lines = new ArrayList<String>();

        log.read(lines::add);
        log.append("three");

        assertThat(lines).containsExactly("one");
        assertThat(Files.readString(file)).isEqualTo("one\nthree\n");
    }

    @Test
    void aFileSavedOnWindowsReadsLikeAnyOther() {
        Disk.write(folder.resolve("ticket"), "\uFEFFone\r\ntwo\r\n");

        assertThat(Text.read(folder.resolve("ticket"))).isEqualTo("one\ntwo\n");
    }
}
