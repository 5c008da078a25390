package atlas.agents.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import atlas.agents.sandbox.Rule.Access;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class NamesTest {
    @Test
    void buildOutputIsToldFromSourceOfTheSameName() {
        assertThat(List.of("target/", "core/target/a.jar", "src/web/node_modules/a/b.js", "a/__pycache__/b.pyc"))
                .allMatch(BuildOutput::holds);
        assertThat(List.of("src/main/java/build/Plan.java", "lib/a.js", "bin/run", "local.db", "targets.txt"))
                .noneMatch(BuildOutput::holds);
    }

    @Test
    void secretFilesAreToldFromTheirTemplates() {
        assertThat(List.of(".env", "web/.ENV.local", "prod.env", "tls/server.key", "id_rsa", ".aws/config"))
                .allMatch(SecretFiles::named);
        assertThat(List.of(".envrc.local", ".env~", ".dev.vars.prod", "id_ed25519_deploy", "terraform.tfstate.backup"))
                .allMatch(SecretFiles::named);
        assertThat(List.of(
                        ".env.example",
                        "src/env.js",
                        ".env/lib/site.py",
                        "id_rsa.pub",
                        "id_rsa_test.go",
                        ".environment.md"))
                .noneMatch(SecretFiles::named);
    }

    @Test
    void aPathCannotBecomePartOfASeatbeltProfile() {
        Path odd = Path.of("/work/a\") (allow default");

        List<String> words = new Seatbelt(Path.of("/usr/bin/sandbox-exec"))
                .prefix(
                        List.of(new Rule(odd, Access.HIDE, odd)),
                        false,
                        Path.of("/scratch"),
                        Path.of("/work"),
                        List.of());

        assertThat(words).contains("-DP0=" + odd);
        assertThat(words.get(words.indexOf("-p") + 1))
                .contains("(deny file-read-data file-write* (subpath (param \"P0\")))")
                .doesNotContain("/work/a");
    }
}
