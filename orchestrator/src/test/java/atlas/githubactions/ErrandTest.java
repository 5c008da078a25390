package atlas.githubactions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import atlas.platform.Json;
import atlas.platform.Problem;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.junit.jupiter.api.Test;

class ErrandTest {
    private static final String SEEN = "issue-12@3f2a9c1d7e02";

    @Test
    void aListGivesOneJobForEachTicketHoweverItIsSpelled() {
        assertThat(listed("12, #12 Acme/Shop#12\nAILAB-1373 AB#7 add-greeting acme/api#3"))
                .extracting(errand -> errand.key() + " " + errand.ticket())
                .containsExactly(
                        "issue-12 acme/shop#12",
                        "ailab-1373 AILAB-1373",
                        "ab-7 AB#7",
                        "add-greeting add-greeting",
                        "acme-api-3 acme/api#3");
    }

    @Test
    void aListHoldsNoFileOptionOrSentence() {
        for (String list : List.of("../notes.md", "--yes", "a;b", " ", "1 ".repeat(51))) {
            assertThatThrownBy(() -> listed(list)).as(list).isInstanceOf(Problem.class);
        }
    }

    @Test
    void whatFollowsAnAnswerIsTextUnlessItIsOneOfAFewOptions() {
        assertThat(arguments("revise %s --plan Don't use --check or -C /tmp\r\nand “keep it short”"))
                .containsExactly("revise", "--plan", "--", "Don't use --check or -C /tmp", "\nand “keep it short”");
        assertThat(arguments("revise %s Say \"Hi,  Jo\", not \"Hello\""))
                .containsExactly("revise", "--", "Say \"Hi,  Jo\", not \"Hello\"");
        assertThat(arguments("waive %s F1 \"The gateway has one\""))
                .containsExactly("waive", "--", "F1", "The gateway has one");
        assertThat(Instruction.in("/atlas answer %s Q1 2 --yes".formatted(SEEN)))
                .extracting(Instruction::arguments, Instruction::yes)
                .containsExactly(List.of("answer", "--", "Q1", "2"), true);
        assertThat(arguments("approve %s --message \"Greet by name\"\n\nLooks good!"))
                .containsExactly("approve", "--message=Greet by name", "--");
        assertThat(arguments("resume %s --model other/model")).containsExactly("resume", "--", "--model other/model");
    }

    @Test
    void onlyAPlainResumeNeedsNoCommit() {
        String waiting = "3f2a9c1d7e02" + "0".repeat(28);

        assertThat(Instruction.in("/atlas approve " + SEEN).holdsFor(waiting)).isTrue();
        assertThat(Instruction.in("/atlas resume issue-12").holdsFor(waiting)).isTrue();
        for (String comment : List.of(
                "approve issue-12",
                "approve issue-12@000000000000",
                "resume issue-12 --yes",
                "resume issue-12 --budget 900")) {
            assertThat(Instruction.in("/atlas " + comment).holdsFor(waiting))
                    .as(comment)
                    .isFalse();
        }
    }

    @Test
    void otherCommentsAreRefused() {
        for (String comment : List.of(
                "/atlas approve",
                "/atlas attach " + SEEN + " notes.md",
                "/atlas approve issue-12@3f2a",
                "> /atlas approve " + SEEN)) {
            assertThatThrownBy(() -> Instruction.in(comment)).hasMessageContaining("The comment is no answer");
        }
    }

    private static List<String> arguments(String comment) {
        return Instruction.in("/atlas " + comment.formatted(SEEN)).arguments();
    }

    private static List<Errand> listed(String tickets) {
        ObjectNode event = Json.object();
        event.putObject("inputs").put("tickets", tickets);
        return Errand.in("workflow_dispatch", event, "acme/shop");
    }
}
