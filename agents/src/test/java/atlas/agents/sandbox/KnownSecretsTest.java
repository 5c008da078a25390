package atlas.agents.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import atlas.platform.Disk;
import atlas.platform.Environment;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KnownSecretsTest {
    private Instant now = Instant.parse("2026-01-01T00:00:00Z");

    @Test
    void aNewFileCountsAtOnceAtTheTopAndFurtherInOnceTheSharedSurveyIsOld(@TempDir Path folder) {
        Path top = folder.resolve("shop");
        Disk.write(top.resolve("api/.env"), "TOKEN=the-first-dummy\n");
        var environment =
                new Environment(Map.of("HOME", folder.resolve("home").toString(), "PATH", System.getenv("PATH")));
        var confines = new Confines(top, top, List.of(), List.of(), List.of(), environment);
        var workspaces = new Boundary(confines, new KnownSecrets(() -> now));
        String text = "the-first-dummy the-second-dummy the-third-dummy";
        assertThat(workspaces.secrets().mask(text)).isEqualTo("[secret] the-second-dummy the-third-dummy");

        Disk.write(top.resolve(".env"), "TOKEN=the-second-dummy\n");
        Disk.write(top.resolve("web/.env"), "TOKEN=the-third-dummy\n");
        Boundary runs = workspaces.as(confines);
        assertThat(runs.secrets().mask(text)).isEqualTo("[secret] [secret] the-third-dummy");

        Disk.delete(top.resolve("api/.env"));
        now = now.plus(KnownSecrets.SURVEY_STANDS).plusSeconds(1);
        assertThat(runs.secrets().mask(text)).isEqualTo("[secret] [secret] [secret]");
    }
}
