package atlas.githubactions;

import static atlas.agents.Agent.CERBERUS;
import static atlas.agents.Agent.PROMETHEUS;
import static atlas.agents.Agent.SISYPHUS;
import static org.assertj.core.api.Assertions.assertThat;

import atlas.agents.Agent;
import atlas.agents.testing.Call;
import atlas.platform.Disk;
import atlas.platform.Program;
import atlas.platform.Text;
import atlas.testing.Hub;
import atlas.testing.Journey;
import atlas.testing.Needs;
import atlas.testing.Project;
import atlas.testing.Result;
import atlas.testing.Script;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

@Order(4)
class ActionsTest extends Journey {
    private static final String WORKFLOW = ".github/workflows/atlas.yml";
    private static final String BRANCH = "atlas/add-greeting";
    private static final String ISSUE_TEXT = "Say hello; $(touch pwned) is the customer's private remark";
    private static final String COUNT_TOKENS =
            "cat /proc/*/environ .git/config | tr '\\0' '\\n' | grep -c -i -e dummy-tok -e extrahead; true";
    private static final int PULL = 101;

    private Hub hub;
    private Fleet fleet;

    @BeforeEach
    void aRepositoryWithTheWorkflow() {
        project.started().write(WORKFLOW, Text.resource(ActionsTest.class, "/atlas/setup/workflow.yml"));
        String models = Stream.of(Agent.values())
                .map(agent -> "  %s: [anthropic/%s]\n".formatted(agent.id(), agent.id()))
                .collect(Collectors.joining());
        // The check fails if it can find a token in its own or in any other process's environment.
        String check = "! cat /proc/*/environ .git/config | grep -a -e dummy-tok''en -e dummy-sta''te";
        project.write(".atlas/config.yaml", "check: \"%s\"\nmodels:\n%s".formatted(check, models))
                .commit("Add Atlas");
        hub = new Hub(project).hosts(project.path(""), "shop").issue(12, "Greet visitors", ISSUE_TEXT);
        hub.permissions.put("maintainer", "write");
        hub.permissions.put("triager", "read");
        fleet = new Fleet(project, hub);
    }

    @AfterEach
    void closeHub() {
        hub.close();
    }

    @Test
    void theWorkflowPassesActionlintAndNoShellLineHoldsAnExpression() {
        Disk.delete(project.path(WORKFLOW));
        project.atlas("init", "--github-actions", "--tools", "none")
                .finishes()
                .says("Added " + WORKFLOW, "ATLAS_STATE_KEY");
        assertThat(project.status())
                .as("it is the one that the other tests run")
                .doesNotContain(WORKFLOW);
        assertThat(project.read(WORKFLOW).lines().filter(line -> line.contains("${{")))
                .allMatch(line -> line.matches(" +(?!run:)[\\w-]+: [\\w-]*\\$\\{\\{ [^}]+ }}"));
        require("actionlint", project.environment().find("actionlint").isPresent());

        Program.Exit exit = new Program(List.of("actionlint"), project.path(""), project.environment()).run();

        assertThat(exit.ok()).as(exit.out() + exit.err()).isTrue();
    }

