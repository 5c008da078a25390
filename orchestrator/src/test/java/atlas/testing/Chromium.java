package atlas.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import atlas.platform.Disk;
import atlas.platform.Environment;
import atlas.platform.Program;
import java.io.BufferedReader;
import java.io.File;
import java.io.InputStreamReader;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.remote.RemoteWebDriver;

/** The machine's own Chromium, headless, with a home of its own and no way to look up a host. */
final class Chromium implements AutoCloseable {
    private static final String STARTED = "started successfully on port ";

    final RemoteWebDriver driver;
    private final Program.Running server;

    Chromium(Path home) {
        Optional<String> browser = find("chromium");
        Optional<String> program = find("chromedriver");
        Needs.require("the page", "chromium and chromedriver", browser.isPresent() && program.isPresent());
        var environment = new Environment(Map.of("PATH", System.getenv("PATH"), "HOME", home.toString()));
        // Left to itself, it takes a port that is free for one version of IP, and gives up unless it is for both.
        int port = Disk.io(() -> {
            try (var free = new ServerSocket(0)) {
                return free.getLocalPort();
            }
        });
        server = new Program(List.of(program.orElseThrow(), "--port=" + port), home, environment).start();
        if (new BufferedReader(new InputStreamReader(server.output(), UTF_8))
                .lines()
                .noneMatch(line -> line.contains(STARTED))) {
            throw new IllegalStateException(server.end().err());
        }

        var options = new ChromeOptions()
                .setBinary(browser.orElseThrow())
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        // Each process costs a start, and so does each part of the toolbar that is a page of its own.
                        "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,WebUIReloadButton,"
                                + "BackForwardCache,SpareRendererForSitePerProcess,RenderDocument",
                        "--enable-features=NetworkServiceInProcess2",
                        "--in-process-gpu",
                        "--disable-extensions",
                        "--disable-quic",
                        "--disable-component-update",
                        "--disable-dev-shm-usage",
                        "--no-proxy-server",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                        "--force-prefers-reduced-motion",
                        "--window-size=1280,900");
        if (System.getProperty("user.name").equals("root")) {
            // Chromium does not start as root otherwise.
            options.addArguments("--no-sandbox");
        }
        options.setScriptTimeout(Duration.ofMinutes(3));
        options.setCapability("goog:loggingPrefs", Map.of("browser", "WARNING"));
        try {
            driver = new RemoteWebDriver(Disk.io(URI.create("http://127.0.0.1:" + port)::toURL), options, false);
        } catch (RuntimeException refused) {
            server.end();
            throw refused;
        }
    }

    /** By the setting atlas.NAME, or else on the PATH. */
    private static Optional<String> find(String name) {
        return Optional.ofNullable(System.getProperty("atlas." + name))
                .or(() -> Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                        .map(folder -> Path.of(folder, name))
                        .filter(Files::isExecutable)
                        .map(Path::toString)
                        .findFirst());
    }

    @Override
    public void close() {
        try {
            driver.quit();
        } finally {
            server.end();
        }
    }
}
