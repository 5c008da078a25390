package atlas.githubactions;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import atlas.project.Workspace;
import atlas.testing.Journey;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class BatonTest extends Journey {
    @Test
    void workThatHoldsASecretFromOneOfTheProjectsFilesIsNotPushed() {
        project.write(".gitignore", ".env\n")
                .started()
                .write(".env", "REGISTRY_TOKEN=dummy-login-that-a-step-wrote\n")
                .write("test.log", "Signed in with dummy-login-that-a-step-wrote\n")
                .with("GITHUB_SERVER_URL", "http://127.0.0.1")
                .with("GH_TOKEN", "dummy-token-of-the-job")
                .with("ATLAS_STATE_KEY", "dummy-state-key-of-the-tests-0123456789")
                .git("remote", "add", "origin", "../hub");
        var baton = new Baton(
                Workspace.find(project.path(""), Optional.empty(), project.environment()),
                new Runner(project.environment(), notice -> {}),
                "issue-12");

        assertThatThrownBy(() -> baton.withoutSecrets(baton.clone.with(List.of("."))))
                .hasMessageContaining("One of the job's secrets is in it");
    }
}
