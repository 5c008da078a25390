package atlas.dossier;

import atlas.platform.Disk;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDResources;
import org.apache.pdfbox.pdmodel.common.PDStream;
import org.apache.pdfbox.pdmodel.encryption.AccessPermission;
import org.apache.pdfbox.pdmodel.encryption.StandardProtectionPolicy;

/** Files to attach. */
public final class Samples {
    private static final String PIXEL =
            "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNkYPhfDwAChwGA60e6kgAAAABJRU5ErkJggg==";

    private Samples() {}

    public static byte[] png() {
        return Base64.getDecoder().decode(PIXEL);
    }

    /** The font is only named, since loading one would write PDFBox's cache into the developer's home. */
    public static byte[] pdf(String password, String... pages) {
        return Disk.io(() -> {
            try (var document = new PDDocument()) {
                var font = new COSDictionary();
                font.setName(COSName.SUBTYPE, "Type1");
                font.setName(COSName.BASE_FONT, "Helvetica");
                var fonts = new COSDictionary();
                fonts.setItem("F", font);
                for (String text : pages) {
                    var page = new PDPage();
                    page.setResources(new PDResources());
                    page.getResources().getCOSObject().setItem(COSName.FONT, fonts);
                    var content = new PDStream(document);
                    try (var out = content.createOutputStream()) {
                        out.write(("BT /F 12 Tf 50 700 Td (" + text + ") Tj ET").getBytes(StandardCharsets.US_ASCII));
                    }
                    page.setContents(content);
                    document.addPage(page);
                }
                if (!password.isEmpty()) {
                    document.protect(new StandardProtectionPolicy(password, password, new AccessPermission()));
                }
                var bytes = new ByteArrayOutputStream();
                document.save(bytes);
                return bytes.toByteArray();
            }
        });
    }
}