    @Test
    void aLabelledIssueGoesFromStopToStopInFreshClonesUpToAReadyPullRequest() {
        requireSandbox();
        hub.closed = true;

        fleet.labels("maintainer", 12).finishes();

        Hub.Request pull = hub.pulls.get(0);
        assertThat(pull.draft).isTrue();
        assertThat(hub.git("shop", "show", BRANCH + ":" + Project.TASKS)).contains("- [ ] 1.1");
        assertThat(hub.commentsOn(12)).singleElement().asString().contains("/acme/shop/pull/101");
        assertThat(lastComment()).contains("## Review the plan for add-greeting");
        String atThePlan = waiting();

        fleet.comments("maintainer", PULL, "/atlas approve " + atThePlan).finishes();

        assertThat(lastComment()).contains("## Commit 1.1", "+hello");
        String state = "refs/atlas/waiting/issue-12";
        assertThat(hub.git("shop", "diff", "--name-only", BRANCH, state).lines())
                .containsExactly(Project.TASKS, "src/greet.txt");
        assertThat(hub.git("shop", "ls-tree", "-r", "--name-only", state + "^2"))
                .contains("journal.jsonl")
                .doesNotContain("transcripts");
        assertThat(hub.git("shop", "log", "-p", "-m", "--all"))
                .doesNotContain("private remark", Hub.TOKEN, Project.KEY);
        assertThat(model.last(SISYPHUS).text()).as("the ticket is fetched anew").contains("acme-shop-12.md");
        String atTheCommit = waiting();

        fleet.comments("maintainer", PULL, "/atlas approve " + atThePlan).exits(2);

        assertThat(lastComment()).contains("That answer was not used");
        assertThat(hub.git("shop", "rev-parse", state)).startsWith(atTheCommit.substring("issue-12@".length()));

        int requests = model.requestsOf(SISYPHUS).size();
        fleet.comments("maintainer", PULL, "/atlas approve " + atTheCommit + " --yes")
                .finishes();

        assertThat(model.requestsOf(SISYPHUS))
                .as("the task was carried over, not done again")
                .hasSize(requests);
        assertThat(hub.pulls).containsExactly(pull);
        assertThat(pull.draft).isFalse();
        assertThat(lastComment()).contains("finished and archived").doesNotContain("/atlas ");
        assertThat(hub.commentsOn(12)).singleElement().asString().contains("ready for review");
        assertThat(hub.git("shop", "for-each-ref", "--format=%(refname)").lines())
                .containsExactly("refs/heads/" + BRANCH, "refs/heads/main");
        assertThat(hub.git("shop", "log", "--reverse", "--format=%s", "main.." + BRANCH)
                        .lines())
                .containsExactly("Propose add-greeting", "Greet in src/greet.txt", "Archive add-greeting");
        assertThat(hub.git("shop", "log", "--name-only", BRANCH)).doesNotContain("journal");
    }

    @Test
    void aJobThatIsNotSetUpSaysWhatIsMissingAndLosesNothing() {
        requireSandbox();
        String step = "- run: echo registry-$GITHUB_RUN_ID-login | tee -a project/README.md 'project/[my] .npmrc'";
        String settings = "- run: echo DB_PASSWORD=correct-horse-battery > project/.env";
        project.edit(WORKFLOW, "# Install here", step + "\n      " + settings + "\n      # Install here")
                .commit("Sign in to a registry");
        hub.git("shop", "fetch", "-q", project.path("").toString(), "main:main");
        String source = fleet.context.remove("vars.ATLAS_REPOSITORY");
        fleet.labels("maintainer", 12).exits(1).says("::error::Set the repository variables ATLAS_REPOSITORY");
        fleet.context.put("vars.ATLAS_REPOSITORY", source);

        fleet.machine.put("ATLAS_SANDBOX", "off");
        fleet.labels("maintainer", 12).exits(2);
        fleet.machine.clear();

        assertThat(hub.commentsOn(12)).singleElement().asString().contains("Atlas will not start agents here");
        assertThat(model.asked()).isEmpty();

        hub.refusesPulls = true;
        model.next(PROMETHEUS, Script.asks("Formal or casual?", ".atlas/tickets/add-greeting/acme-shop-12.md:1"));
        fleet.labels("maintainer", 12).exits(1);

        assertThat(hub.commentsOn(12).get(1))
                .contains("not permitted to create", "Formal or casual?", "/atlas answer issue-12@");

        hub.refusesPulls = false;
        String seen = hub.git("shop", "rev-parse", "refs/atlas/waiting/issue-12");
        fleet.comments("maintainer", 12, "/atlas answer issue-12@%s Q1 2".formatted(seen))
                .finishes();
        assertThat(lastComment()).contains("Review the plan");
        assertThat(hub.pulls.get(0).body).contains("Formal or casual? — Casual");
        assertThat(hub.git("shop", "log", "-p", "-m", "--all"))
                .doesNotContain("private remark")
                .as("what the workflow's own steps wrote stays on the runner")
                .doesNotContainPattern("registry-\\d-login");

        anAnswerHoldsOnlyForWhatAWriterSawAndOnlySignedStateIsRead();
    }

    /** It goes on from a plan's stop. */
    private void anAnswerHoldsOnlyForWhatAWriterSawAndOnlySignedStateIsRead() {
        String seen = waiting();

        fleet.comments("triager", PULL, "/atlas approve " + seen).exits(1).says("triager may not start or answer");
        fleet.labels("stranger", 12).exits(1).says("stranger may not start or answer");
        fleet.comments("maintainer", 77, "/atlas approve " + seen)
                .exits(2)
                .says("only on the change's own pull request");

        teammatePushes(Project.TASKS, Project.taskFile("1.1 Wave correct-horse-battery in `src/wave.txt`"));
        fleet.comments("maintainer", PULL, "/atlas approve " + seen).finishes();

        assertThat(lastComment()).contains("your answer was not used", "Review the plan", "1.1 Wave [secret]");
        assertThat(model.asked()).doesNotContain(SISYPHUS);

        String state = "refs/atlas/waiting/issue-12";
        String edited = hub.git(
                "shop",
                "commit-tree",
                "main^{tree}",
                "-p",
                state + "^1",
                "-p",
                state + "^2",
                "-m",
                hub.git("shop", "log", "-1", "--format=%B", state));
        hub.git("shop", "update-ref", state, edited);
        fleet.comments("maintainer", PULL, "/atlas approve issue-12@" + edited).exits(1);

        assertThat(lastComment()).contains("Atlas does not trust the state", "git push origin :" + state);
        assertThat(model.asked()).doesNotContain(SISYPHUS);
    }

