package atlas.testing;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.ResourceLock;

/** Stories told in turn in one browser. Each has a server on a port of its own, so they share no storage. */
@ResourceLock("chromium")
public abstract class PageJourney extends Journey {
    protected static Tab tab;
    protected Ui ui;

    @BeforeAll
    static void openBrowser(@TempDir Path home) {
        tab = new Tab(home);
    }

    /** Starts {@code atlas ui}, and opens the address that it prints. */
    protected final Tab openPage() {
        ui = Ui.start(project);
        return tab.open(ui.address());
    }

    @AfterEach
    final void leavePage() {
        try (Ui server = ui) {
            if (server != null) {
                tab.leave();
            }
        }
    }

    @AfterAll
    static void closeBrowser() {
        if (tab != null) {
            tab.close();
        }
    }
}
