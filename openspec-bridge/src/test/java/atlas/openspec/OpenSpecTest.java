package atlas.openspec;

import static atlas.openspec.Project.CHANGE;
import static atlas.openspec.Project.FOLDER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import atlas.platform.Problem;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OpenSpecTest {
    @TempDir
    Path scratch;

    @Test
    void aChangeGoesFromNothingToTheArchive() {
        var project = new Project(scratch);
        OpenSpec openSpec = project.openSpec;

        assertThat(openSpec.newChange(CHANGE)).isEqualTo(project.root.resolve(FOLDER));
        project.write(FOLDER + "proposal.md", "\n");
        assertThat(openSpec.artifacts(CHANGE))
                .noneMatch(Artifact::done)
                .extracting(Artifact::id)
                .containsExactly("proposal", "specs", "design", "tasks");

        project.planned().write("openspec/config.yaml", "context: Java 17\nrules:\n  tasks:\n    - Keep them small\n");
        List<ArtifactInstructions> instructions = openSpec.instructions(CHANGE, List.of("tasks", "specs"));
        assertThat(instructions)
                .extracting(ArtifactInstructions::outputPath)
                .containsExactly("tasks.md", "specs/**/*.md");
        assertThat(instructions.get(0).rules()).containsExactly("Keep them small");
        assertThat(instructions.get(0).context()).isEqualTo("Java 17");
        assertThat(instructions.get(0).template()).contains("- [ ]");
        assertThat(openSpec.problems(CHANGE)).isEmpty();

        Apply apply = openSpec.apply(CHANGE);
        assertThat(apply.state()).isEqualTo(Apply.State.READY);
        assertThat(apply.taskFiles()).containsExactly(project.root.resolve(FOLDER + "tasks.md"));
        List<Task> last =
                apply.tasks().all().stream().filter(Task::asksToArchive).toList();

        Path staging = scratch.resolve("staging");
        ArchivePlan plan = openSpec.prepareArchive(CHANGE, staging, true, last);
        openSpec.completeArchive(plan, staging, () -> {});

        assertThat(openSpec.changes()).isEmpty();
        assertThat(openSpec.archived()).singleElement().asString().endsWith("-add-login");
        assertThat(openSpec.archived().get(0).resolve("tasks.md")).content().contains("- [x] 1.2 Archive");
        assertThat(project.read("openspec/specs/auth/spec.md")).contains("Requirement: Logout", "Requirement: Login");
    }

    @Test
    void examplesNeitherHoldAChangeOpenNorFinishIt() {
        var project = new Project(scratch).planned();
        String example = "```\n- [ ] Example\n```\n";
        project.write(
                "openspec/config.yaml", "rules:\n  tasks: short\noperations:\n  apply:\n    guidance: [Test, Lint]\n");
        project.write(FOLDER + "tasks.md", "- [x] Hash\n- [ ]\n" + example);

        Apply apply = project.openSpec.apply(CHANGE);

        assertThat(apply.state()).isEqualTo(Apply.State.ALL_DONE);
        assertThat(apply.guidance()).isEqualTo("Test\nLint");
        assertThat(apply.contextFiles())
                .map(file -> file.getFileName().toString())
                .containsExactly("proposal.md", "spec.md", "tasks.md");
        assertThat(String.join("\n", apply.warnings())).contains("Rules for 'tasks'", "left out 1 open task");

        project.write(FOLDER + "tasks.md", example);
        assertThat(project.openSpec.apply(CHANGE).state()).isEqualTo(Apply.State.BLOCKED);
    }

    @Test
    void aCustomSchemaSaysWhichFilesHoldTheTasks() {
        var project = new Project(scratch).planned();
        String schema = """
                name: steps
                version: 1
                artifacts:
                  - {id: idea, generates: proposal.md, description: Why, template: idea.md}
                apply:
                  requires: [idea]
                """;
        project.write("openspec/schemas/steps/schema.yaml", schema + "  tracks: work/**/*.md\n");
        project.write(FOLDER + ".openspec.yaml", "schema: steps\n");
        project.write(FOLDER + "work/b.md", "- [ ] Second\n");
        project.write(FOLDER + "work/a/steps.md", "- [ ] First\n");
        project.write(FOLDER + "work/.hidden.md", "- [ ] Hidden\n");

        assertThat(project.openSpec.apply(CHANGE).tasks().all())
                .extracting(Task::text)
                .containsExactly("First", "Second");

        project.write("openspec/schemas/steps/schema.yaml", schema);
        assertThatThrownBy(() -> project.openSpec.apply(CHANGE))
                .isInstanceOf(Problem.class)
                .hasMessageContaining("apply.tracks");
    }

    @Test
    void oneCallTellsOfAllChangesAndABrokenOneSpoilsNoOther() {
        var project = new Project(scratch).planned();
        project.write("openspec/changes/idea/proposal.md", "## Why\n");
        project.write("openspec/changes/over/tasks.md", "- [x] Hash\n```\n- [ ] Example\n```\n");
        project.write("openspec/changes/odd/.openspec.yaml", "schema: missing\n");

        var standings = project.openSpec.standings();

        assertThat(List.of(CHANGE, "idea", "over"))
                .map(change -> standings.apply(change).state())
                .containsExactly(Apply.State.READY, Apply.State.BLOCKED, Apply.State.ALL_DONE);
        assertThatThrownBy(() -> standings.apply("odd")).hasMessageContaining("missing");
    }

    @Test
    void aStorePointerLeadsToTheStoresChanges() {
        var project = new Project(scratch);
        var cli = new Cli(project.root, project.environment, notice -> {});
        Path store = project.root.resolveSibling("plans");
        cli.run(project.root, "store", "setup", "plans", "--path", store.toString(), "--no-init-git", "--json")
                .result();
        project.write("openspec/config.yaml", "store: plans\n");
        project.write("../plans/" + FOLDER + "tasks.md", "- [x] Hash\n");

        assertThat(project.openSpec.changesFolder()).isEqualTo(store.resolve("openspec/changes"));
        assertThat(project.openSpec
                        .prepareArchive(CHANGE, scratch.resolve("staging"), true, List.of())
                        .touched())
                .contains("../plans/" + FOLDER + "tasks.md");
        assertThat(project.files()).containsOnlyKeys("openspec/config.yaml");
    }

    @Test
    void aNewChangeIsFinishedAfterAKillAndThenLeftAlone() {
        var project = new Project(scratch);
        project.write(FOLDER + ".openspec.yaml", "");
        project.write("openspec/config.yaml", "");

        project.openSpec.newChange(CHANGE);
        assertThat(project.read("openspec/config.yaml")).contains("schema: spec-driven");
        assertThat(project.read(FOLDER + ".openspec.yaml")).contains("schema: spec-driven");

        project.write(FOLDER + "proposal.md", "Mine");
        Map<String, String> files = project.files();
        project.openSpec.newChange(CHANGE);
        assertThat(project.files()).isEqualTo(files);
    }

    @Test
    void skippedSpecsLeaveNothingToWrite() {
        var project = new Project(scratch);
        project.write(FOLDER + ".openspec.yaml", "schema: spec-driven\nskip_specs: true\n");

        assertThat(project.openSpec.artifacts(CHANGE))
                .filteredOn(Artifact::done)
                .containsExactly(new Artifact("specs", "specs/**/*.md", true, true, List.of()));
    }

    @Test
    void initSaysWhatOpenSpecRemoved() {
        var project = new Project(scratch);
        project.write("openspec/AGENTS.md", "# OpenSpec Instructions\n");
        var notices = new ArrayList<String>();

        OpenSpec.locate(project.root, project.root, project.environment, notices::add)
                .init("none");

        assertThat(project.root.resolve("openspec/config.yaml")).exists();
        assertThat(notices).containsExactly("OpenSpec removed openspec/AGENTS.md");
    }

    @Test
    void theRootIsTheNearestFolderWithPlansOrAConfig() {
        var project = new Project(scratch).planned();
        Path source = project.write("src/openspec/Parser.java", "");

        assertThat(OpenSpec.findRoot(source.getParent())).contains(project.root);
        assertThat(OpenSpec.findRoot(scratch)).isEmpty();
    }

    @Test
    void aWrongNameIsRefusedWithTheNearest() {
        OpenSpec openSpec = new Project(scratch).planned().openSpec;

        assertThatThrownBy(() -> openSpec.apply("add-logn")).hasMessageContaining("nearest name is add-login");
        assertThatThrownBy(() -> openSpec.newChange("../up")).hasMessageContaining("cannot name a change");
        assertThat(List.of("", "archive", "AB-1", "a--b", "-a", "a".repeat(201)))
                .noneMatch(OpenSpec::isValidName);
        assertThat(OpenSpec.isValidName("2fa-login")).isTrue();
    }
}
