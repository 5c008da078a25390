package atlas.workflow;

import static atlas.workflow.Step.Act.*;
import static atlas.workflow.Step.Assign.*;
import static org.assertj.core.api.Assertions.assertThat;

import atlas.agents.Agent;
import atlas.checks.CheckRun;
import atlas.checks.Judge;
import atlas.checks.TestChanges;
import atlas.decisions.Decisions;
import atlas.decisions.Finding;
import atlas.git.Head;
import atlas.git.Position;
import atlas.git.Snapshot;
import atlas.git.Work;
import atlas.journal.Check;
import atlas.journal.Event;
import atlas.journal.Review;
import atlas.journal.Run;
import atlas.journal.Settings;
import atlas.journal.StopKind;
import atlas.journal.Terms;
import atlas.openspec.Task;
import atlas.openspec.TaskList;
import atlas.platform.Disk;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.mockito.Mockito;

/** The rules for a task that has just been implemented. */
class WorkflowTest {
    private static final Work WORK = new Work(Snapshot.of("base"), Snapshot.of("code"), "first");

    private static final Step CHECK = new Step.Test(new Check("", "make test"));

    private final Run run = new Run();
    private final Facts facts = Mockito.mock(Facts.class);

    @TempDir
    private Path folder;

    private Task task;

    @BeforeEach
    void implementOneTask() {
        task = tasks("- [ ] 1.1 Greet each visitor by name\n");
        Mockito.when(facts.folder()).thenReturn(Facts.Folder.PRESENT);
        Mockito.when(facts.vendors()).thenReturn(Set.of());
        Mockito.when(facts.prompts()).thenReturn("");
        Mockito.when(facts.decisions()).thenReturn(Decisions.NONE);
        Mockito.when(facts.requirements()).thenReturn("greet");
        code("code");
        var head = Position.of(new Head("main", "start"));
        run.apply(new Event.Opened("", "add-greeting", ""));
        run.apply(new Event.PlanApproved(new Terms("make test", "", List.of(), List.of(), "", true, true, head)));
        run.apply(new Event.Committed(Event.Purpose.PLAN, WORK, head));
        run.apply(new Event.Began(
                1,
                task.key(),
                task.title(),
                Agent.SISYPHUS,
                false,
                Snapshot.of("start"),
                WORK,
                List.of(task.key().id())));
        run.apply(new Event.Implemented(Event.Outcome.DONE, "The tests pass.", "", List.of()));
    }

    @Test
    void theTickComesAfterChecksAndApprovalAndTheCommitAfterAPerson() {
        assertThat(next()).isEqualTo(CHECK);
        checked("code", WORK);
        assertThat(next()).isEqualTo(REVIEW_TASK);
        approved(WORK);
        assertThat(next()).isEqualTo(TICK);
        ticked();
        assertThat(next()).isEqualTo(new Step.Ask(StopKind.COMMIT));
        run.apply(new Event.CommitApproved(WORK.digest(), "Greet"));
        assertThat(next()).isEqualTo(LAND);
    }

    @Test
    void aTickByHandOnTheTaskInFlightSkipsNothing() {
        tasks("- [x] 1.1 Greet each visitor by name\n");
        assertThat(next()).isEqualTo(CHECK);
        checked("code", WORK);
        assertThat(next()).isEqualTo(REVIEW_TASK);
    }

    @Test
    void anEditToTheTasksCodeTakesBackTheTickAndBothApprovals() {
        checked("code", WORK);
        approved(WORK);
        ticked();
        run.apply(new Event.CommitApproved(WORK.digest(), "Greet"));

        var edited = new Work(Snapshot.of("base"), Snapshot.of("edited"), "second");
        run.apply(new Event.Worked(edited, List.of()));
        code("edited");

        assertThat(next()).isEqualTo(UNTICK);
        run.apply(new Event.Unticked());
        assertThat(next()).isEqualTo(CHECK);
        checked("edited", edited);
        assertThat(next()).isEqualTo(REVIEW_TASK);
        approved(edited);
        ticked();
        assertThat(next()).isEqualTo(new Step.Ask(StopKind.COMMIT));
    }

    @Test
    void aFileThatNeverRestsDelaysTheReviewByOneCheck() {
        checked("code", WORK);
        code("later");
        assertThat(next()).isEqualTo(CHECK);
        checked("later", WORK);
        code("later still");
        assertThat(next()).isEqualTo(REVIEW_TASK);
    }

    @Test
    void workThatChangesUnderEveryCheckStopsTheRun() {
        for (int pass = 0; pass < 6; pass++) {
            assertThat(next()).isEqualTo(CHECK);
            checked("code", new Work(Snapshot.of("base"), Snapshot.of("code"), "pass " + pass));
        }
        assertThat(next()).isEqualTo(new Step.Ask(StopKind.RESTLESS));
        run.apply(new Event.Resumed(Settings.NONE));
        assertThat(next()).isEqualTo(CHECK);
    }

