package atlas.web;

import static atlas.agents.Agent.SISYPHUS;
import static atlas.testing.Ui.CHANGE;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import atlas.platform.Disk;
import atlas.platform.Json;
import atlas.platform.Overlap;
import atlas.platform.Text;
import atlas.testing.Console;
import atlas.testing.Journey;
import atlas.testing.Project;
import atlas.testing.Result;
import atlas.testing.Script;
import atlas.testing.Ui;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

/** A browser beside terminals and hosts. */
class FrontsTest extends Journey {
    private static final String GREET = "1.1 Say hello in `src/greet.sh`";
    private static final String WAVE = "1.2 Raise a hand in `src/wave.sh`";
    private static final String BOW = "1.3 Bow in `src/bow.sh`";

    @Test
    void aPromptingTerminalTakesEachAnswerOnceFromWhicheverFrontGivesIt() {
        project.started().planned(GREET, WAVE, BOW);
        var line = new ArrayList<>(List.of("run", Project.CHANGE));
        line.addAll(Project.models());
        try (Ui ui = Ui.start(project);
                Console terminal = project.start(200, line)) {
            terminal.shows("Review the plan", "> ");
            JsonNode plan = ui.stop("PLAN");
            assertThat(ui.get("/api/status").ok().path("running").asText()).contains("atlas run");
            project.edit(Project.PLAN + "/proposal.md", "by name", "by first name");
            ui.answer(plan, "APPROVE").isRefused(409, "The plan has changed");

            JsonNode edited = ui.stop("PLAN");
            assertThat(Overlap.map(
                            List.of(1, 2, 3),
                            tab -> ui.answer(edited, "APPROVE").status()))
                    .containsExactlyInAnyOrder(200, 409, 409);

            terminal.shows("Answered elsewhere: approve", "== Commit 1.1", "> ");
            project.atlas("decline").exits(2).says("does not answer the waiting stop");
            project.atlas("approve").finishes().says("has your answer");

            terminal.shows("== Commit 1.2", "> ");
            JsonNode second = ui.stop("COMMIT");
            terminal.type("skip");
            terminal.shows("== Commit 1.3", "> ");
            ui.answer(second, "APPROVE").isRefused(409, "no longer waiting");

            JsonNode third = ui.stop("COMMIT");
            terminal.type("yes");
            assertThat(ui.answer(third, "APPROVE").status()).isIn(200, 409);

            terminal.shows("cannot go on without you", "> ");
            JsonNode change = ui.get(CHANGE).ok();
            assertThat(change.path("tasks").findValuesAsText("state")).containsExactly("done", "skipped", "done");
            assertThat(change.path("summary").toString()).contains("\"total\":3,\"complete\":2,\"skipped\":1");
            ui.post(CHANGE + "/answer", Map.of("choice", "DONE", "item", "1.2", "text", "I waved."))
                    .ok();

            terminal.shows("== Archive", "> ");
            terminal.type("later");
            terminal.result().exits(3);
            assertThat(ui.get(CHANGE + "/history?limit=1000").ok().findValuesAsText("text"))
                    .filteredOn(text -> text.startsWith("Answered: "))
                    .containsExactly(
                            "Answered: approve",
                            "Answered: approve",
                            "Answered: skip",
                            "Answered: approve",
                            "Answered: done 1.2: I waved.");
        }
    }

    @Test
    void aKillWhileAnAnswerIsHandedOverNeitherLosesItNorCallsItUnused() {
        Thread sender = Thread.currentThread();
        var checkpointsLeft = new AtomicInteger(Integer.MAX_VALUE);
        project.started().planned(GREET, WAVE, BOW).begin().waitsAt("Commit 1.1");
        project.atEachCheckpoint(() -> {
            if (Thread.currentThread() != sender && checkpointsLeft.decrementAndGet() < 0) {
                throw new CancellationException();
            }
        });
        BiFunction<Integer, String, Result> killedAfter = (checkpoints, answer) -> {
            checkpointsLeft.set(Integer.MAX_VALUE);
            try (Console holder = project.start(200, List.of("resume"))) {
                holder.shows("== Commit", "> ");
                checkpointsLeft.set(checkpoints);
                Result told = project.atlas(answer);
                holder.result().exits(1);
                return told;
            }
        };

        // Just before the journal has the answer, its sender takes it there. Just after, that is not done twice.
        killedAfter.apply(0, "approve").waitsAt("Commit 1.2");
        killedAfter.apply(1, "skip").finishes().says("has your answer");
        killedAfter.apply(1, "approve").finishes().says("has your answer");

        project.atlas("resume").waitsAt("1 task of add-greeting cannot go on");
        assertThat(project.tasks()).containsExactly("- [x] " + GREET, "- [ ] " + WAVE, "- [x] " + BOW);
    }

