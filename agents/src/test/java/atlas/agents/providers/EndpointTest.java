package atlas.agents.providers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import atlas.platform.Environment;
import atlas.platform.Secrets;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Nothing here opens a connection. */
class EndpointTest {
    @ParameterizedTest
    @CsvSource({
        "ollama, OLLAMA_HOST, '', http://127.0.0.1:11434",
        "ollama, OLLAMA_HOST, box.test, http://box.test:11434",
        "ollama, OLLAMA_HOST, :9000, http://127.0.0.1:9000",
        "ollama, OLLAMA_HOST, https://box.test/, https://box.test",
        "azure, AZURE_OPENAI_ENDPOINT, https://team.test/, https://team.test/openai/v1",
        "azure, AZURE_OPENAI_ENDPOINT, https://team.test/openai/v1/, https://team.test/openai/v1",
        "chat, CHAT_BASE_URL, http://my_service:8000/v1, http://my_service:8000/v1"
    })
    void addressesAreTakenAsPeopleWriteThem(String provider, String variable, String value, String url) {
        assertThat(endpoint(provider, Map.of(variable, value)).url()).isEqualTo(url);
    }

    @ParameterizedTest
    @CsvSource({"'', true", "0.0.0.0, true", "http://[::1]:1/a, true", "localhost.test, false", "10.0.0.2, false"})
    void onlyAServerOnThisMachineCanBeKnownToBeStopped(String host, boolean here) {
        assertThat(endpoint("ollama", Map.of("OLLAMA_HOST", host)).outbound().staysOnThisMachine())
                .isEqualTo(here);
    }

    @Test
    void aKeyLosesTheLineEndOfItsFileAndIsNeverQuoted() {
        assertThat(endpoint("openai", Map.of("OPENAI_API_KEY", "abc\r\n")).key())
                .contains("abc");
        assertThatThrownBy(() -> endpoint("openai", Map.of("OPENAI_API_KEY", "abc\nHost: x")))
                .hasMessageContaining("OPENAI_API_KEY")
                .hasMessageNotContaining("abc");
    }

    @Test
    void everyProvidersKeyIsKeptFromChildProcesses() {
        assertThat(Provider.all()).map(Provider::keyVariable).allMatch(Secrets::isModelKey);
    }

    @Test
    void anAddressWithoutASchemeIsRefused() {
        assertThatThrownBy(() -> endpoint("chat", Map.of("CHAT_BASE_URL", "box.test:8000/v1")))
                .hasMessageContaining("CHAT_BASE_URL cannot be used");
    }

    private static Endpoint endpoint(String provider, Map<String, String> variables) {
        return Endpoint.of(Provider.named(provider).orElseThrow(), new Environment(variables));
    }
}
