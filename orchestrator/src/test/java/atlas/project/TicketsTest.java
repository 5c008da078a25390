package atlas.project;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import atlas.openspec.OpenSpec;
import atlas.platform.Disk;
import atlas.platform.Environment;
import atlas.platform.Problem;
import atlas.trackers.Remote;
import atlas.trackers.Trackers;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TicketsTest {
    @TempDir
    private Path folder;

    private List<String> remotes = List.of("git@github.com:acme/shop.git");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        AILAB-1373                                                            | AILAB-1373
        ailab-1373                                                            | AILAB-1373
        ES-12                                                                 | ES-12
        build the feature from AILAB-1373.                                    | AILAB-1373
        Please build the feature that is described in the ticket AILAB-1373   | AILAB-1373
        AILAB-1373 in UTF-8, like https://example.com/a                       | AILAB-1373
        AILAB-1373を実装して                                                    | AILAB-1373
        (see https://acme.atlassian.net/browse/AILAB-1373?focusedCommentId=7) | AILAB-1373
        https://acme.atlassian.net/jira/software/projects/AI/boards/1?selectedIssue=AI-2 | AI-2
        https://acme.example/jira/projects/AI/issues/AI-2?filter=open         | AI-2
        '#123'                                                                | acme/shop#123
        Please fix #222 and #223                                              | acme/shop#222
        Add the filter from #222                                              | acme/shop#222
        Behebe #222                                                           | acme/shop#222
        Make it like #12                                                      | acme/shop#12
        fix owner/repo.js#123                                                 | owner/repo.js#123
        https://github.com/acme/api/issues/7#issuecomment-1                   | acme/api#7
        AB#123                                                                | AB#123
        https://dev.azure.com/acme/Web%20Shop/_workitems/edit/123/            | AB#123
        https://acme.visualstudio.com/Shop/_boards/board/t/Team/Stories?workitem=123 | AB#123
        """)
    void aKeyOrAUrlAloneOrPointedAtIsATrackersTicket(String argument, String key) {
        assertThat(((Ticket.Tracked) read(argument)).source().key()).isEqualTo(key);
    }

    @Test
    void aNumberMeansTheOneHostedRepository() {
        remotes = List.of("git@ssh.dev.azure.com:v3/acme/Shop/api", "https://dev.azure.com/acme/Shop/_git/web");
        assertThat(((Ticket.Tracked) read("#7")).source().url())
                .isEqualTo("https://dev.azure.com/acme/_workitems/edit/7");
        remotes = List.of("git@github.com:acme/api.git", "git@github.com:acme/web.git");
        assertThatThrownBy(() -> read("#7")).hasMessageContaining("acme/api#7 or acme/web#7");
        remotes = List.of("git@other.example:acme/api.git");
        assertThatThrownBy(() -> read("#7")).hasMessageContaining("No remote here");
        assertThatThrownBy(() -> read("https://other.example/acme/api/issues/7"))
                .hasMessageContaining("GH_HOST");
    }

    @Test
    void aShortSentenceWhoseAddressIsNoTicketIsToldHowToGoOn() {
        assertThatThrownBy(() -> read("Link the footer to https://example.com/terms"))
                .isInstanceOfSatisfying(
                        Problem.class, problem -> assertThat(problem.next()).contains("describe the work in 7 words"));
        assertThatThrownBy(() -> read("https://example.com/terms"))
                .isInstanceOfSatisfying(
                        Problem.class, problem -> assertThat(problem.next()).doesNotContain("describe the work"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Support UTF-8",
                "Paint it #000000",
                "Make the header #222",
                "Change the border from #222 to #336699",
                "Use SHA-256 digests",
                "ログイン画面を追加する",
                "Reject empty passwords at the sign-up form, as AILAB-7 asks"
            })
    void aDescriptionIsATicket(String ticket) {
        assertThat(read(ticket)).isEqualTo(new Ticket.Words(ticket));
    }

    @Test
    void aFileIsItsContentsHoweverItWasSaved() {
        Disk.write(folder.resolve("my ticket.md"), "\uFEFFGreet visitors\r\nby name\r\n");
        assertThat(read("my ticket.md")).isEqualTo(new Ticket.Words("Greet visitors\nby name"));

        Disk.write(folder.resolve("my ticket.md"), "Wave");
        assertThat(read("my ticket.md")).isEqualTo(new Ticket.Words("Wave"));
    }

    @Test
    void whatWindowsPowerShellWritesIsReadLikeAnyOtherFile() {
        Disk.write(folder.resolve("wide.txt"), "\uFEFFGrüße visitors\r\n".getBytes(UTF_16LE));
        Disk.write(folder.resolve("config.yaml"), "\uFEFFcheck: make test\r\n".getBytes(UTF_16LE));

        assertThat(read("wide.txt")).isEqualTo(new Ticket.Words("Grüße visitors"));
        assertThat(Config.read(folder.resolve("config.yaml")).check()).contains("make test");
    }

    @Test
    void aFileThatIsNoTextOrTooLongIsRefused() {
        Disk.write(folder.resolve("wide.txt"), "Greet visitors".getBytes(UTF_16LE));
        Disk.write(folder.resolve("long.txt"), "a ".repeat(Tickets.MAX_BYTES));
        assertThatThrownBy(() -> read("wide.txt")).hasMessageContaining("is not text");
        assertThatThrownBy(() -> read("long.txt")).hasMessageContaining("200,000 bytes");
    }

    @Test
    void anyTextIsRefusedOrGivesAValidNameAndOnlyItsOwnFiles() {
        List<String> pieces = List.of(
                "a",
                "Z",
                "-",
                " ",
                "\n",
                "#",
                "1",
                "é",
                "日",
                "`",
                "/",
                "..",
                ".js",
                "AB-1",
                "archive",
                "\uD83D\uDE00",
                "*",
                "[");
        var random = new Random(7);
        int tickets = 0;
        for (int round = 0; round < 3_000; round++) {
            var text = new StringBuilder();
            random.ints(random.nextInt(30), 0, pieces.size()).forEach(piece -> text.append(pieces.get(piece)));
            assertThat(NamedFiles.names(text.toString())).allMatch(name -> text.indexOf(name) >= 0);
            try {
                assertThat(OpenSpec.isValidName(
                                new Ticket.Words(read(text.toString()).text()).slug()))
                        .as("%s", text)
                        .isTrue();
                tickets++;
            } catch (Problem refused) {
                assertThat(refused.kind()).isEqualTo(Problem.Kind.USAGE);
            }
        }
        assertThat(tickets).isGreaterThan(1_000);
    }

    @Test
    void filesAreNamedWithOrWithoutBackticks() {
        assertThat(
                        NamedFiles.names(
                                "Add `pick(a.b)` to src/objects.js, `docs/my page.md` and `app/[id]/view.tsx:12`; call `os.exit()`."))
                .contains("src/objects.js", "docs/my page.md", "app/[id]/view.tsx")
                .doesNotContain("os.exit");
    }

    private Ticket read(String argument) {
        var none = new Environment(Map.of());
        var trackers = new Trackers(
                none,
                () -> remotes.stream()
                        .flatMap(url -> Remote.of(url, none).stream())
                        .toList(),
                notice -> {});
        return Tickets.read(argument, folder, InputStream.nullInputStream(), List.of("add-refunds"), trackers);
    }
}
