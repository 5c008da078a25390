package atlas.web;

import static atlas.agents.Agent.CERBERUS;
import static atlas.agents.Agent.SISYPHUS;
import static atlas.testing.Ui.CHANGE;
import static org.assertj.core.api.Assertions.assertThat;

import atlas.agents.testing.Call;
import atlas.testing.Journey;
import atlas.testing.Project;
import atlas.testing.Script;
import atlas.testing.Ui;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ApiTest extends Journey {
    @Test
    void aTicketGoesToItsArchiveThroughTheApi() {
        project.started();

        try (Ui ui = Ui.start(project)) {
            assertThat(ui.get("/api/status").ok().at("/next/text").asText()).startsWith("Nothing is under way");

            String run = ui.post("/api/runs", Map.of("ticket", "Greet each visitor, with " + Project.KEY))
                    .ok()
                    .path("run")
                    .asText();
            JsonNode plan = ui.stop("PLAN");
            JsonNode status = ui.get("/api/status").ok();
            assertThat(status.at("/next/text").asText()).isEqualTo("Review the plan for add-greeting.");
            assertThat(status.at("/changes/0/run").asText()).isEqualTo(run);
            JsonNode change = ui.get(CHANGE).ok();
            assertThat(change.path("ticket").asText()).isEqualTo("Greet each visitor, with [secret]");
            assertThat(change.path("artifacts").findValuesAsText("path"))
                    .containsExactly("proposal.md", "specs/greeting/spec.md", "tasks.md");
            assertThat(ui.get(CHANGE + "/artifact?path=proposal.md")
                            .ok()
                            .path("markdown")
                            .asText())
                    .isEqualTo(Project.PROPOSAL);
            assertThat(ui.get(CHANGE + "/deltas").ok().at("/deltas/0").toString())
                    .contains("\"capability\":\"greeting\",\"operation\":\"ADDED\",\"name\":\"Greeting\"");

            project.edit(Project.PLAN + "/proposal.md", "by name", "by first name");
            ui.answer(plan, "APPROVE").isRefused(409, "The plan has changed");
            JsonNode edited = ui.stop("PLAN");
            assertThat(edited.toString()).contains("by first name");
            ui.answer(plan, "APPROVE").isRefused(409, "no longer waiting");
            ui.answer(edited, "SKIP").isRefused(400, "does not answer the waiting stop");
            assertThat(project.subjects()).containsExactly("Start");
            model.next(CERBERUS, Script.finds("APPROVED", "src/greet.txt:1", "It could be warmer."));
            ui.answer(edited, "APPROVE").ok();

            JsonNode commit = ui.stop("COMMIT");
            assertThat(commit.at("/parts/0/text").asText()).contains("+++ b/src/greet.txt", "+hello");
            assertThat(commit.at("/findings/0/about").toString()).contains("\"file\":\"src/greet.txt\",\"line\":1");
            assertThat(commit.path("parts").toString()).doesNotContain("warmer");
            assertThat(commit.at("/checks/0/command").asText()).isEqualTo(Project.CHECK);
            assertThat(ui.get(CHANGE).ok().at("/tasks/0/state").asText()).isEqualTo("in_flight");

            String finding = commit.at("/findings/0/id").asText();
            ui.answer(commit, "WAIVE", Map.of("item", finding, "text", "It will do."))
                    .ok();
            JsonNode waived = ui.stop("COMMIT");
            assertThat(waived.path("findings")).isEmpty();
            assertThat(waived.findValuesAsText("heading")).contains("Cerberus: APPROVED");

            model.next(SISYPHUS, Script.write("src/greet.txt", "hello, dear\n"), Script.done());
            var comment = Map.of("file", "src/greet.txt", "line", 1, "code", "hello", "text", "Be kinder.");
            ui.answer(waived, "REVISE", Map.of("comments", List.of(comment))).ok();
            JsonNode revised = ui.stop("COMMIT");
            assertThat(model.last(SISYPHUS).text()).contains("src/greet.txt:1: Be kinder.", "> hello");

            project.write("src/greet.txt", "hello, dear guest\n");
            ui.answer(revised, "APPROVE").isRefused(409, "The diff has changed");
            ui.answer(ui.stop("COMMIT"), "MESSAGE", Map.of("text", "Greet kindly"))
                    .ok();
            ui.answer(ui.stop("ARCHIVE"), "APPROVE").ok();

            JsonNode archived =
                    ui.until(CHANGE, now -> now.at("/summary/phase").asText().equals("archived"));
            assertThat(archived.at("/summary/next").asText()).isEqualTo("add-greeting is finished and archived.");
            assertThat(project.subjects()).contains("Greet kindly");
            String diff = "/api/changes/%s/tasks/%s/diff"
                    .formatted(
                            archived.at("/summary/name").asText(),
                            archived.at("/tasks/0/id").asText());
            assertThat(ui.get(diff).ok().path("diff").asText()).contains("+hello, dear guest");
            assertThat(ui.get(CHANGE + "/history").ok().findValuesAsText("text"))
                    .containsSubsequence("The run began.", "Committed the task.", "Committed the archive.");

            ui.until("/api/status", now -> !now.has("running"));
            project.planned("1.1 Greet in `src/greet.txt`");
            model.next(SISYPHUS, Script.write("src/greet.txt", "half\n"), Call.finish("blocked", "No way."));
            ui.post(CHANGE + "/resume", Map.of("yes", true)).ok();
            assertThat(ui.stop("STUCK").path("parts").toString()).contains("DIFF", "+half");

            String earlier = "/api/changes/" + archived.at("/summary/name").asText();
            assertThat(ui.get(CHANGE).ok().has("ticket"))
                    .as("a new change of the same name")
                    .isFalse();
            assertThat(ui.get(earlier + "/history").ok().findValuesAsText("cursor"))
                    .isNotEmpty()
                    .allMatch(cursor -> cursor.startsWith(run));
            assertThat(ui.get(CHANGE + "/history").ok().has("earlier")).isFalse();
            String former = ui.get(earlier).ok().path("loggedAs").asText();
            assertThat(ui.get("/api/model-runs?change=" + former).ok().findValuesAsText("run"))
                    .containsOnly(run);
            assertThat(ui.get(CHANGE).ok().path("loggedAs").asText()).isEqualTo("add-greeting");
            assertThat(project.atlas("log", "--change", "add-greeting", "--json")
                            .output())
                    .contains("No way.")
                    .doesNotContain(run);

            model.next(SISYPHUS, Script.write("src/greet.txt", "whole\n"), Script.done());
            ui.until("/api/status", now -> !now.has("running"));
            project.atlas("revise", "Go on", "--check", "no-such-runner").waitsAt("The checks could not run");
            assertThat(ui.stop("CHECK").path("parts").toString()).contains("DIFF", "+whole");
        }
    }
}
