package atlas.web;

import static atlas.testing.Project.PLAN;
import static atlas.testing.Ui.CHANGE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import atlas.platform.Disk;
import atlas.platform.Text;
import atlas.testing.Console;
import atlas.testing.Journey;
import atlas.testing.Project;
import atlas.testing.Ui;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class GuardsTest extends Journey {
    @Test
    void onlyTheUsersOwnPageAndToolsGetIn() throws IOException {
        project.started();
        try (Ui ui = Ui.start(project)) {
            String here = "Host: 127.0.0.1:" + ui.port();
            String token = "Authorization: Bearer " + ui.token();

            assertThat(ask(ui, "GET /api/status", here, token))
                    .startsWith("HTTP/1.1 200")
                    .contains("script-src 'self'", "nosniff", "no-referrer")
                    .doesNotContain("unsafe", "Access-Control", "Set-Cookie");
            assertThat(ask(ui, "GET /api/status?token=" + ui.token(), "Host: localhost:" + ui.port()))
                    .startsWith("HTTP/1.1 200");
            for (String line : List.of(
                    "GET /api/status",
                    "GET /api/events",
                    "POST /api/runs",
                    "GET /api/none",
                    "GET /x/../api/status",
                    "GET /%61pi/status")) {
                assertThat(ask(ui, line, here)).as(line).startsWith("HTTP/1.1 401");
                assertThat(ask(ui, line, here, token + "0")).as(line).startsWith("HTTP/1.1 401");
            }
            for (String line : List.of("GET /", "GET /api/status", "POST /api/runs")) {
                assertThat(ask(ui, line, "Host: other.example:" + ui.port(), token))
                        .startsWith("HTTP/1.1 403");
                for (String origin : List.of("http://other.example", "null", "http://127.0.0.1:" + (ui.port() + 1))) {
                    assertThat(ask(ui, line, here, token, "Origin: " + origin))
                            .as(origin)
                            .startsWith("HTTP/1.1 403");
                }
            }
            assertThat(ask(ui, "GET /Server.class", here)).startsWith("HTTP/1.1 404");
            assertThat(ask(ui, "GET /../setup/config.yaml", here))
                    .startsWith("HTTP/1.1 400")
                    .contains("nosniff", "\"cause\"");
            assertThat(ask(ui, "GET /api/status?token=%zz", here)).startsWith("HTTP/1.1 400");
            assertThat(ask(ui, "POST /api/runs", here, token, "Content-Length: 2000000"))
                    .startsWith("HTTP/1.1 413");
            project.atlas("ui", "--no-open", "--port", String.valueOf(ui.port()))
                    .exits(1)
                    .says("cannot listen on port");
        }
    }

    @Test
    void nothingOutsideAChangeAndNoKeyIsServedAndBadInputChangesNothing() throws IOException {
        project.with("DEPLOY_TOKEN", "a \"quoted\" dummy secret").started().planned("1.1 Greet");
        Path outside = project.path("../outside.md");
        Disk.write(outside, "Private words of the user's.\n");
        Files.createSymbolicLink(project.path(PLAN + "/linked.md"), outside);
        project.write("openspec/changes/archive/2020-01-01-früh 1/tasks.md", "\uFEFF- [x] 1 Do\r\n- [ ] 2 Leave\r\n");
        try (Ui ui = Ui.start(project)) {
            project.write(PLAN + "/design.md", String.join(", ", Project.KEY, "a \"quoted\" dummy secret", ui.token()));

            assertThat(ui.get(CHANGE + "/artifact?path=design.md")
                            .ok()
                            .path("markdown")
                            .asText())
                    .isEqualTo("[secret], [secret], [secret]");
            for (String later : List.of("dummy-4f9a-made-later", "dummy-7c2e-added-later")) {
                Files.writeString(project.path(".env"), "SHOP_SECRET=" + later + "\n");
                project.write(PLAN + "/design.md", later);
                assertThat(ui.get(CHANGE + "/artifact?path=design.md").ok().toString())
                        .contains("[secret]");
            }
            for (String path : List.of("linked.md", "../../../README.md", outside.toString(), "")) {
                ui.get(CHANGE + "/artifact?path=" + URLEncoder.encode(path, UTF_8))
                        .isRefused(404, "no such artifact");
            }
            ui.get("/api/changes/archive").isRefused(404, "no change named");
            assertThat(ui.get("/api/changes/2020-01-01-fr%C3%BCh%201")
                            .ok()
                            .at("/summary/next")
                            .asText())
                    .isEqualTo("früh 1 was archived with 1 task left open.");

            ui.post("/api/runs", Map.of("ticket", "../outside.md")).isRefused(400, "outside the workspace");
            ui.post("/api/runs", Map.of("ticket", PLAN + "/linked.md")).isRefused(400, "outside the workspace");
            ui.post("/api/runs", "{}").isRefused(400, "is empty");
            ui.post("/api/runs", "{\"ticket\":").isRefused(400, "not one JSON object");
            ui.post("/api/runs", Map.of("ticket", "Greet them", "job", 2)).isRefused(400, "\"job\" is unknown");
            ui.post("/api/runs", Map.of("ticket", "Greet them", "jobs", 0)).isRefused(400, "from 1 to 32");
            ui.post(CHANGE + "/answer", Map.of("choice", "APPROVE")).isRefused(400, "names the stop");
            ui.post(CHANGE + "/answer", Map.of("choice", "REVISE", "stop", "x")).isRefused(400, "needs a \"text\"");
            ui.post(CHANGE + "/answer", Map.of("choice", "APPROVE", "stop", "x"))
                    .isRefused(409, "no longer waiting");
            ui.get("/api/runs").isRefused(405, "takes POST");
            assertThat(model.asked()).isEmpty();
            assertThat(ui.get(CHANGE).ok().at("/summary/phase").asText()).isEqualTo("idle");
        }
    }

    @Test
    void theBrowserGetsTheTokenInAPrivateFileThatGoesOnceItIsUsed() throws IOException {
        Path told = project.path("../told.txt");
        project.write("../browser.sh", "{ echo \"$@\"; env; } > ../told.tmp && mv ../told.tmp ../told.txt\n")
                .with("BROWSER", "sh ../browser.sh")
                .started();
        try (Ui ui = Ui.start(project, List.of())) {
            String given = Console.eventually(
                    () -> Optional.of(told).filter(Files::exists).map(Text::read), () -> "No browser");
            Path page = Path.of(given.lines().findFirst().orElseThrow());

            assertThat(given).doesNotContain(ui.token(), Project.KEY);
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(page)))
                    .isEqualTo("rw-------");
            assertThat(page.getParent())
                    .as("the folder that every sandbox hides")
                    .isEqualTo(project.environment().cacheFolder().resolve("sandbox"));
            assertThat(page).content().contains(ui.address());
            ui.get("/api/status").ok();
            assertThat(page).doesNotExist();
        }
    }

    /** Java's own client will not send another Host, or an untidy path. */
    private static String ask(Ui ui, String line, String... headers) throws IOException {
        try (var socket = new Socket(InetAddress.getLoopbackAddress(), ui.port())) {
            socket.getOutputStream()
                    .write("%s HTTP/1.1\r\n%s\r\nConnection: close\r\n\r\n"
                            .formatted(line, String.join("\r\n", headers))
                            .getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }
}
