package atlas.journeys;

import static atlas.agents.Agent.CERBERUS;
import static atlas.agents.Agent.PROMETHEUS;
import static atlas.agents.Agent.SISYPHUS;
import static atlas.testing.Project.CHANGE;
import static atlas.testing.Project.PLAN;
import static atlas.testing.Project.TASKS;
import static atlas.testing.Script.asks;
import static atlas.testing.Script.done;
import static atlas.testing.Script.finds;
import static atlas.testing.Script.write;
import static org.assertj.core.api.Assertions.assertThat;

import atlas.agents.testing.Call;
import atlas.agents.testing.Reply;
import atlas.testing.PageJourney;
import atlas.testing.Project;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

@Order(1)
class PageTest extends PageJourney {
    private static final String IMAGE = "<img src=x onerror=alert(1)>";
    private static final String CODE = "export function greet(name) {\n  return 'Hello ' + name;\n}\n";

    @Test
    void aTicketReachesItsArchiveByClicksAlone() {
        project.started();
        openPage().shows("No changes yet").type("Ticket", "Greet each visitor").click("Start");
        tab.shows("Review the plan", "Visitors get no greeting", "A visitor arrives", "Greet in src/greet.txt")
                .isAccessible();

        model.next(PROMETHEUS, write(TASKS, Project.taskFile("1.1 Greet in `src/greet.js`")), done());
        tab.click("Amend").type("Say what should change", "Write it in JavaScript");
        tab.click("Send").shows("What has changed", "Greet in src/greet.js");
        assertThat(model.last(PROMETHEUS).text()).contains("Write it in JavaScript");

        var reloaded = new CompletableFuture<Reply>();
        model.next(SISYPHUS, write("src/greet.js", CODE))
                .next(SISYPHUS, request -> reloaded.join())
                .next(CERBERUS, finds("APPROVED", "src/greet.js:1", "It has no comment."));
        try {
            tab.click("Go ahead").shows("1 agent at work", "Sisyphus", "In flight");
            tab.reload()
                    .shows("1 agent at work", "anthropic/sisyphus", "In flight")
                    .isAccessible();
        } finally {
            reloaded.complete(Reply.calls(done()));
        }

        tab.shows("Commit 1.1", "The agents have finished", Project.CHECK);
        assertThat(tab.count(".agents[open]")).isZero();
        assertThat(tab.find(".line:has([data-new='1']) + .line-notes")).contains("It has no comment.");
        tab.click("Comment on added line 2")
                .type("Your comment", "End with a full stop")
                .click("Add comment");
        tab.click("Ask for a revision with 1 comment").type("Say what should change", "Mind the style");
        tab.reload().shows("End with a full stop").isAccessible();
        assertThat(tab.valueOf("Say what should change")).isEqualTo("Mind the style");
        model.next(SISYPHUS, write("src/greet.js", CODE.replace("name;", "name + '.';")), done());
        tab.click("Send").shows("name + '.';");
        assertThat(model.last(SISYPHUS).text()).contains("src/greet.js:2", "End with a full stop", "Mind the style");
        assertThat(tab.text()).doesNotContain("End with a full stop");

        tab.type("Commit message", " politely").click("Commit").shows("Archive add-greeting?");
        tab.isAccessible().click("Merge the specs").shows("Archived", "1 of 1 done");
        ui.until("/api/status", status -> !status.has("running"));
        assertThat(project.git("log", "--format=%B", "--", "src/greet.js")).contains(" politely");
        assertThat(project.read("openspec/specs/greeting/spec.md")).contains("SHALL greet");
        assertThat(project.status()).isEmpty();

        tab.click("1.1").shows("name + '.';").isAccessible();
        tab.click("History")
                .shows("Write it in JavaScript", "Committed the archive")
                .isAccessible();
        tab.script("document.querySelector('main a[href$=\"/runs\"]').click()");
        tab.shows("By agent, model and task", "Sizes the ticket");
        tab.click("Home").shows("Start a ticket").isAccessible();
    }

    @Test
    void hostileTextStaysTextAndAStaleAnswerIsRefusedByKeyboardAlone() {
        String markup = "<img src=x onerror=alert(1)><script>alert(2)</script>";
        String links = "[one](javascript:alert(3)) ![two](http://127.0.0.1:1/pixel.png) <a href=//127.0.0.1:1>x</a>";
        String unseen =
                "[//]: # (once)\n[//]: # (twice)\n\n|a|\n|-|\n|b|extra cell|\n\n[](# 'a title')\n\n```sh info\n```\n";
        String file = "src/<img src=x onerror=alert(4)>\u202Etxt.sh";
        project.started();
        model.next(
                        PROMETHEUS,
                        write(PLAN + "/proposal.md", String.join("\n\n", Project.PROPOSAL, markup, links, unseen)),
                        write(PLAN + "/specs/greeting/spec.md", Project.SPEC),
                        write(TASKS, Project.taskFile("1.1 Greet " + markup)),
                        done())
                .next(SISYPHUS, write(file, "first\n++ b/innocent.txt\n" + markup + "\n"), done())
                .always(CERBERUS, request -> Reply.calls(Call.finish("APPROVED", "Fine. " + markup + " " + links)));

        openPage().shows("No changes yet").press(Keys.chord(Keys.CONTROL, "k")).find("dialog[open]");
        tab.isAccessible().press("start", Keys.ENTER).find("textarea:focus");
        tab.press("Greet <b>everyone</b> " + markup, Keys.chord(Keys.CONTROL, Keys.ENTER));
        tab.shows("Review the plan", "Fine. " + markup, "Greet " + markup, "Image: two");
        tab.shows("one (javascript:alert(3))", "(twice)", "extra cell", "a title", "sh info");
        tab.tabTo("The ticket").press(Keys.ENTER).shows("Greet <b>everyone</b> " + markup);
        holdsNoMarkup();

        tab.tabTo("Go ahead").press(Keys.ENTER).shows("Commit 1.1", "1 file", "++ b/innocent.txt");
        assertThat(tab.find(".file .path")).isEqualTo(file.replace("\u202E", "‹U+202E›"));
        tab.tabTo("Comment on added line 1").press(Keys.ARROW_DOWN, Keys.ENTER).find(".comment textarea:focus");
        tab.press(markup, Keys.chord(Keys.CONTROL, Keys.ENTER)).shows("Goes with your revision");
        assertThat(tab.focus()).isEqualTo("Comment on added line 2");
        holdsNoMarkup();

        project.write(file, "by hand\n" + project.read(file).replace("first", "second"));
        tab.tabTo("Commit").press(Keys.ENTER).shows("This drops your 1 comment");
        tab.press(Keys.chord(Keys.SHIFT, Keys.TAB), Keys.ENTER)
                .shows("Your answer was not taken", "Below is the stop as it stands now");
        tab.shows("by hand");
        assertThat(tab.find(".line:has([data-new='3']) + .line-notes")).contains(markup);
        tab.isAccessible();
        assertThat(project.git("log", "--oneline", "--", "src")).isEmpty();
    }

