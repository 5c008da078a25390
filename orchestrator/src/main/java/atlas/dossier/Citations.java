package atlas.dossier;

import atlas.platform.Text;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * How a plan cites a dossier. The path is the one that the {@code read} tool takes:
 *
 * <pre>
 * .atlas/tickets/add-refunds/AILAB-1373.md:12      a line
 * .atlas/tickets/add-refunds/notes.txt:12-15       lines
 * .atlas/tickets/add-refunds/rules.pdf#page=3      a page, counted from the file's first
 * .atlas/tickets/add-refunds/form.png              an image, or any file as a whole
 * </pre>
 *
 * A teammate's clone has the ticket but not what was attached by hand, so a missing file is told apart from a wrong
 * line.
 */
public record Citations(Dossier dossier) {
    /** A citation of the entry's first line or page, to show the form. */
    public String example(Dossier.Entry entry) {
        return dossier.shown(dossier.file(entry))
                + switch (entry.kind()) {
                    case TICKET, TEXT -> ":1";
                    case PDF -> "#page=1";
                    case IMAGE -> "";
                };
    }

    /** What is wrong with each citation in a text of a line or a page that its file does not have. */
    public List<String> wrong(String text) {
        return in(text).flatMap(found -> entry(found).flatMap(entry -> fault(found, entry)).stream())
                .distinct()
                .toList();
    }

    /** The citations of files that this machine does not have. */
    public List<String> absent(String text) {
        return in(text).filter(found -> entry(found).isEmpty())
                .map(MatchResult::group)
                .distinct()
                .toList();
    }

    /** The files that a text names, by their path or just their name. */
    public List<Dossier.Entry> named(String text) {
        return dossier.entries().stream()
                .filter(entry -> text.contains(entry.name()))
                .toList();
    }

    private Stream<MatchResult> in(String text) {
        return Pattern.compile(Pattern.quote(dossier.shown(dossier.folder()) + "/")
                        + "([\\p{L}\\p{M}\\p{N}._-]*\\.[a-z]+)(?:(:|#page=)(\\d{1,9})(?:-(\\d{1,9}))?)?")
                .matcher(text)
                .results();
    }

    private Optional<Dossier.Entry> entry(MatchResult found) {
        return dossier.entries().stream()
                .filter(entry -> dossier.file(entry).endsWith(found.group(1))
                        || dossier.text(entry).endsWith(found.group(1)))
                .findFirst();
    }

    private Optional<String> fault(MatchResult found, Dossier.Entry entry) {
        if (found.group(2) == null) {
            return Optional.empty();
        }
        boolean paged = entry.kind() == Dossier.Kind.PDF;
        if (entry.kind() == Dossier.Kind.IMAGE || paged == found.group(2).equals(":")) {
            return Optional.of(
                    "%s has the wrong form. Cite that file as in %s.".formatted(found.group(), example(entry)));
        }
        int first = Integer.parseInt(found.group(3));
        int last = found.group(4) == null ? first : Integer.parseInt(found.group(4));
        return first >= 1 && first <= last && last <= entry.length()
                ? Optional.empty()
                : Optional.of("%s does not exist: the file has %s."
                        .formatted(found.group(), Text.count(entry.length(), paged ? "page" : "line")));
    }
}
