package atlas.journeys;

import static atlas.agents.Agent.CERBERUS;
import static atlas.agents.Agent.PROMETHEUS;
import static atlas.agents.Agent.SISYPHUS;
import static atlas.testing.Project.PLAN;
import static atlas.testing.Script.asks;
import static atlas.testing.Script.done;
import static atlas.testing.Script.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import atlas.agents.testing.Call;
import atlas.platform.Disk;
import atlas.testing.Hub;
import atlas.testing.Journey;
import atlas.testing.Project;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TicketToPullRequestsTest extends Journey {
    private static final String BRANCH = "atlas/add-greeting";
    private static final String TASK = "1.1 Greet in `api/greet.txt` and `web/greet.txt`";

    @Test
    void anUnclearTicketAcrossTwoRepositoriesEndsInTwoPullRequestsDespiteAKillBetweenItsCommits() {
        Disk.delete(project.path(".git"));
        try (var hub = new Hub(project).issue(12, "Greet visitors", "Formal or casual? We have not decided.")) {
            for (String name : List.of("api", "web", "untouched")) {
                project.write(name + "/README.md", "# Read me\n");
                hub.git(project.path(name), "init", "-q");
                hub.git(project.path(name), "add", ".");
                hub.git(project.path(name), "commit", "-qm", "Start");
            }
            hub.hosts(project.path("api"), "api").hostsOnAzure(project.path("web"), "web");
            model.next(PROMETHEUS, asks("Formal or casual?", "api/README.md:1"))
                    .next(
                            PROMETHEUS,
                            write(PLAN + "/proposal.md", Project.PROPOSAL),
                            write(PLAN + "/specs/greeting/spec.md", Project.SPEC),
                            write(Project.TASKS, Project.taskFile(TASK)),
                            done());

            project.run("acme/api#12", "--branch", "--yes", "--check", "! grep -rs BROKEN api web")
                    .exits(3)
                    .says("Q1, from Prometheus: Formal or casual?");
            assertThat(model.last(PROMETHEUS).text()).contains("We have not decided");
            project.atlas("answer", "Q1", "2").waitsAt("Review the plan");
            project.atlas("approve").waitsAt("Commit 1.1");

            project.atEachCheckpoint(() -> {
                if (commits(hub, "api") != commits(hub, "web")) {
                    throw new Error("killed");
                }
            });
            assertThatThrownBy(() -> project.atlas("approve")).hasMessage("killed");
            var evidence = List.of(Map.of("scenario", "A visitor arrives", "proof", "web/greet.txt:1"));
            model.next(
                    CERBERUS,
                    Call.of("finish", Map.of("outcome", "APPROVED", "summary", "Met.", "evidence", evidence)));
            project.atEachCheckpoint(() -> {}).atlas("resume", "--yes").finishes();

            project.atlas("pr", "--comment").exits(3).says("api:", "web:", "comment on", "--comment --publish");
            assertThat(hub.writes).isEmpty();
            project.atlas("pr", "--comment", "--publish").finishes();
            project.atlas("pr", "--comment", "--publish").finishes();

            assertThat(model.requestsOf(SISYPHUS)).hasSize(1);
            assertThat(hub.pulls).extracting(pull -> pull.repository).containsExactly("web", "api");
            for (Hub.Request pull : hub.pulls) {
                assertThat(hub.git(pull.repository, "log", "--format=%s", "main.." + BRANCH)
                                .lines())
                        .hasSize(1);
                assertThat(hub.git(pull.repository, "show", BRANCH + ":greet.txt"))
                        .isEqualTo("hello");
                assertThat(pull.draft).isFalse();
                assertThat(pull.body)
                        .contains(
                                "/acme/api/issues/12",
                                "Visitors get no greeting",
                                "Formal or casual? — Casual",
                                "A visitor arrives: web/greet.txt:1")
                        .contains(pull.repository.equals("api") ? "/_git/web/pullrequest/101" : "/acme/api/pull/102");
            }
            assertThat(hub.commentsOn(12)).singleElement().asString().contains("pullrequest/101", "pull/102");
            assertThat(hub.git(project.path("untouched"), "branch")).isEqualTo("* main");
        }
    }

    private int commits(Hub hub, String repository) {
        return Integer.parseInt(hub.git(project.path(repository), "rev-list", "--count", "HEAD"));
    }
}
