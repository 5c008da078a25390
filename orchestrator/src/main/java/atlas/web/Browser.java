package atlas.web;

import atlas.platform.Disk;
import atlas.platform.Os;
import atlas.platform.Program;
import atlas.project.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Opens the page. Every local user can read a command line, so the browser is given a private file that leads to
 * the address. It lies where no sandboxed command can read, and goes as soon as it has served.
 */
final class Browser {
    private static final int PATIENCE_SECONDS = 60;

    private final Workspace workspace;
    private @Nullable Path file;

    Browser(Workspace workspace) {
        this.workspace = workspace;
    }

    synchronized void open(String address) {
        Path hidden = workspace.sandbox().boundary().privateFolder();
        file = Disk.io(() -> Files.createTempFile(
                Files.createDirectories(hidden, Disk.permissions("rwx------")), "atlas-ui-", ".html"));
        file.toFile().deleteOnExit();
        Disk.write(
                file,
                "<!doctype html><title>Atlas</title><meta http-equiv=\"refresh\" content=\"0;url=%s\">"
                        .formatted(address));
        CompletableFuture.delayedExecutor(PATIENCE_SECONDS, TimeUnit.SECONDS).execute(this::arrived);
        // In the background and with the terminal's own group, so that the browser does not end with Atlas.
        Program.typed(inBackground(), List.of(file.toString()), workspace.root(), workspace.environment())
                .inheritIo()
                .run();
    }

    private String inBackground() {
        Optional<String> chosen = workspace.environment().get("BROWSER");
        return Os.HERE == Os.WINDOWS
                ? "start \"\" " + chosen.orElse("")
                : "browse() { %s \"$1\" </dev/null >/dev/null 2>&1 & }; browse"
                        .formatted(chosen.orElse(Os.HERE == Os.MAC ? "open" : "xdg-open"));
    }

    synchronized void arrived() {
        if (file != null) {
            Disk.delete(file);
            file = null;
        }
    }
}
