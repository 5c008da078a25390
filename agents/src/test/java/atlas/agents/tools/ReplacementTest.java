package atlas.agents.tools;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.Charset;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class ReplacementTest {
    /** One character for each byte: text, both line ends, Latin-1, and UTF-8 of two, three and four bytes. */
    @Provide
    Arbitrary<String> bytes() {
        return Arbitraries.of(
                        "a", "b ", "\t", "\n", "\r\n", "\r", "é", "ÿ", utf8("ß"), utf8("語"), utf8("😀"), utf8("😁"))
                .list()
                .ofMaxSize(20)
                .map(pieces -> String.join("", pieces));
    }

    @Provide
    Arbitrary<String> text() {
        return Arbitraries.of("a", "b", " ", "\t", "\n", "\n", "“", "\"", "😀", "😁")
                .list()
                .ofMaxSize(10)
                .map(pieces -> String.join("", pieces));
    }

    @Property(seed = "1", tries = 500)
    void everyByteOutsideAnEditStays(
            @ForAll boolean bom, @ForAll("bytes") String before, @ForAll("bytes") String after) {
        String head = (bom ? utf8("\uFEFF") : "") + before;

        assertThat(edit(head + "OLD" + after, "OLD", "NEW")).isEqualTo(head + "NEW" + after);
    }

    @Property(seed = "2", tries = 500)
    void contextThatAnEditRepeatsKeepsItsBytesToo(@ForAll("bytes") String before, @ForAll("bytes") String after) {
        String file = before + "OLD" + after;
        String seen = read(file);

        assertThat(edit(file, seen, seen.replace("OLD", "NEW"))).isEqualTo(before + "NEW" + after);
    }

    @Property(seed = "5", tries = 500)
    void soDoTheLinesBetweenTwoChanges(@ForAll("bytes") String between) {
        String file = "ONE\n" + between + "\nTWO";
        String seen = read(file);

        assertThat(edit(file, seen, seen.replace("ONE", "1").replace("TWO", "2")))
                .isEqualTo("1\n" + between + "\n2");
    }

    @Example
    void aChangedLineKeepsTheBytesOfAnEncodingThatIsNeitherUtf8NorLatin1() {
        // In GBK, the first character of this comment happens to be valid UTF-8 and the second does not.
        String comment = new String("学中".getBytes(Charset.forName("GBK")), ISO_8859_1);
        String file = "a /* " + comment + " */ b";

        assertThat(edit(file, read(file), read(file).replace('a', 'x').replace('b', 'y')))
                .isEqualTo("x /* " + comment + " */ y");
    }

    @Property(seed = "3", tries = 1_000)
    void aFileSavedOnWindowsIsEditedLikeAnyOther(
            @ForAll("text") String body, @ForAll("text") String old, @ForAll("text") String replacement) {
        String clean = utf8("first\n<" + old + ">" + body);
        String expected = utf8("first\n<" + replacement + ">" + body);

        assertThat(edit(onWindows(clean), "<" + old + ">", "<" + replacement + ">"))
                .isEqualTo(onWindows(expected));
    }

    @Property(seed = "4", tries = 3_000)
    void anyEditIsRefusedOrTouchesOnlyWhatItNames(
            @ForAll("text") String text, @ForAll("text") String old, @ForAll("text") String replacement) {
        try {
            Replacement place = Replacement.find(text, old.isEmpty() ? "a" : old, replacement);

            assertThat(ink(text.substring(place.start(), place.end()))).isEqualTo(ink(old.isEmpty() ? "a" : old));
            assertThat(ink(place.text())).isEqualTo(ink(replacement));
        } catch (Tool.Refusal refusal) {
            assertThat(refusal).hasMessageStartingWith("old ");
        }
    }

    @Example
    void wrongIndentationIsForgivenAndNewLinesFollowTheFile() {
        assertThat(edit("def f():\n\tif a:  \n\t\tb()\n", "if a:\n    b()\n", "if a:\n    b()\n    c()\nd()\n"))
                .isEqualTo("def f():\n\tif a:  \n\t\tb()\n\t\tc()\n\td()\n");
    }

    @Example
    void typographicPunctuationIsForgivenAndKept() {
        assertThat(edit(utf8("It’s — fine\nold"), "It's - fine\nold\n", "It's - fine\nnew\n"))
                .isEqualTo(utf8("It’s — fine\nnew"));
    }

    @Example
    void twoMatchesAreRefusedWithTheirLines() {
        assertThatThrownBy(() -> edit("a\nb\na\n", "a", "c")).hasMessageContaining("lines 1, 3");
        assertThatThrownBy(() -> edit("b\n a\nb\n  a\n", "\ta", "c")).hasMessageContaining("lines 2, 4");
    }

    @Example
    void aNearMissIsShownAndNotApplied() {
        assertThatThrownBy(() -> edit("1\n2\n3\nreturn total + 1;\n5\n", "return totl + 1;", ""))
                .hasMessageEndingWith("from line 3:\n3\nreturn total + 1;\n5");
    }

    @Example
    void aLatin1FileStaysLatin1() {
        assertThat(edit("café\n", "café", "crème")).isEqualTo("crème\n");
        assertThatThrownBy(() -> edit("café\n", "café", "語")).hasMessageContaining("Latin-1");
    }

    private static String edit(String bytes, String old, String replacement) {
        FileText file = FileText.of(bytes.getBytes(ISO_8859_1)).orElseThrow();
        Replacement place = Replacement.find(file.text(), old, replacement);
        return new String(file.replace(place.start(), place.end(), place.text()), ISO_8859_1);
    }

    private static String read(String bytes) {
        return FileText.of(bytes.getBytes(ISO_8859_1)).orElseThrow().text();
    }

    private static String onWindows(String bytes) {
        return String.join("", List.of(utf8("\uFEFF"), bytes.replace("\n", "\r\n")));
    }

    private static String ink(String text) {
        return text.replaceAll("\\s", "").replace('“', '"');
    }

    private static String utf8(String text) {
        return new String(text.getBytes(UTF_8), ISO_8859_1);
    }
}
