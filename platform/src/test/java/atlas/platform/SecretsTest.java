package atlas.platform;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest {
    private final Secrets secrets = Secrets.of(new Environment(
            Map.of("OPENAI_API_KEY", "dummy-model-key", "DB_PASSWORD", "postgres", "EDITOR", "/usr/local/bin/editor")));

    @Test
    void onlyLongValuesOfSecretVariablesAreMasked() {
        assertThat(secrets.mask("dummy-model-key postgres /usr/local/bin/editor"))
                .isEqualTo("[secret] postgres /usr/local/bin/editor");
    }

    @Test
    void aValueThatHoldsAnotherIsMaskedWhole() {
        assertThat(secrets.plus(List.of("dummy-model-key-and-more", "")).mask("dummy-model-key-and-more"))
                .isEqualTo("[secret]");
    }

    @Test
    void aKnownValueIsNamedWithoutBeingRepeated() {
        assertThat(secrets.kindIn("+key = 'dummy-model-key'").orElseThrow()).doesNotContain("dummy");
    }

    @Test
    void aProxysPasswordIsMaskedInEachOfItsFormsAndAShortOneByWhatSurroundsIt() {
        String url = "http://staff:p%40ss:w0rd+of%2Fmine@proxy:3128";
        Secrets proxies =
                Secrets.of(new Environment(Map.of("https_proxy", url, "HTTP_PROXY", "http://me:short@proxy:80")));

        assertThat(proxies.mask(url + " p@ss:w0rd+of/mine")).isEqualTo("http://[secret] [secret]");
        assertThat(proxies.mask("via http://me:short@proxy:80, in short")).isEqualTo("via http://[secret], in short");
    }

    // The keys are put together here, so that this file trips no scanner.
    @ParameterizedTest
    @CsvSource({
        "sk-ant-api03-, 90, an Anthropic key",
        "sk-proj-, 120, an OpenAI key",
        "ghp_, 36, a GitHub token",
        "AKIA, 16, an AWS access key",
        "AIza, 35, a Google API key",
        "npm_, 36, an npm token"
    })
    void aKeyIsKnownByItsLook(String prefix, int length, String kind) {
        String key = prefix + "QW3RT5ZU7".repeat(20).substring(0, length);

        assertThat(secrets.kindIn("+  key: \"" + key + "\",")).contains(kind);
        assertThat(secrets.kindIn("+" + key)).contains(kind);
    }

    @Test
    void aPrivateKeyIsKnownByItsFirstLine() {
        assertThat(secrets.kindIn("+-----BEGIN OPENSSH " + "PRIVATE KEY-----")).contains("a private key");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "aws_access_key_id = AKIAIOSFODNN7EXAMPLE",
                "GITHUB_TOKEN=ghp_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx",
                "pem.replace(\"-----BEGIN PRIVATE KEY-----\", \"\")",
                "commit 3f786850e387550fdab836ed7e6dc881de23001b",
                "class=\"task-proj-a-very-long-name-of-a-style-that-goes-on-and-on-and-on\"",
                "password = request.form['password']"
            })
    void placeholdersAndOrdinaryCodeRaiseNoAlarm(String line) {
        assertThat(secrets.kindIn(line)).isEmpty();
    }
}
