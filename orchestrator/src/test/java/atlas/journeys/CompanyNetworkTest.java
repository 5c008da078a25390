package atlas.journeys;

import static org.assertj.core.api.Assertions.assertThat;

import atlas.platform.Disk;
import atlas.platform.Program;
import atlas.testing.CompanyProxy;
import atlas.testing.Journey;
import atlas.testing.OwnJvm;
import atlas.testing.Result;
import atlas.trackers.JiraServer;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompanyNetworkTest extends Journey {
    private static final String LOGIN = "staff:p%40ss:w0rd+of%2Fmine@";

    private final JiraServer jira = new JiraServer(true);
    private CompanyProxy proxy;

    @BeforeEach
    void bothServicesLieBehindTheProxy(@TempDir Path scratch) throws IOException, GeneralSecurityException {
        proxy = new CompanyProxy(scratch);
        jira.issue("SHOP-1", "Greet visitors", "<p>By their name.</p>");
        jira.variables().forEach(project.started()::with);
        project.with("JIRA_URL", proxy.front("jira.company.test", jira.url()))
                .with("ANTHROPIC_BASE_URL", proxy.front("models.company.test", project.modelUrl()))
                .with("https_proxy", proxy.url(LOGIN))
                .with("NODE_EXTRA_CA_CERTS", proxy.certificate.toString());
    }

    @AfterEach
    void closeServers() throws IOException {
        proxy.close();
        jira.close();
    }

    @Test
    void theTrackerAndTheModelAreReachedAndNeitherLearnsTheProxysPassword() {
        inItsOwnJvm("run", "SHOP-1", "--model=anthropic/atlas", "--model=prometheus=anthropic/prometheus")
                .waitsAt("Review the plan");

        assertThat(proxy.passedOn)
                .contains("POST /v1/messages", "By their name")
                .doesNotContainIgnoringCase("Proxy-Auth");
        assertThat(proxy.asked).allMatch(head -> head.matches("(?s)CONNECT (jira|models)\\.company\\.test:443 .*"));
    }

    @Test
    void eachObstacleIsNamedWithWhatToSet() {
        Disk.write(
                project.environment().configFolder().resolve("mcp.json"),
                "{\"mcpServers\": {\"wiki\": {\"url\": \"https://wiki.company.test/mcp\", \"agents\": [\"oracle\"]}}}");
        project.with("https_proxy", proxy.url("staff:a-wrong-password@"));
        project.atlas("run", "SHOP-1").exits(1).says("refused the login", "set https_proxy to http://USER:PASSWORD@");
        project.atlas("doctor").exits(1).says("MCP", "refused the login");
        Disk.delete(project.environment().configFolder().resolve("mcp.json"));
        proxy.asked.clear();
        Result refused = project.atlas("run", "Greet visitors").exits(3).says("refused the login");
        assertThat(refused.output()).doesNotContain("a-wrong-password");
        assertThat(proxy.asked).filteredOn(head -> head.contains("Basic ")).hasSize(1);

        project.with("https_proxy", proxy.url(LOGIN)).with("NODE_EXTRA_CA_CERTS", "missing.pem");
        project.atlas("run", "SHOP-1")
                .exits(1)
                .says("no authority that Atlas trusts", "missing.pem", "set SSL_CERT_FILE");
        project.atlas("resume").exits(3).says("models.company.test is from no authority", "set SSL_CERT_FILE");

        project.with("SSL_CERT_FILE", proxy.certificate.toString())
                .with("ANTHROPIC_BASE_URL", proxy.front("models.elsewhere.test", project.modelUrl()));
        project.atlas("resume").exits(3).says("is for another name");
        assertThat(proxy.passedOn).isEmpty();
    }

    /** Java settles at its first request whether a proxy may be sent a password. For the tests' JVM the pom does. */
    private Result inItsOwnJvm(String... arguments) {
        Program.Exit exit = new Program(
                        Stream.concat(OwnJvm.ATLAS.stream(), Stream.of(arguments))
                                .toList(),
                        project.path(""),
                        project.environment())
                .granting(Set.of("ANTHROPIC_API_KEY", "JIRA_API_TOKEN"))
                .run();
        return new Result(exit.code(), exit.out() + exit.err());
    }
}
