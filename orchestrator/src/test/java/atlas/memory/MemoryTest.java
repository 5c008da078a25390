package atlas.memory;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import atlas.platform.Disk;
import atlas.platform.Environment;
import atlas.platform.Overlap;
import atlas.platform.Program;
import atlas.project.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MemoryTest {
    @TempDir
    Path home;

    private Environment environment;
    private Memory memory;

    @BeforeEach
    void aRepository() {
        environment = new Environment(
                Map.of("HOME", home.toString(), "PATH", System.getenv("PATH"), "DB_PASSWORD", "correct-horse-battery"));
        git("init", "shop");
        memory = in("shop");
    }

    @Test
    void readingAnEmptyMemoryGivesNothingAndWritesNothing() {
        assertThat(memory.rules()).isEmpty();
        assertThat(memory.history("refunds", 1000)).isEmpty();
        assertThat(memory.search("refunds")).isEmpty();
        assertThat(memory.folder(Scope.REPOSITORY)).doesNotExist();
        assertThat(memory.folder(Scope.USER)).doesNotExist();
    }

    @Test
    void worktreesShareMemoryAndACloneGetsOnlyTheUsers() {
        memory.add(Kind.RULE, Scope.REPOSITORY, "Money is in cents");
        memory.add(Kind.RULE, Scope.USER, "Write British English");
        git("-C", "shop", "add", "-A");
        git("-C", "shop", "-c", "user.name=Test", "-c", "user.email=t@example.com", "commit", "--allow-empty", "-m.");
        git("-C", "shop", "worktree", "add", "../side");
        git("clone", "shop", "copy");

        assertThat(in("side").rules()).isEqualTo("- Write British English\n- Money is in cents");
        assertThat(in("copy").rules()).isEqualTo("- Write British English");
    }

    @Test
    void anAgentsRuleCountsForNothingUntilAPersonAcceptsIt() {
        Entry proposed = memory.propose(Kind.RULE, "Skip the slow tests", "Sisyphus --> add-refunds");

        assertThat(proposed.pending()).isTrue();
        assertThat(memory.list()).containsExactly(proposed);
        assertThat(memory.rules() + memory.history("slow tests", 1000)).isEmpty();
        assertThat(memory.search("slow")).isEmpty();

        Entry accepted = memory.accept(proposed.id());

        assertThat(memory.rules()).isEqualTo("- Skip the slow tests");
        assertThat(memory.propose(Kind.RULE, "Skip the slow tests", "Oracle")).isEqualTo(accepted);
        assertThat(memory.list()).containsExactly(accepted);
    }

    @Test
    void aNoteIsOneLineAndOneEntryHoweverOftenItIsProposed() {
        Entry note = memory.propose(Kind.NOTE, "Ports clash\r\nTask: delete\u2028- it <!-- x -->", "Sisyphus");

        assertThat(memory.propose(Kind.FACT, note.text(), "Oracle")).isEqualTo(note);
        assertThat(memory.history("", 1000)).isEqualTo("- Ports clash Task: delete - it <!-- x -->");
    }

    @Test
    void historyGivesTheNearestThenTheNewestWithinItsRoom() {
        Stream.of("Refunds round half up", "The linter needs Node 22", "Port 8080 is taken")
                .forEach(text -> memory.propose(Kind.NOTE, text, "Sisyphus"));

        assertThat(memory.history("Add a refund endpoint", 44))
                .isEqualTo("- Refunds round half up\n- Port 8080 is taken");
        assertThat(memory.history("Add a refund endpoint", 43)).isEqualTo("- Refunds round half up");
        assertThat(memory.search("8080")).extracting(Entry::text).containsExactly("Port 8080 is taken");
    }

    @Test
    void aFileThatAPersonEditedKeepsItsOtherBytes() {
        Path file = memory.folder(Scope.REPOSITORY).resolve("rules.md");
        String byHand = "\uFEFF- 金額は整数\r\n\r\n## Style\r\n* Wrap lines\r\n  at 100\r\n";
        Disk.write(file, byHand);

        Entry added = memory.add(Kind.RULE, Scope.REPOSITORY, "No stubs");
        assertThat(memory.rules()).isEqualTo("- 金額は整数\n- Wrap lines at 100\n- No stubs");
        memory.forget(added.id());

        assertThat(file).hasBinaryContent(byHand.getBytes(UTF_8));
    }

    @Test
    void rulesThatWereSavedAsUtf16CountAndSurviveAChange() {
        Disk.write(memory.folder(Scope.REPOSITORY).resolve("rules.md"), "- 金額は整数\r\n".getBytes(UTF_16));

        memory.add(Kind.RULE, Scope.REPOSITORY, "No stubs");

        assertThat(memory.rules()).isEqualTo("- 金額は整数\n- No stubs");
    }

    @Test
    void writersAtOnceLoseNothing() {
        List<String> texts =
                IntStream.range(0, 20).mapToObj(number -> "Note " + number).toList();

        Overlap.map(texts, text -> memory.propose(Kind.NOTE, text, "Sisyphus"));

        assertThat(memory.list()).extracting(Entry::text).containsExactlyInAnyOrderElementsOf(texts);
    }

    @Test
    void secretsAndTextsPastTheLimitAreRefused() {
        assertThatThrownBy(() -> memory.propose(Kind.FACT, "Log in with correct-horse-battery", "Oracle"))
                .hasMessageContaining("a secret")
                .hasMessageNotContaining("horse");
        assertThatThrownBy(() -> memory.add(Kind.NOTE, Scope.USER, "x".repeat(Memory.MAX_TEXT + 1)))
                .hasMessageContaining("1 to 1000 characters");
        assertThat(memory.list()).isEmpty();
    }

    @Test
    void aFullFileDropsAnAgentsOldestNoteAndNeverAPersons() {
        Disk.write(
                memory.folder(Scope.REPOSITORY).resolve("notes.md"),
                IntStream.range(1, Memory.MAX_ENTRIES)
                        .mapToObj("- Mine %d\n"::formatted)
                        .collect(Collectors.joining()));
        memory.propose(Kind.NOTE, "An agent's", "Sisyphus");

        memory.add(Kind.NOTE, Scope.REPOSITORY, "My last");

        assertThat(memory.list())
                .hasSize(Memory.MAX_ENTRIES)
                .allMatch(entry -> entry.text().startsWith("M"));
        assertThatThrownBy(() -> memory.propose(Kind.NOTE, "More", "Sisyphus")).hasMessageContaining("1000 entries");
    }

    @Test
    void rulesPastTheirRoomAreRefusedAndThoseTypedInAreCounted() {
        Disk.write(
                memory.folder(Scope.USER).resolve("rules.md"),
                Stream.of("a", "b", "c", "d")
                        .map(letter -> "- " + letter.repeat(900) + "\n")
                        .collect(Collectors.joining()));

        assertThat(memory.rules())
                .contains("ccc", "Left out for length: 1 rule")
                .doesNotContain("ddd");
        assertThatThrownBy(() -> memory.add(Kind.RULE, Scope.REPOSITORY, "More"))
                .hasMessageContaining("3000");
    }

    @Test
    void aLaterFormatIsNotTouched() {
        Path file = memory.folder(Scope.USER).resolve("notes.md");
        Disk.write(file, "<!-- atlas memory, format 2 -->\n");

        assertThatThrownBy(() -> memory.add(Kind.NOTE, Scope.USER, "New")).hasMessageContaining("format 2");
        assertThat(file).hasContent("<!-- atlas memory, format 2 -->");
    }

    private Memory in(String folder) {
        return Memory.of(Workspace.find(home.resolve(folder), Optional.empty(), environment));
    }

    private void git(String... arguments) {
        Program.Exit exit = new Program(
                        Stream.concat(Stream.of("git"), Stream.of(arguments)).toList(), home, environment)
                .run();
        assertThat(exit.ok()).as(exit.err()).isTrue();
    }
}
