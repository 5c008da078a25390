package atlas.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import atlas.platform.Environment;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WarmUpTest {
    @Test
    void itWritesEachProvidersRequestAndCommitsATaskWithoutFetchingOpenSpec(@TempDir Path folder) throws IOException {
        var log = new ByteArrayOutputStream();

        WarmUp.rehearse(folder, new Environment(System.getenv()), log);

        assertThat(log.toString(UTF_8))
                .contains("openai/warm-up was refused", "gemini/warm-up was refused", "chat/warm-up was refused")
                .contains("npm", "Commit 2 Check", "1/2 tasks done");
    }
}
