package atlas.setup;

import static atlas.testing.Project.CHECK;
import static atlas.testing.Project.KEY;
import static org.assertj.core.api.Assertions.assertThat;

import atlas.platform.Disk;
import atlas.platform.Environment;
import atlas.platform.Json;
import atlas.platform.Program;
import atlas.testing.Journey;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class DoctorTest extends Journey {
    @Test
    void aReadyProjectShowsEachAgentsModelsAndNeverAKey() {
        project.started()
                .write(".atlas/config.yaml", "check: '" + CHECK + "'\nmodels:\n  hermes: [anthropic/a, anthropic/b]\n")
                .write(".github/agents/oracle.agent.md", "---\ndescription: x\nuser-invokable: false\n---\nThink.")
                .commit("Choose models");

        String output = project.atlas("doctor")
                .finishes()
                .says("Test <test@example.com>", "OpenSpec 1.", "sandbox", CHECK, "ANTHROPIC_API_KEY", "is ready")
                .says("warning agents", "oracle.agent.md", "user-invocable")
                .says("Hermes      anthropic/a, then anthropic/b", "Cerberus    anthropic/")
                .output();

        assertThat(output).doesNotContain(KEY, "[secret]");
        assertThat(model.asked()).isEmpty();
        assertThat(project.git("status", "--porcelain", "--ignored")).isEmpty();
    }

    @Test
    void everyFaultIsListedWithItsFix() {
        Disk.write(project.environment().home().resolve(".gitconfig"), "[user]\nuseConfigOnly = true\n");
        project.write(".atlas/config.yaml", "chek: make\n").with("ANTHROPIC_API_KEY", "two words");

        project.atlas("doctor")
                .exits(1)
                .says(
                        "git config --global user.name",
                        "the nearest is \"check\"",
                        "Correct ANTHROPIC_API_KEY",
                        "3 faults");
    }

    @Test
    void outsideARepositoryItStillJudgesTheMachine() {
        Path home = project.environment().home();
        new Newcomer(home, project.environment())
                .atlas("doctor")
                .finishes()
                .says("warning project", "cd into your project");

        Disk.write(home.resolve("bin/git"), "#!/bin/sh\necho git version 2.9.5\n");
        assertThat(home.resolve("bin/git").toFile().setExecutable(true)).isTrue();
        Environment bare = project.environment()
                .without(name -> name.startsWith("ANTHROPIC"))
                .with("PATH", home.resolve("bin").toString());
        JsonNode report = Json.read(
                new Newcomer(home, bare).atlas("doctor", "--json").exits(1).output());

        assertThat(report.path("ready").asBoolean(true)).isFalse();
        assertThat(report.path("findings")
                        .valueStream()
                        .filter(finding -> finding.path("level").asText().equals("FAULT")))
                .extracting(finding -> finding.path("fix").asText())
                .satisfiesExactly(
                        fix -> assertThat(fix).isEqualTo("install git 2.34 or later"),
                        fix -> assertThat(fix).isEqualTo("install Node 20.19 or later"),
                        fix -> assertThat(fix).contains("OPENAI_API_KEY", "OLLAMA_HOST"));
        new Newcomer(home, bare).atlas("demo", "practice").exits(1).says("2.9.5", "too old");
        assertThat(home.resolve("practice")).doesNotExist();
    }

    @Test
    void bashCompletesCommandsAndTheirOptions() {
        project.write("completion", project.atlas("completion").finishes().output());
        String script = """
                source ./completion
                tab() {
                  COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)) COMP_LINE="$*"
                  $(complete -p atlas | sed 's/.*-F \\([^ ]*\\).*/\\1/') 2>/dev/null
                  echo ${COMPREPLY[*]}
                }
                tab atlas doc; tab atlas init --to
                """;

        var exit = new Program(List.of("bash", "-c", script), project.path(""), project.environment()).run();

        assertThat(exit.out().lines()).containsExactly("doctor", "--tools");
    }
}