    @Test
    void aMistypedBudgetIsRefusedWhereItWasTypedAndTheStopStays() {
        project.started()
                .planned(GREET)
                .write(
                        "../home/.config/atlas/models.yaml",
                        "models:\n  Dear: {ids: {anthropic: atlas}, price: [100, 100]}\n");
        project.run(Project.CHANGE, "--budget", "0.001").waitsAt("The next request would pass the budget");

        try (Ui ui = Ui.start(project)) {
            ui.answer(ui.stop("BUDGET"), "BUDGET", Map.of("text", "plenty")).isRefused(400, "is no budget");
            assertThat(ui.get(CHANGE).ok().path("summary").has("problem")).isFalse();
        }
        try (Console terminal = project.start(200, List.of("resume"))) {
            terminal.shows("pass the budget", "> ");
            terminal.type("budget plenty");
            terminal.shows("is no budget", "pass the budget", "> ");
            terminal.type("later");
            terminal.result().exits(3);
        }
    }

    @Test
    void aStreamThatIsReopenedInMidTaskLosesAndDoublesNothing() throws IOException {
        project.started().planned(GREET).run(Project.CHANGE).waitsAt("Review the plan");
        var goOn = new CompletableFuture<Boolean>();
        model.next(SISYPHUS, Script.write("src/greet.sh", "hello\n"))
                .next(
                        SISYPHUS,
                        request -> goOn.thenApply(now -> Script.usual(request)).join());
        String events = "/api/events?change=" + Project.CHANGE;
        try (Ui ui = Ui.start(project)) {
            var seen = new ArrayList<JsonNode>();
            Console terminal;
            try (var tab = new Listener(ui.request(events + "&after=0"))) {
                terminal = project.start(0, List.of("approve"));
                tab.hears("journal", is("Worked"));
                JsonNode activity = tab.hears(
                        "activity",
                        now -> now.at("/agents/0/contextUsed").asDouble() > 0
                                && now.at("/agents/0/agent").asText().equals("SISYPHUS"));
                assertThat(activity.path("live").asBoolean()).isTrue();
                assertThat(activity.at("/agents/0/model").asText()).isEqualTo("anthropic/sisyphus");
                tab.hears("change", now -> now.at("/tasks/0/state").asText().equals("in_flight"));
                ui.post("/api/interrupt", "").isRefused(409, "driving no run");
                ui.post("/api/runs", Map.of("ticket", "Do something else")).isRefused(409, "already running");
                seen.addAll(tab.all("journal"));
            }
            goOn.complete(true);
            terminal.result().waitsAt("Commit");
            terminal.close();

            Path journal = project.path(".atlas/runs/%s/journal.jsonl"
                    .formatted(ui.get(CHANGE).ok().at("/summary/run").asText()));
            Files.writeString(journal, "{\"at\":\"torn", APPEND);
            String last = seen.get(seen.size() - 1).path("cursor").asText();
            try (var tab = new Listener(ui.request(events + "&after=0").header("Last-Event-ID", last))) {
                tab.hears("journal", is("Stopped"));
                ui.answer(ui.stop("COMMIT"), "APPROVE").ok();
                tab.hears("journal", entry -> entry.at("/what/kind").asText().equals("ARCHIVE"));
                seen.addAll(tab.all("journal"));
                assertThat(tab.all("problem")).isEmpty();
            }

            assertThat(seen)
                    .extracting(entry -> entry.path("what"))
                    .isEqualTo(Text.read(journal)
                            .lines()
                            .skip(1)
                            .map(stored -> Json.read(stored).path("what"))
                            .toList());
            assertThat(paged(ui)).isEqualTo(seen);
            ui.get(events + "&after=" + last + "1").isRefused(400, "no cursor");
            // The server holds nothing while it waits.
            ui.until("/api/status", status -> !status.has("running"));
            project.atlas("approve").finishes().says("archived");
        }
    }

