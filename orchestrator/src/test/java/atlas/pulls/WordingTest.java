package atlas.pulls;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class WordingTest {
    @Test
    void textNotifiesNobodyClosesNothingAndLoadsNothing() {
        for (String active : List.of(
                "@acme/team",
                "@<guid>",
                "#12",
                "!12",
                "GH-12",
                "gh\\-12",
                "Fixes: https://example.com/a/b/issues/1",
                "**resolved** http://example.com",
                "<img",
                "<!--",
                "&#64;",
                "&commat;",
                "](",
                "]:")) {
            String shown = Inert.prose("See " + active + " here");

            assertThat(shown).as(active).doesNotContain(active);
            assertThat(shown.replace("\u200B", "")).isEqualTo("See " + active + " here");
        }
        String plain = "## Why\n- **Fix** the `a < b && c` test, see https://example.com/x?a=1&b=2!";
        assertThat(Inert.prose(plain)).isEqualTo(plain);
    }

    @Test
    void aFenceOutlastsTheFencesInside() {
        assertThat(Inert.fenced("diff", "+````\n+@all\u001B")).isEqualTo("`````diff\n+````\n+@all\n`````");
    }

    @Property(seed = "5", tries = 200)
    void aDescriptionFitsItsLimitAndIsKnownAgain(
            @ForAll @Size(max = 8)
                    List<@Chars({'a', ' ', '\n', '@', '`', '<'}) @StringLength(max = 3_000) String> parts,
            @ForAll @IntRange(min = 300, max = 4_000) int limit) {
        var writeup = new Writeup();
        parts.forEach(part -> writeup.add("Part", part, Inert::quoted));

        String text = Body.of("Mine").with(writeup, true, limit);

        assertThat(text).hasSizeLessThanOrEqualTo(limit).startsWith("Mine\n\n");
        Body saved = Body.of(text.replace("\n", "\r\n"));
        assertThat(saved.edited()).isFalse();
        assertThat(saved.with(writeup, true, limit)).isEqualTo(text);
    }

    @Test
    void theLongestPartGivesWayAndSaysSo() {
        String text = new Writeup()
                .add("Proposal", "😀".repeat(5_000))
                .list("Waived", List.of("a short one"))
                .within(1_001);

        assertThat(text)
                .hasSizeBetween(900, 1_001)
                .contains("😀\n\n*… and", "more characters.*")
                .endsWith("- a short one");
    }

    @Test
    void aBlockThatAPersonEditedOrHalfDeletedIsTheirs() {
        String text = Body.of("").with(new Writeup().add("", "Atlas wrote this."), false, 4_000);

        assertThat(Body.of(text.replace("this.", "this, and I added that.")).edited())
                .isTrue();
        assertThat(Body.of(text.substring(0, text.lastIndexOf("<!--"))).edited())
                .isTrue();
        assertThat(Body.of("Above\n" + text + "\nBelow").edited()).isFalse();
    }
}