    @Test
    void aJobHidesItsTokensAndLosesNoWorkWhenItIsKilledWhileATeammatePushes() {
        requireSandbox();
        project.planned("1.1 Greet in `src/greet.txt`");
        hub.git("shop", "fetch", "-q", project.path("").toString(), "main:main");
        Call online = Call.of("run", Map.of("command", "echo installed > src/installed.txt", "network", true));
        model.next(SISYPHUS, Script.write("src/half.txt", "half\n"), Script.asks("Formal or casual?", "README.md:1"))
                .next(SISYPHUS, online)
                .next(SISYPHUS, online)
                .next(SISYPHUS, Script.run(COUNT_TOKENS))
                .next(CERBERUS, Script::usual)
                .next(CERBERUS, request -> {
                    teammatePushes("NOTES.md", "A note\n");
                    fleet.killStep();
                    return Script.usual(request);
                });
        fleet.lists("maintainer", "add-greeting").finishes();
        Result baseline = fleet.comments("maintainer", PULL, "/atlas approve " + waiting())
                .finishes();
        assertThat(baseline.output())
                .as("the check passes")
                .contains("Baseline:")
                .doesNotContain("only for new failures");
        fleet.comments("maintainer", PULL, "/atlas answer " + waiting() + " Q1 2")
                .finishes();
        assertThat(lastComment())
                .contains("wants to run a command with the network")
                .doesNotContain("--always");

        fleet.worksInOwnProcess = true;
        fleet.comments("maintainer", PULL, "/atlas approve " + waiting() + " --yes")
                .says("has commits on it that you lack");

        fleet.worksInOwnProcess = false;
        assertThat(model.last(SISYPHUS).text())
                .as("the process has tokens, and no command sees them")
                .endsWith("\n0\n[exit 0]");
        assertThat(model.requestsOf(CERBERUS))
                .as("nor does the check, which passed")
                .hasSize(2);
        assertThat(lastComment()).contains("cancelled or ran out of time", "/atlas resume add-greeting@");
        int requests = model.requestsOf(SISYPHUS).size();

        fleet.comments("maintainer", PULL, "/atlas resume add-greeting").finishes();

        assertThat(lastComment()).contains("## Archive add-greeting?").doesNotContain("was not used");
        assertThat(model.requestsOf(SISYPHUS)).hasSize(requests);
        assertThat(hub.git("shop", "diff", "--name-only", "main", BRANCH).lines())
                .contains("NOTES.md", "src/half.txt", "src/installed.txt", "src/greet.txt");
    }

    private void teammatePushes(String file, String text) {
        Path teammate = hub.cloneOf("shop", project.path("../teammate").normalize());
        hub.git(teammate, "switch", "-q", BRANCH);
        Disk.write(teammate.resolve(file), text);
        hub.git(teammate, "add", ".");
        hub.git(teammate, "commit", "-qm", "Edit " + file);
        hub.git("shop", "fetch", "-q", teammate.toString(), BRANCH + ":" + BRANCH);
    }

    private String lastComment() {
        List<String> comments = hub.commentsOn(PULL);
        return comments.get(comments.size() - 1);
    }

    /** The ticket and commit, as a person copies them from the comment. */
    private String waiting() {
        return Pattern.compile("/atlas \\w+ (\\S+@\\w+)")
                .matcher(lastComment())
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
    }

    private void requireSandbox() {
        require(
                "a bubblewrap that can start",
                project.environment().find("bwrap").isPresent()
                        && new Program(
                                        List.of(
                                                "bwrap",
                                                "--unshare-pid",
                                                "--unshare-net",
                                                "--ro-bind",
                                                "/",
                                                "/",
                                                "true"),
                                        project.path(""),
                                        project.environment())
                                .run()
                                .ok());
    }

    private static void require(String what, boolean there) {
        Needs.require("the GitHub Actions workflow", what, there);
    }
}