    @Test
    void aCommandAQuestionAndAManualStepAreAnsweredInPlaceAndASkipIsNeverDone() {
        project.started()
                .planned("1.1 Greet in `src/greet.txt`")
                .write(TASKS, """
                        ## 1. Greet
                        - [ ] 1.1 Greet in `src/greet.txt`
                        ## 2. Register
                        - [ ] 2.1 Register the domain
                        ## 3. Wave
                        - [ ] 3.1 Wave in `src/wave.txt`
                        """)
                .commit("Plan more");
        model.next(SISYPHUS, Call.of("run", Map.of("command", "echo \u202Eolleh", "network", true)))
                .next(SISYPHUS, asks("Formal or casual?", "README.md:1"))
                .next(SISYPHUS, Call.finish("needs_human", "Only you can pay for it."))
                .next(
                        SISYPHUS,
                        write("src/wave.txt", "half a wave\n"),
                        Call.finish("blocked", "There is no hand to wave."));

        openPage().click(CHANGE).click("Start").shows("Review the plan").click("Go ahead");
        tab.shows("wants to run a command", "echo ‹U+202E›olleh", "characters that do not show")
                .isAccessible();
        tab.click("Run it this once")
                .shows("could not finish 3.1", "The last step failed", "half a wave")
                .isAccessible();
        assertThat(model.requestsOf(SISYPHUS).get(1).results().get(0)).contains("olleh");
        assertThat(tab.find(".agents[open]")).contains("There is no hand to wave.");

        tab.click("More").click("Skip the task;").click("Skip the task").shows("cannot go on without you");
        tab.shows("0 of 3 done, 1 skipped").isAccessible();
        tab.type("What you did", "It is example.com").click("Mark done").shows("1 of 3 done, 1 skipped");
        tab.click("Home")
                .click("Question Formal or casual?")
                .click("Casual")
                .isAccessible()
                .click("Answer");
        tab.click("Stop Commit 1.1").shows("1 file");
        assertThat(model.last(SISYPHUS).text()).contains("Answer: Casual");

        tab.click("Tasks").shows("1 task was skipped, and not done").isAccessible();
        assertThat(tab.find(".task.skipped")).contains("Wave in", "Skipped");
        tab.click("Plan").click("atlas-decisions.md").shows("It is example.com").isAccessible();
        tab.click("Requirements").shows("Added", "A visitor arrives").isAccessible();
        tab.open(ui.address() + "#/changes/no-such-change").find("[role=alert]");
        assertThat(tab.isAccessible().find("[role=alert]")).contains("no-such-change");
    }

    @Test
    void aRunIsReadTurnByTurnAndSteeredAndARuleIsRemembered() {
        project.started().planned("1.1 Greet " + IMAGE);
        var read = List.of(Call.of("read", "path", IMAGE));
        model.next(SISYPHUS, request -> new Reply.Streamed("", "Look: " + IMAGE, read, Reply.End.WHOLE))
                .next(SISYPHUS, request -> Reply.Refused.BAD_KEY);
        project.run(CHANGE, "--yes").exits(3);

        openPage().click("Model runs").shows("2 requests with no price", "Unfinished");
        tab.type("Note to the agent", "Be warm.").click("Send note").shows("Your note is kept");
        tab.isAccessible();
        assertThat(tab.text()).doesNotContain("$0");
        project.atlas("resume").waitsAt("Commit 1.1");
        tab.shows("Approved", "Reached Sisyphus, Cerberus");

        tab.script("document.querySelector('.notes a').click()");
        tab.shows("Sisyphus implements").click("Expand all").click("Own brief");
        tab.shows("Task: 1.1 Greet " + IMAGE, "Look: " + IMAGE, "Refused", "Be warm.");
        assertThat(tab.isAccessible().count("main img")).isZero();

        tab.click("Set-up").type("What to remember", "Keep it small").click("Remember");
        tab.shows("Remembered.", "anthropic/sisyphus").isAccessible();
        project.atlas("memory").says("rule: Keep it small");
    }

    private void holdsNoMarkup() {
        assertThat(tab.count("main :is(img, script, b, [onerror], a[href^=javascript], a[href^='//'])"))
                .isZero();
    }
}
