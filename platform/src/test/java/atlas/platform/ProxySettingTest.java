package atlas.platform;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProxySettingTest {
    @ParameterizedTest
    @CsvSource({
        "https://api.model.test, other.test, true",
        "https://api.model.test, 'x, .model.test', false",
        "https://api.model.test, del.test, true",
        "https://api.model.test:8443, model.test:8443, false",
        "https://api.model.test, model.test:8443, true",
        "https://api.model.test, model.test:443, false",
        "https://api.model.test, *, false",
        "https://api.model.test, x;*.MODEL.test, false",
        "https://api.model.test, ',', true",
        "https://10.2.3.4, 10.*, false",
        "https://1.10.2.3, 10.*, true",
        "https://10.2.3.4, 10.0.0.0/8, false",
        "https://10.2.3.4, 10.0.0.0/16, true",
        "https://[fd00::1], fd00::1, false",
        "https://localhost:1, '', false",
        "http://api.model.test, '', false"
    })
    void theUsualProxyVariablesAreFollowed(URI url, String exceptions, boolean proxied) {
        var environment = new Environment(Map.of("HTTPS_PROXY", "proxy.test:3128", "no_proxy", exceptions));

        assertThat(ProxySetting.of(url.getScheme(), url.getHost(), url.getPort(), environment)
                        .map(ProxySetting::address))
                .isEqualTo(
                        proxied
                                ? Optional.of(InetSocketAddress.createUnresolved("proxy.test", 3128))
                                : Optional.empty());
    }
}
