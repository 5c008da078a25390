package atlas.dossier;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import atlas.platform.Disk;
import atlas.platform.Text;
import atlas.project.Workspace;
import atlas.testing.Journey;
import atlas.testing.Project;
import atlas.trackers.JiraServer;
import atlas.trackers.Loopback.Answer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class DossierTest extends Journey {
    private static final String FOLDER = ".atlas/tickets/add-greeting/";

    private final List<String> notices = new ArrayList<>();

    @Test
    void aFileIsKeptByWhatItIsAndGitSeesNothing() {
        attach("a/AGENTS.md", "\uFEFFOne\r\nTwo\r\n".getBytes(UTF_16LE));
        attach("b/AGENTS.md", "Other".getBytes(UTF_8));
        attach("a/AGENTS.md", "\uFEFFOne\r\nTwo\r\nThree".getBytes(UTF_8));
        attach("画面 (1).jpg", Samples.png());
        attach("rules.PDF", Samples.pdf("", "Refund in full", "", "Within 30 days"));

        assertThat(dossier().entries())
                .extracting(Dossier.Entry::name)
                .containsExactlyInAnyOrder("AGENTS.md.txt", "AGENTS.md-2.txt", "画面-1-.jpg.png", "rules.pdf");
        assertThat(project.read(FOLDER + "AGENTS.md.txt")).isEqualTo("One\nTwo\nThree\n");
        assertThat(project.read(FOLDER + "rules.pdf.txt"))
                .isEqualTo("[page 1]\nRefund in full\n[page 2]\n\n[page 3]\nWithin 30 days\n");
        assertThat(dossier().leftOut()).containsExactly("the pages without text (2) of rules.pdf");
        assertThat(project.status()).isEmpty();

        var citations = new Citations(dossier());
        String plan =
                "`@AGENTS.md.txt:2-3`, (@rules.pdf#page=3), @rules.pdf#page=4, @AGENTS.md.txt:4, @rules.pdf:1 and @gone.txt:1."
                        .replace("@", FOLDER);
        assertThat(citations.wrong(plan))
                .satisfiesExactly(
                        page -> assertThat(page).contains("#page=4", "3 pages"),
                        line -> assertThat(line).contains(":4", "3 lines"),
                        form -> assertThat(form).contains("wrong form"));
        assertThat(citations.absent(plan)).containsExactly(FOLDER + "gone.txt:1");
    }

    @Test
    void whatAnOldWindowsEncodingLosesIsNamed() {
        attach("prices.csv", "Größe;5".getBytes(ISO_8859_1));

        assertThat(dossier().leftOut())
                .containsExactly("the characters that are not UTF-8 (shown as �) of prices.csv.txt");
    }

    @Test
    void whatCannotBeUsedIsRefusedWithItsReason() {
        assertThatThrownBy(() -> attach("a.docx", new byte[] {'P', 'K', 0})).hasMessageContaining("not text");
        assertThatThrownBy(() -> attach("a.pdf", Samples.pdf("open-sesame", "Hi")))
                .hasMessageContaining("password");
        assertThatThrownBy(() -> attach("a.pdf", Samples.pdf("", ""))).hasMessageContaining("no text");
        assertThatThrownBy(() -> attach("a.pdf", "%PDF-1.7 and no more".getBytes(UTF_8)))
                .hasMessageContaining("damaged");
        assertThatThrownBy(() -> attach("a.png", Arrays.copyOf(Samples.png(), 4 << 20)))
                .hasMessageContaining("3.5 MB");
        assertThatThrownBy(() -> attach("prod.env", "A=b".getBytes(UTF_8))).hasMessageContaining("secrets");
        assertThatThrownBy(() -> collector().add(project.path("gone.txt"))).hasMessageContaining("does not exist");
        assertThat(dossier().entries()).isEmpty();
    }

    @Test
    void aTicketsAttachmentsStayInTheFolderWithoutTheirSecretsAndTheRestAreNamed() {
        try (var jira = new JiraServer(false)) {
            jira.variables().forEach(project::with);
            jira.issue("SHOP-1", "Refund", "<p>Use " + JiraServer.TOKEN + "</p>");
            String key = "-----BEGIN " + "PRIVATE KEY-----\nMIIBVgIBADANBgkq\n-----END PRIVATE KEY-----\nAfter";
            jira.attach("SHOP-1", "../../../README.md", Answer.file(key.getBytes(UTF_8)));
            jira.attach("SHOP-1", "form.png", Answer.page(200));
            jira.attach("SHOP-1", "film.mp4", Answer.file(new byte[Document.LARGEST + 1]));
            var trackers = workspace().trackers(notices::add);

            collector().add(trackers.read(trackers.item("SHOP-1")));
        }

        assertThat(project.read(FOLDER + "SHOP-1.md")).contains("Use [secret]");
        assertThat(project.read(FOLDER + "README.md.txt").lines())
                .containsExactly("[A line with a private key was removed.]", "", "-----END PRIVATE KEY-----", "After");
        assertThat(notices)
                .singleElement()
                .asString()
                .containsSubsequence("1 attachment", "Left out: form.png", "a web page", "Left out: film.mp4", "20 MB");
    }

    @Test
    void aLinkThatARepositoryShipsIsNotWrittenThrough() throws IOException {
        Path victim = project.write("mine.txt", "Mine").path("mine.txt");
        Files.createSymbolicLink(Files.createDirectories(project.path(FOLDER)).resolve("notes.txt"), victim);
        attach("notes.txt", "Theirs".getBytes(UTF_8));
        assertThat(Text.read(victim)).isEqualTo("Mine");

        Disk.delete(project.path(".atlas/tickets"));
        Files.createSymbolicLink(project.path(".atlas/tickets"), project.path(""));
        assertThatThrownBy(() -> attach("notes.txt", "Theirs".getBytes(UTF_8))).hasMessageContaining("link");
    }

    private void attach(String name, byte[] bytes) {
        Path file = project.environment().home().resolve(name);
        Disk.write(file, bytes);
        collector().add(file);
    }

    private Workspace workspace() {
        return Workspace.find(project.path(""), Optional.empty(), project.environment());
    }

    private Dossier dossier() {
        return Dossier.of(workspace(), project.path(Project.PLAN));
    }

    private Collector collector() {
        return new Collector(dossier(), workspace(), notices::add);
    }
}
