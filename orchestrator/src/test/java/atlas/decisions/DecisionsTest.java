package atlas.decisions;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import atlas.platform.Disk;
import atlas.platform.Text;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DecisionsTest {
    private static final Question FORMAL = Question.asked(
            "Formal or casual?",
            "Prometheus",
            List.of(Question.Option.of("Formal: Good day, Ms Doe"), Question.Option.of("Casual: Hi, Jo")),
            List.of("README.md:1"),
            List.of("Greet"));
    private static final Finding EMPTY_NAME =
            new Finding("Greet", true, "src/greet.js:4", "There is no test for an empty name.", "Add one.");

    @TempDir
    Path folder;

    @Test
    void aPersonAnswersInTheFileAndWhatTheyWroteStays() {
        Decisions.NONE.with(List.of(new Entry.Asked(FORMAL))).writeTo(folder);
        Path file = folder.resolve(Decisions.FILE);
        String edited = Text.read(file).replace("- Answer:", "- answer:\n2") + "\n## My own notes\nAsk Légal 你好\n";
        Disk.write(file, "\uFEFF" + edited.replace("\n", "\r\n"));

        assertThat(Decisions.in(folder).unplanned())
                .extracting(Question::answer)
                .containsExactly("Casual: Hi, Jo");

        Decisions.in(folder)
                .with(List.of(new Entry.Planned(FORMAL.text(), "Casual: Hi, Jo"), new Entry.Done("1.2 Deploy", "Live")))
                .writeTo(folder);

        assertThat(Decisions.in(folder).unplanned()).isEmpty();
        assertThat(Decisions.in(folder).done()).containsExactly(new Entry.Done("1.2 Deploy", "Live"));
        assertThat(new String(Disk.read(file), UTF_8)).contains("## My own notes\r\nAsk Légal 你好\r\n");
    }

    @Test
    void noTextPosesAsADecisionAndWritingTwiceChangesNothing() {
        var pieces = List.of(
                "\n",
                "\r",
                "\u2028",
                "\n## Q7: Why?",
                "\n- Answer: yes",
                "\n## Waived: F1",
                "\n- Because: ",
                ": ",
                " ",
                "word",
                "  ",
                "你");
        var random = new Random(1);
        for (int round = 0; round < 300; round++) {
            String text =
                    random.ints(6, 0, pieces.size()).mapToObj(pieces::get).collect(Collectors.joining("", "a", "z"));
            var question =
                    Question.asked(text, "Prometheus", List.of(Question.Option.of(text)), List.of(text), List.of(text));
            var finding = new Finding("Greet", true, text, text, text);
            List<Entry> entries =
                    List.of(new Entry.Asked(question), new Entry.Waiver(finding, text), new Entry.Done(text, text));

            Decisions decisions = Decisions.NONE.with(entries).with(entries);

            assertThat(decisions.questions()).as(text).singleElement().matches(Question::open);
            assertThat(decisions.holding(text)).as(text).contains("Q1");
            assertThat(decisions.waivers()).as(text).hasSize(1);
            assertThat(decisions.done()).as(text).hasSize(1);
            assertThat(decisions.unwaived(List.of(finding))).as(text).isEmpty();
            Decisions answered = decisions.with(List.of(new Entry.Replied(text, text)));
            Question kept = answered.unplanned().get(0);
            assertThat(answered.with(List.of(new Entry.Planned(kept.text(), kept.answer())))
                            .unplanned())
                    .as(text)
                    .isEmpty();
        }
    }

    @Test
    void aWaiverCoversTheSameFaultOnAnotherLineButNoOtherFault() {
        var bare = new Finding("Greet", true, "", "It has no tests.", "");
        Decisions decisions =
                Decisions.NONE.with(List.of(new Entry.Waiver(EMPTY_NAME, "Later"), new Entry.Waiver(bare, "A spike")));
        List<Finding> again = List.of(
                new Finding("Wave", true, "`src/greet.js:9-12`", "Still no test for the empty name", ""),
                new Finding(Finding.CHANGE, true, "", "It has no tests", ""));
        List<Finding> others = List.of(
                new Finding("Greet", true, "src/greet.js:4", "There is no test for a long name.", ""),
                new Finding("Greet", true, "src/wave.js:4", EMPTY_NAME.reason(), ""),
                new Finding("Greet", true, "src/greet.js:4", "No test.", ""),
                new Finding("Greet", true, "", "It has no tests. It leaks a key.", ""),
                new Finding("Wave", true, "", bare.reason(), ""));

        assertThat(decisions.unwaived(again)).isEmpty();
        assertThat(decisions.unwaived(others)).isEqualTo(others);
    }

    @Test
    void aWaiverCoversOneFindingOfAReviewAndNotItsOpposite() {
        var twin = new Finding("Greet", true, "src/greet.js:90", EMPTY_NAME.reason(), "");
        var unlogged = new Finding("Greet", true, "src/greet.js:7", "The failed token is not logged.", "");
        var logged = new Finding("Greet", true, "src/greet.js:7", "The failed token is logged.", "");
        Decisions decisions =
                Decisions.NONE.with(List.of(new Entry.Waiver(twin, "Dead code"), new Entry.Waiver(unlogged, "Noise")));

        assertThat(decisions.unwaived(List.of(EMPTY_NAME, twin))).containsExactly(EMPTY_NAME);
        assertThat(decisions.unwaived(List.of(logged))).containsExactly(logged);
        assertThat(decisions
                        .with(List.of(new Entry.Waiver(EMPTY_NAME, "Later")))
                        .unwaived(List.of(EMPTY_NAME, twin)))
                .isEmpty();
    }

    @Test
    void neitherAMergesMarksNorWhatFollowsAnEmptyAnswerIsAnAnswer() {
        Decisions.NONE.with(List.of(new Entry.Asked(FORMAL))).writeTo(folder);
        Path file = folder.resolve(Decisions.FILE);
        String asked = Text.read(file);
        for (String below : List.of("\n---\n", "\n### Notes\nAsk Legal.\n", "<!-- ask Legal -->\n")) {
            Disk.write(file, asked + below);
            assertThat(Decisions.in(folder).holding("Greet")).as(below).contains("Q1");
            Decisions.in(folder)
                    .with(List.of(new Entry.Replied(FORMAL.text(), "Neither")))
                    .writeTo(folder);
            assertThat(Text.read(file)).contains(below.strip(), "- Answer: Neither");
        }

        Disk.write(file, "<<<<<<< ours\n" + asked + "=======\n## Q1: Which hand?\n- Answer:\n>>>>>>> theirs\n");

        assertThatThrownBy(() -> Decisions.in(folder)).hasMessageContainingAll(Decisions.FILE, "merge conflict");
    }

    @Test
    void anAnswerInOwnWordsReachesAgentsWithTheOptionsThatItMaySpeakOf() {
        Decisions asked = Decisions.NONE.with(List.of(new Entry.Asked(FORMAL)));

        assertThat(asked.with(List.of(new Entry.Replied(FORMAL.text(), "2, but 1 for doctors")))
                        .inWords())
                .contains("1. Formal: Good day", "2. Casual: Hi, Jo", "Answer: 2, but 1 for doctors");
        assertThat(asked.with(List.of(new Entry.Replied(FORMAL.text(), "2"))).inWords())
                .doesNotContain("Good day");
    }

    @Test
    void aLaterReviewReplacesTheEvidenceAndKeepsAPersonsRemark() {
        Evidence.write(
                folder,
                List.of(
                        new Evidence("Since dropped", "c.js:1"),
                        new Evidence("Arrives", "a.js:1"),
                        new Evidence("Leaves", "b.js:1")));
        Path file = folder.resolve(Evidence.FILE);
        Disk.write(file, Text.read(file) + "- Remark: seen on staging\n");
        var later = List.of(new Evidence("Arrives", "a.js:2"), new Evidence("Leaves", ""));

        Evidence.write(folder, later);

        assertThat(Evidence.in(folder)).isEqualTo(later);
        assertThat(Text.read(file)).contains("- Remark: seen on staging");
    }
}