    @Test
    void aRunOfTheServersIsInterruptedInMidCommandAndResumed() {
        project.started().planned(GREET);
        model.next(SISYPHUS, Script.run("touch begun && sleep 600"));
        try (Ui ui = Ui.start(project)) {
            assertThat(ui.get(CHANGE).ok().at("/summary/phase").asText()).isEqualTo("idle");
            ui.post(CHANGE + "/resume", Map.of("yes", true)).ok();
            ui.until(
                    "/api/activity",
                    now -> now.at("/agents/0/subject").asText().endsWith("sleep 600")
                            && Files.exists(project.path("begun")));
            assertThat(ui.get(CHANGE).ok().at("/summary/interruptible").asBoolean())
                    .isTrue();

            ui.post("/api/interrupt", "").ok();

            assertThat(ui.get(CHANGE).ok().at("/summary/phase").asText()).isEqualTo("paused");
            assertThat(ui.get("/api/status").ok().has("running")).isFalse();
            ui.post(CHANGE + "/resume", Map.of("check", "echo all is well")).ok();
            assertThat(ui.stop("COMMIT").at("/checks/0/output").asText()).isEqualTo("all is well");
            assertThat(model.last(SISYPHUS).results())
                    .singleElement()
                    .asString()
                    .contains("Interrupted");
        }
    }

    @Test
    void aStopIsAnsweredWhileOtherJobsWork() {
        project.started().planned(GREET, WAVE);
        var goOn = new CompletableFuture<Boolean>();
        model.always(
                SISYPHUS,
                request -> Script.taskOf(request).equals(WAVE)
                        ? goOn.thenApply(now -> Script.usual(request)).join()
                        : Script.usual(request));
        try (Ui ui = Ui.start(project)) {
            ui.post("/api/runs", Map.of("ticket", Project.CHANGE, "jobs", 2)).ok();
            ui.answer(ui.stop("PLAN"), "APPROVE").ok();
            ui.stop("COMMIT");
            assertThat(ui.get(CHANGE).ok().path("tasks").findValuesAsText("state"))
                    .containsExactly("in_flight", "in_job");
            ui.until(
                    "/api/activity",
                    now -> now.path("agents").findValuesAsText("task").contains(WAVE));

            project.atlas("approve").finishes().says("`atlas ui`", "has your answer");

            ui.until(CHANGE, now -> now.at("/tasks/0/state").asText().equals("done"));
            ui.post("/api/interrupt", "").ok();
            goOn.complete(true);
            ui.post(CHANGE + "/resume", "").ok();
            assertThat(ui.stop("COMMIT").path("title").asText()).contains(WAVE);
        }
    }

    @Test
    void aHostsRunShowsAndItsStopIsAnsweredFromThePage() {
        project.started().planned(GREET);
        try (Ui ui = Ui.start(project)) {
            String id = Json.read(
                            project.atlas("next", Project.CHANGE, "--json").output())
                    .path("id")
                    .asText();
            JsonNode activity = ui.get("/api/activity").ok();
            assertThat(activity.path("live").asBoolean()).isTrue();
            assertThat(activity.at("/agents/0/agent").asText()).isEqualTo("ATLAS");
            project.atlas("submit", id, "{\"outcome\": \"done\", \"summary\": \"Sorted.\"}");

            // An earlier release kept no copy of the stop.
            Disk.delete(project.path(
                    ".atlas/runs/%s/stop.json".formatted(activity.path("run").asText())));
            JsonNode bare = ui.stop("PLAN");
            project.write("openspec/changes/archive/2020-01-01-%s/tasks.md".formatted(Project.CHANGE), "- [x] 1 Do\n");
            assertThat(ui.get("/api/status").ok().findValuesAsText("phase"))
                    .as("an earlier change of the same name")
                    .containsExactly("waiting", "archived");
            assertThat(bare.path("options").findValuesAsText("choice")).containsExactly("RESUME");
            ui.answer(bare, "RESUME").ok();
            ui.answer(ui.stop("PLAN"), "APPROVE").ok();

            ui.until(CHANGE, now -> now.at("/summary/phase").asText().equals("hosted"));
            assertThat(ui.get("/api/activity").ok().path("notices").toString()).contains("Tell Atlas in your host");
            assertThat(model.asked()).isEmpty();
        }
    }

    private static Predicate<JsonNode> is(String event) {
        return entry -> entry.at("/what/event").asText().equals(event);
    }

    private static List<JsonNode> paged(Ui ui) {
        var all = new ArrayList<JsonNode>();
        for (String before = ""; ; ) {
            JsonNode page = ui.get(CHANGE + "/history?limit=7" + before).ok();
            all.addAll(0, page.path("events").valueStream().toList());
            if (!page.has("earlier")) {
                return all;
            }
            before = "&before=" + page.path("earlier").asText();
        }
    }
}