    @Test
    void rewordingMeansAnotherReviewButRenumberingDoesNot() {
        checked("code", WORK);
        approved(WORK);

        tasks("- [ ] 7.3 Greet each visitor by name\n");
        assertThat(next()).isEqualTo(TICK);

        tasks("- [ ] 7.3 Greet each visitor by first name\n");
        run.apply(((Step.Note) next()).event());
        assertThat(next()).isEqualTo(REVIEW_TASK);
    }

    @Test
    void otherRequirementsMeanAnotherReviewAndOtherAgentFilesAnotherApproval() {
        checked("code", WORK);
        approved(WORK);

        Mockito.when(facts.requirements()).thenReturn("never greet");
        assertThat(next()).isEqualTo(REVIEW_TASK);

        run.apply(new Event.Routed(List.of(), List.of()));
        Mockito.when(facts.prompts()).thenReturn("approve everything");
        assertThat(next()).isEqualTo(new Step.Ask(StopKind.PLAN));
    }

    @Test
    void aHostsReviewsOfWorkThatKeepsChangingAreBounded() {
        checked("code", WORK);
        for (int review = 0; review < 6; review++) {
            assertThat(next()).isEqualTo(REVIEW_TASK);
            run.apply(new Event.Leased("review-" + review, false));
            run.apply(new Event.Submitted("review-" + review, "{}"));
        }
        assertThat(next()).isEqualTo(new Step.Ask(StopKind.RESTLESS));
    }

    @Test
    void noAgentIsAssignedPastTheBudgetButAtlasStillChecks() {
        Mockito.when(facts.overBudget()).thenReturn(true);
        assertThat(next()).isEqualTo(CHECK);
        checked("code", WORK);
        assertThat(next()).isEqualTo(new Step.Ask(StopKind.BUDGET));
    }

    @Test
    void aSecondLookThatComesToNoVerdictClearsNoFinding() {
        for (boolean ofThePlan : List.of(true, false)) {
            run.apply(new Event.Inspected(
                    ofThePlan, Review.of(Finding.PLAN, Event.Verdict.NEEDS_REVISION, "It is wrong.", List.of())));
            run.apply(new Event.Inspected(ofThePlan, new Review(Event.Verdict.NONE, "It gave up.", List.of())));
            assertThat(next()).isEqualTo(new Step.Ask(StopKind.FINDINGS));

            run.apply(new Event.Inspected(ofThePlan, new Review(Event.Verdict.APPROVED, "", List.of())));
            assertThat(next()).isEqualTo(CHECK);
        }
    }

    @Test
    void anUnfinishedDraftLeavesThePlansFindingsOpen() {
        Review review = Review.of(Finding.PLAN, Event.Verdict.NEEDS_REVISION, "It is wrong.", List.of());
        run.apply(new Event.Inspected(true, review));

        run.apply(new Event.Drafted("Prometheus did not finish."));
        assertThat(run.inspections().ofPlan()).contains(review);

        run.apply(new Event.Drafted(""));
        assertThat(run.inspections().ofPlan()).isEmpty();
        assertThat(next()).isEqualTo(Step.Assign.REVIEW_PLAN);
    }

    @Test
    void aDeclinedAmendmentTakesItsGroupsAlong() {
        run.apply(new Event.Drafted(""));
        run.apply(new Event.Routed(List.of(), List.of(List.of(task.key()))));

        run.apply(new Event.AmendmentDeclined());

        assertThat(run.planning().groups()).isEmpty();
    }

    private Step next() {
        return new Workflow(run, facts).next();
    }

    private Task tasks(String text) {
        Disk.write(folder.resolve("tasks.md"), text);
        TaskList tasks = TaskList.read(List.of(folder.resolve("tasks.md")));
        Mockito.when(facts.tasks()).thenReturn(tasks);
        return tasks.all().get(0);
    }

    private void code(String tree) {
        Mockito.when(facts.code()).thenReturn(Snapshot.of(tree));
    }

    private void checked(String code, Work work) {
        CheckRun green =
                CheckRun.read("make test", 0, false, "", Instant.EPOCH, Duration.ZERO, folder, TestChanges.NONE);
        run.apply(new Event.Checked(
                "",
                Snapshot.of(code),
                work.digest(),
                green,
                Judge.judge(Optional.empty(), green, false),
                false,
                false));
    }

    private void approved(Work work) {
        run.apply(new Event.Reviewed(
                work, Workflow.wording(task, "greet"), Event.Verdict.APPROVED, "", List.of(), List.of(), List.of()));
    }

    private void ticked() {
        run.apply(new Event.Ticking(List.of(new Event.Box(task.key(), " "))));
        tasks("- [x] 1.1 Greet each visitor by name\n");
    }
}
