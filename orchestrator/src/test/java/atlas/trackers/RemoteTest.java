package atlas.trackers;

import static org.assertj.core.api.Assertions.assertThat;

import atlas.platform.Environment;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RemoteTest {
    private static final Environment COMPANY = new Environment(
            Map.of("GH_HOST", "git.acme.example", "AZURE_DEVOPS_ORG_URL", "https://tfs.acme.example:8443/tfs/Main/"));

    @ParameterizedTest
    @CsvSource(textBlock = """
        https://github.com/acme/shop.git,                          https://github.com/acme/shop
        https://x-access-token:secret@github.com/acme/shop.js/,    https://github.com/acme/shop.js
        git@github.com:acme/shop.git,                              https://github.com/acme/shop
        ssh://git@ssh.github.com:443/acme/.github,                 https://github.com/acme/.github
        git@git.acme.example:acme/shop,                            https://git.acme.example/acme/shop
        https://acme@dev.azure.com/Acme/Web%20Shop/_git/api,       https://dev.azure.com/acme/Web%20Shop/_git/api
        https://dev.azure.com/acme/_git/shop,                      https://dev.azure.com/acme/shop/_git/shop
        git@ssh.dev.azure.com:v3/acme/Web Shop/api,                https://dev.azure.com/acme/Web%20Shop/_git/api
        acme@vs-ssh.visualstudio.com:v3/acme/Shop/api,             https://dev.azure.com/acme/Shop/_git/api
        https://acme.visualstudio.com/Shop/_git/api,               https://dev.azure.com/acme/Shop/_git/api
        https://acme.visualstudio.com/_git/shop,                   https://dev.azure.com/acme/shop/_git/shop
        https://acme.visualstudio.com/DefaultCollection/S/_git/a,  https://dev.azure.com/acme/S/_git/a
        ssh://tfs.acme.example:22/tfs/Main/Shop/_git/api,          https://tfs.acme.example:8443/tfs/Main/Shop/_git/api
        https://tfs.acme.example:8443/tfs/Main/_git/shop,          https://tfs.acme.example:8443/tfs/Main/shop/_git/shop
        https://github.com.other.example/acme/shop,
        https://github.com@other.example/acme/shop,
        https://other.example/tfs/Main/Shop/_git/api,
        https://github.com/acme/..,
        /srv/git/shop.git,
        """)
    void aRemoteNamesARepositoryOnlyOnAHostThatTheEnvironmentKnows(String remote, String page) {
        assertThat(Remote.of(remote, COMPANY).map(Remote::url).orElse(null)).isEqualTo(page);
    }
}
