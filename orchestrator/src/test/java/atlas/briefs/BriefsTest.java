package atlas.briefs;

import static org.assertj.core.api.Assertions.assertThat;

import atlas.agents.loop.Transcript;
import atlas.agents.sandbox.Boundary;
import atlas.agents.sandbox.Confines;
import atlas.agents.tools.Workbench;
import atlas.openspec.Apply;
import atlas.openspec.TaskList;
import atlas.platform.Disk;
import atlas.project.NamedFiles;
import atlas.project.Workspace;
import atlas.testing.Journey;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BriefsTest extends Journey {
    @Test
    void instructionsComeOnceAndScopedOnesOnlyWithTheirFiles() {
        project.write("AGENTS.md", "Be polite.\n")
                .write("CLAUDE.md", "\uFEFFBe polite.\r\n\r\nBe brief.\r\n")
                .write(".github/copilot-instructions.md", "Be polite.")
                .write(
                        ".github/instructions/ui.instructions.md",
                        "---\napplyTo: '**/*.{css,tsx},docs/**'\n---\nUse tokens.\n")
                .write("web/AGENTS.md", "No jQuery.\n");
        var instructions = new ProjectInstructions(shelf());

        assertThat(instructions.general())
                .containsOnlyOnce("Be polite.")
                .contains("Be brief.")
                .doesNotContain("tokens", "jQuery");
        assertThat(instructions.about(List.of(project.path("api/server.js")))).isEmpty();
        assertThat(instructions.about(List.of(project.path("web/a.css"))))
                .contains("Use tokens.", "No jQuery.")
                .doesNotContain("polite");
    }

    @Test
    void aLinkDoesNotBringASecretIntoABrief() {
        project.write(".env", "PASSWORD=hunter2\n");
        Disk.io(() -> Files.createSymbolicLink(project.path("AGENTS.md"), project.path(".env")));

        assertThat(new ProjectInstructions(shelf()).general())
                .contains("not quoted")
                .doesNotContain("hunter2");
    }

    @Test
    void aLargePlanGivesAnIndexAndTheRequirementsThatATaskTouches() {
        String filler = IntStream.range(0, 600)
                .mapToObj(number ->
                        "### Requirement: Thing %d\nThe system SHALL keep the ordinary things in their ordinary order.\n\n"
                                .formatted(number))
                .collect(Collectors.joining());
        project.write(
                "spec.md",
                filler
                        + "### Requirement: Refund limits\nA refund SHALL not exceed its payment.\n\n### Requirement: 画面録画\n録画を停止できること\n");
        var apply = new Apply(
                Apply.State.READY,
                project.path("."),
                List.of(project.path("spec.md")),
                List.of(),
                TaskList.read(List.of()),
                "",
                "",
                "",
                List.of());
        var plan = new PlanContext(shelf(), apply);

        assertThat(plan.stable())
                .contains("4 Thing 1;", "and more from line")
                .doesNotContain("SHALL")
                .hasSizeLessThan(7_000);
        assertThat(plan.touchedBy("Check the limit in RefundService"))
                .contains("not exceed its payment")
                .doesNotContain("ordinary");
        assertThat(plan.touchedBy("録画ボタン")).contains("録画を停止");
    }

    @Test
    void aHugeFileIsCutAndSaysSoWhileSmallOnesStayWhole() {
        String small = "diff --git a/s b/s\nindex 1..2\n--- a/s\n+++ b/s\n@@ -1 +1 @@\n--- a comment\n+new\n";
        String huge = "diff --git a/h b/h\n@@ -0,0 +1,90000 @@\n" + "+line\n".repeat(90_000);

        assertThat(Diffs.fitted(huge + small))
                .contains("more lines of this diff are cut")
                .endsWith("diff --git a/s b/s\n@@ -1 +1 @@\n--- a comment\n+new\n")
                .hasSizeLessThan(81_000);
    }

    @Test
    void aLongFileGivesThePartThatTheTaskIsAboutAndCrowdsOutNoOther() {
        String filler = "def other():\n    pass\n\n".repeat(1_000);
        project.write("big.py", "import time\n" + filler + "class RefundLedger:\n    limit = 3\n" + filler)
                .write("small.md", "Refunds.\n");

        assertThat(shelf().excerpt(
                                List.of(project.path("big.py"), project.path("small.md")),
                                "Extend RefundLedger",
                                4_000))
                .contains("import time", "class RefundLedger:\n    limit = 3", "are not quoted]", "Refunds.")
                .hasSizeLessThan(4_300);
    }

    @Test
    void aLargeTreeIsMappedByFolder() {
        assertThat(FileMap.of(List.of("README.md", "src/a.js", "src/b.js"), ""))
                .isEqualTo("./: README.md src/(2)\nsrc/: a.js b.js\n");
        assertThat(FileMap.of(
                        Stream.of(
                                        IntStream.range(0, 5_000).mapToObj("src/many/file%d.js"::formatted),
                                        IntStream.range(0, 900)
                                                .mapToObj(number ->
                                                        "tests/part%d/case%d.js".formatted(number / 30, number)),
                                        Stream.of("src/many/RetryPolicy.js", "src/net/deep/down/socket.js"))
                                .flatMap(files -> files)
                                .toList(),
                        "Wait before a retry"))
                .hasSizeLessThanOrEqualTo(4_000)
                .contains(
                        "./: src/(5002) tests/(900)\n",
                        "src/many/: RetryPolicy.js (5000 more)\n",
                        "src/net/deep/down/: socket.js\n");
    }

    @Test
    void aStockPassageIsCutOnlyWhereItStandsWordForWord() {
        String stock = "## Impact\n\n<!-- Affected code,\r\n  APIs, dependencies, systems -->\n\n## Cost";
        assertThat(StockText.trimmed(stock)).isEqualTo("## Impact\n\n## Cost");

        String ours = stock.replace("APIs", "the $1 budget");
        assertThat(StockText.trimmed(ours)).isEqualTo(ours);
    }

    @Test
    void aNewFileGetsItsNearestNeighboursAndTheStartOfOneUnlessSuchCodeIsQuotedAlready() {
        Stream.of("a.py", "b.py", "c.py", "notes.md").forEach(name -> project.write("shop/" + name, "pass\n"));
        project.write("shop/order_routes.py", "import flask\n" + "pass\n".repeat(1_000));

        assertThat(neighbours("Add `shop/refund_routes.py`"))
                .startsWith("shop/refund_routes.py: order_routes.py, a.py, b.py\n")
                .contains("import flask", "[The rest is not quoted.]")
                .hasSizeLessThan(2_200);
        assertThat(neighbours("Add `shop/refund_routes.py`, and call it in `shop/a.py`"))
                .isEqualTo("shop/refund_routes.py: order_routes.py, b.py, c.py\n");
        assertThat(neighbours("Edit `shop/a.py`, e.g. its user.name")).isEmpty();
    }

    private String neighbours(String task) {
        Shelf shelf = shelf();
        return new Neighbours(shelf, NamedFiles.in(task, shelf.workspace()), task).inWords();
    }

    private Shelf shelf() {
        Workspace workspace = Workspace.find(project.path(""), Optional.empty(), project.environment());
        var confines = new Confines(
                workspace.root(),
                workspace.root(),
                List.of(workspace.root()),
                List.of(),
                List.of(),
                project.environment());
        return new Shelf(
                workspace, new Workbench(new Boundary(confines), Transcript.open(project.path("../transcript.jsonl"))));
    }
}
