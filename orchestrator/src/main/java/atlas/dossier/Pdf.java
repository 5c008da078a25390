package atlas.dossier;

import atlas.platform.Environment;
import atlas.platform.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Optional;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.encryption.InvalidPasswordException;
import org.apache.pdfbox.text.PDFTextStripper;

/**
 * A PDF's text, with a line such as {@code [page 3]} before each page.
 *
 * @param gap the pages that gave none
 */
record Pdf(String text, int pages, Optional<String> gap) {
    private static final int MOST_PAGES = 500;

    static Pdf read(byte[] bytes, Environment environment) {
        try (PDDocument document = Loader.loadPDF(bytes)) {
            // Left alone, PDFBox keeps its list of the system's fonts in the user's home.
            System.setProperty(
                    "pdfbox.fontcache",
                    Files.createDirectories(environment.cacheFolder()).toString());
            int pages = document.getNumberOfPages();
            if (pages > MOST_PAGES) {
                throw new Document.Unusable("A PDF may have %d pages.".formatted(MOST_PAGES));
            }
            var text = new StringBuilder();
            var blank = new ArrayList<String>();
            var stripper = new PDFTextStripper();
            for (int page = 1; page <= pages; page++) {
                stripper.setStartPage(page);
                stripper.setEndPage(page);
                String words = stripper.getText(document).strip();
                text.append("[page %d]\n%s\n".formatted(page, words));
                if (words.isEmpty()) {
                    blank.add(String.valueOf(page));
                }
                if (text.length() > Document.LARGEST_TEXT / 3) {
                    throw new Document.Unusable("A PDF may have a million characters.");
                }
            }
            if (blank.size() == pages) {
                throw new Document.Unusable("The PDF holds no text, as a scan does not. Attach its pages as images.");
            }
            return new Pdf(
                    text.toString(),
                    pages,
                    blank.isEmpty()
                            ? Optional.empty()
                            : Optional.of(
                                    "the pages without text (%s)".formatted(Text.line(String.join(", ", blank), 100))));
        } catch (Document.Unusable unusable) {
            throw unusable;
        } catch (InvalidPasswordException locked) {
            throw new Document.Unusable("The PDF needs a password.");
        } catch (IOException | RuntimeException | StackOverflowError broken) {
            throw new Document.Unusable("The PDF is damaged.");
        }
    }
}
