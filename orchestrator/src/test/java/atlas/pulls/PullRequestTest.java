package atlas.pulls;

import static atlas.testing.Project.CHANGE;
import static atlas.testing.Project.PLAN;
import static org.assertj.core.api.Assertions.assertThat;

import atlas.platform.Disk;
import atlas.setup.Newcomer;
import atlas.testing.Hub;
import atlas.testing.Journey;
import atlas.testing.Project;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PullRequestTest extends Journey {
    private static final String BRANCH = "atlas/" + CHANGE;
    private static final String ARCHIVED = "openspec/changes/archive/2026-01-01-" + CHANGE;

    private Hub hub;

    @BeforeEach
    void openHub() {
        hub = new Hub(project.started());
    }

    @AfterEach
    void closeHub() {
        hub.close();
    }

    @Test
    void aChangeGoesFromItsOwnBranchToADraftAndThenToAReadyPullRequest() {
        project.git("branch", "release");
        hub.hosts(project.path(""), "shop");
        project.git("switch", "-q", "release");
        project.write("notes.txt", "mine\n");
        project.run("Greet each visitor", "--branch").waitsAt("Review the plan").says("on the branch " + BRANCH);
        project.atlas("approve").waitsAt("Commit");

        project.atlas("pr", "--yes")
                .exits(3)
                .says("Dry run", "open the draft pull request", "into release", "atlas pr add-greeting --publish");
        new Newcomer(project.path(""), project.environment(), "n").atlas("pr").exits(3);
        assertThat(hub.writes).isEmpty();

        new Newcomer(project.path(""), project.environment(), "y")
                .atlas("pr")
                .finishes()
                .says("Publish? [y/N]", "/acme/shop/pull/101");
        Hub.Request pull = hub.pulls.get(0);
        assertThat(pull.draft).isTrue();
        assertThat(pull.base).isEqualTo("release");
        assertThat(pull.body)
                .as("the tick is not committed yet")
                .contains("**Unfinished.**", "0 of 1 task", "Open tasks", "> Visitors get no greeting");

        pull.body = ("Please look at the wording.\n\n" + pull.body + "\n\nTested by hand.").replace("\n", "\r\n");
        project.atlas("resume", "--yes").finishes();
        assertThat(hub.writes).as("--yes publishes nothing").hasSize(2);
        project.git("switch", "-q", "main");
        project.run("Greet each visitor").exits(2).says("Its change is on the branch " + BRANCH);
        project.run("Greet each visitor", "--publish").finishes().says("Switched to", "This ticket is finished");

        assertThat(hub.pulls).containsExactly(pull);
        assertThat(pull.draft).isFalse();
        assertThat(pull.body)
                .startsWith("Please look")
                .endsWith("Tested by hand.")
                .contains("finished and archived")
                .doesNotContain("Unfinished");
        assertThat(project.status()).isEqualTo("?? notes.txt");
        assertThat(project.git("log", "-1", "--format=%s", "release")).isEqualTo("Start");

        hub.writes.clear();
        Path fresh = hub.cloneOf("shop", project.path("../fresh").normalize());
        project.from(fresh.toString()).atlas("pr").finishes().says("is up to date", "nothing to publish");
        hub.merge(pull);
        project.atlas("pr", CHANGE, "--publish").finishes().says("is merged");
        assertThat(hub.writes).isEmpty();
    }

    @Test
    void noDefaultBranchIsPushedAndNobodysCommitsAreOverwritten() {
        hub.hosts(project.path(""), "shop");
        finished("Visitors get no greeting.");

        project.atlas("pr", CHANGE, "--publish").exits(2).says("Atlas never pushes main", "git switch -c " + BRANCH);
        project.git("switch", "-qc", "my-own-name");
        project.atlas("pr", CHANGE, "--publish", "--base", "nowhere").exits(2).says("has no branch \"nowhere\"");
        project.atlas("pr", "add-greting").exits(2).says("The nearest is " + CHANGE);
        assertThat(hub.writes).isEmpty();

        var fork = new Hub.Request();
        fork.repository = "shop";
        fork.branch = "my-own-name";
        fork.fork = "a-strangers";
        hub.pulls.add(fork);
        project.atlas("pr", CHANGE, "--publish").finishes();
        assertThat(fork.body).isEmpty();

        Path teammate = hub.cloneOf("shop", project.path("../teammate").normalize());
        hub.git(teammate, "switch", "-q", "my-own-name");
        Disk.write(teammate.resolve(ARCHIVED + "/proposal.md"), "A teammate says why.\n");
        hub.git(teammate, "commit", "-qam", "Say why");
        hub.git(teammate, "push", "-q");
        project.atlas("pr", CHANGE, "--publish").finishes();
        assertThat(hub.pulls.get(1).body).contains("A teammate says why.");

        project.write("more.txt", "more\n").commit("More");
        project.atlas("pr", CHANGE, "--publish").exits(3).says("has commits on it that you lack", "git pull --rebase");
        assertThat(hub.git("shop", "log", "-1", "--format=%s", "my-own-name")).isEqualTo("Say why");
    }

    @Test
    void azureGetsADescriptionThatFitsAndIsInertAndADraftThatItKeepsIsFoundOut() {
        hub.hostsOnAzure(project.path(""), "shop");
        project.git("switch", "-qc", BRANCH);
        project.planned("1.1 Greet").atlas("pr", "--publish").finishes();
        Hub.Request pull = hub.pulls.get(0);
        assertThat(pull.draft).isTrue();
        pull.body += "\n\nMy note, past the 400 characters of a list. " + "x".repeat(500);

        project.git("rm", "-rq", PLAN);
        project.write(
                        ARCHIVED + "/atlas-decisions.md",
                        "## Waived: F1, blocking\n- Place: a.txt:1\n- Finding: No limit\n- Because: the gateway has one\n")
                .write(
                        ARCHIVED + "/atlas-evidence.md",
                        "## Scenario: A visitor arrives\n- Evidence: GreetTest.java:7\n");
        finished("Fixes #7 for @everyone with " + Project.KEY + "\n" + "A long line of the proposal.\n".repeat(500));
        hub.keepsDrafts = true;
        project.atlas("pr", "--publish").exits(1).says("could not be marked as ready");
        hub.keepsDrafts = false;
        project.atlas("pr", "--publish").finishes().says("/Main/Shop/_git/shop/pullrequest/101");

        assertThat(pull.draft).isFalse();
        assertThat(pull.body)
                .hasSizeBetween(3_800, 4_000)
                .contains(
                        "My note",
                        "[secret]",
                        "more characters",
                        "No limit — waived because: the gateway has one",
                        "A visitor arrives: GreetTest.java:7")
                .doesNotContain("#7", "@everyone", Project.KEY);

        String edited = pull.body.replace("No limit", "No limit at all");
        pull.body = edited;
        project.write("more.txt", "more\n")
                .commit("More")
                .atlas("pr", "--publish")
                .finishes()
                .says("was edited, so it stays");
        assertThat(pull.body).isEqualTo(edited);
    }

    @Test
    void aSubmoduleGetsTheBranchWhenATaskTouchesItAndIsPushedFirst() {
        for (String name : List.of("lib", "docs")) {
            project.git("init", "-q", name);
            project.write(name + "/README.md", name + "\n");
            project.git("-C", name, "add", ".");
            project.git("-C", name, "commit", "-qm", "Start");
            hub.hosts(project.path(name), name);
            project.git("submodule", "add", "-q", hub.url() + "/acme/" + name + ".git", name);
            project.git("-C", name, "switch", "-q", "--detach");
        }
        project.planned("1.1 Greet in `lib/greet.txt`");
        hub.hosts(project.path(""), "shop");
        project.run(CHANGE, "--branch", "--yes").finishes();

        var killed = new IllegalStateException("killed");
        project.atEachCheckpoint(() -> {
            if (hub.pulls.size() == 1) {
                throw killed;
            }
        });
        project.atlas("pr", "--publish").exits(1);
        project.atEachCheckpoint(() -> {}).atlas("pr", "--publish").finishes();

        assertThat(hub.writes)
                .containsExactly("push lib", "push shop", "POST lib/pulls", "POST shop/pulls", "PATCH lib/pulls/101");
        assertThat(hub.pulls.get(0).body).contains("/acme/shop/pull/102");
        assertThat(hub.pulls.get(1).body).contains("/acme/lib/pull/101");
        assertThat(hub.git("shop", "rev-parse", BRANCH + ":lib")).isEqualTo(hub.git("lib", "rev-parse", BRANCH));
        assertThat(project.git("-C", "docs", "branch", "--list", "atlas/*")).isEmpty();
    }

    @Test
    void aChangeThatWasCutFromAMergedOneGoesWhereThatOneWent() {
        hub.hosts(project.path(""), "shop");
        project.git("switch", "-qc", "atlas/earlier");
        project.write("openspec/changes/archive/2025-12-01-earlier/proposal.md", "First.\n")
                .commit("Earlier");
        project.atlas("pr", "--publish").finishes();
        project.git("switch", "-qc", BRANCH);
        project.git("config", "branch.%s.atlas-base".formatted(BRANCH), "atlas/earlier");
        finished("Second.");
        project.atlas("pr").exits(3).says("into atlas/earlier");

        // GitHub keeps a merged branch unless it is told not to.
        hub.merge(hub.pulls.get(0));
        hub.git("shop", "branch", "atlas/earlier", project.git("rev-parse", "atlas/earlier"));

        project.atlas("pr").exits(3).says("into main");
    }

    @Test
    void aChangeWhoseBranchIsGoneNeverTakesAnothersAndIsNoErrorOnceMerged() {
        finished("Visitors get no greeting.");
        hub.hosts(project.path(""), "shop");
        project.git("switch", "-qc", "atlas/later");
        project.write("later.txt", "later\n").commit("Later");

        project.atlas("pr", CHANGE, "--publish").exits(2).says("atlas/later is another change's");
        project.git("switch", "-q", "main");
        project.atlas("pr", CHANGE, "--publish").finishes().says("nothing to publish");

        assertThat(hub.writes).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aPullRequestThatWasMergedWithAReviewersCommitIsNotOpenedAgain(boolean onAzure) {
        var unused = onAzure ? hub.hostsOnAzure(project.path(""), "shop") : hub.hosts(project.path(""), "shop");
        project.git("switch", "-qc", BRANCH);
        finished("Visitors get no greeting.");
        project.atlas("pr", "--publish").finishes();
        String suggestion = hub.git("shop", "commit-tree", "-p", BRANCH, "-m", "Suggestion", BRANCH + "^{tree}");
        hub.git("shop", "update-ref", "refs/heads/" + BRANCH, suggestion);
        hub.merge(hub.pulls.get(0));

        project.atlas("pr", "--publish").finishes().says("is merged");

        project.write("more.txt", "more\n").commit("More");
        project.atlas("pr").exits(3).says("open the pull request");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aForksBranchIsProposedToItsUpstreamAndFoundThereAgain(boolean onAzure) {
        var unused = onAzure ? hub.hostsOnAzure(project.path(""), "shop") : hub.hosts(project.path(""), "shop");
        project.git("remote", "rename", "origin", "upstream");
        project.git("remote", "add", "origin", hub.fork("shop", "mine"));
        project.git("switch", "-qc", BRANCH);
        finished("Visitors get no greeting.");

        project.atlas("pr").exits(3).says("to origin", "into main\n");
        project.atlas("pr", "--base", "upstream/main", "--publish").finishes().says("into main of " + hub.url());
        project.atlas("pr", "--publish").finishes().says("is up to date");

        assertThat(hub.writes).containsExactly("push mine", onAzure ? "POST shop/pullrequests" : "POST shop/pulls");
        assertThat(hub.pulls.get(0).fork).isEqualTo("mine");
    }

    @Test
    void aRemoteThatPushesToAForkIsReadThereAndProposesToWhereItFetchesFrom() {
        hub.hosts(project.path(""), "shop");
        project.git("remote", "set-url", "--push", "origin", hub.fork("shop", "mine"));
        project.git("switch", "-qc", BRANCH);
        finished("Visitors get no greeting.");

        project.atlas("pr", "--publish").finishes().says("to " + hub.url() + "/acme/mine", "/acme/shop/pull/101");
        project.atlas("pr", "--publish").finishes().says("is up to date");
        assertThat(hub.writes).containsExactly("push mine", "POST shop/pulls");

        project.git("commit", "-q", "--amend", "-m", "Greet warmly");
        project.atlas("pr", "--publish").exits(3).says("has commits on it that you lack", "get-url --push origin");
    }

    private void finished(String proposal) {
        project.write(ARCHIVED + "/proposal.md", proposal)
                .write("greet.txt", "hello\n")
                .commit("Greet");
    }
}
