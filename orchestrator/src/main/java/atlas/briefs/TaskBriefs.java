package atlas.briefs;

import atlas.agents.Agent;
import atlas.agents.loop.Brief;
import atlas.decisions.Decisions;
import atlas.decisions.Finding;
import atlas.git.CommitStyle;
import atlas.journal.Attempt;
import atlas.journal.Check;
import atlas.journal.Checking;
import atlas.journal.Deferrals;
import atlas.journal.Event;
import atlas.journal.Review;
import atlas.journal.Run;
import atlas.journal.Scrutiny;
import atlas.journal.Terms;
import atlas.openspec.Apply;
import atlas.openspec.Task;
import atlas.openspec.TaskList;
import atlas.platform.Text;
import atlas.project.NamedFiles;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The briefs of the agents that build and review an approved plan. */
public final class TaskBriefs {
    private static final int NAMED_FILES = 40_000;
    private static final int WHOLE_PLAN = 150_000;
    private static final int LATER_TASKS = 3;
    private static final int EXAMPLE_SUBJECTS = 4;
    private static final int TASK_LIST = 8_000;
    /** OpenSpec's advice to an agent that works alone, which here would be wrong. */
    private static final Pattern STOCK_ADVICE =
            Pattern.compile("Read context files, work through pending tasks.*|Pause if you hit blockers.*");

    private final Shelf shelf;
    private final Run run;
    private final Apply apply;
    private final TaskList tasks;
    private final ProjectInstructions instructions;
    private final PlanContext plan;
    private final TicketBrief ticket;
    private final Decisions decisions;

    public TaskBriefs(Shelf shelf, Run run, Apply apply, TaskList tasks) {
        this.shelf = shelf;
        this.run = run;
        this.apply = apply;
        this.tasks = tasks;
        this.instructions = new ProjectInstructions(shelf);
        this.plan = new PlanContext(shelf, apply);
        this.ticket = new TicketBrief(shelf, apply.folder());
        this.decisions = Decisions.in(apply.folder());
    }

    /** In a later round, {@code soFar} is the diff of the earlier ones. {@code displaced} is work that did not fit back. */
    public Brief implement(Task task, CommitStyle commits, String soFar, String displaced) {
        Attempt attempt = run.attempt().orElseThrow();
        List<Check> due = run.terms().checks(false, Terms.Suite::planned);
        String checks = due.isEmpty()
                ? "The project has no check command, so verify your work yourself."
                : "When you finish, Atlas runs %s and hands back any new failure."
                        .formatted(due.stream().map(Check::inWords).collect(Collectors.joining(", ")));
        List<String> subjects = commits.examples();
        String style = subjects.isEmpty()
                ? ""
                : subjects.stream()
                        .limit(EXAMPLE_SUBJECTS)
                        .map(subject -> '"' + Text.line(subject, 72) + '"')
                        .collect(Collectors.joining(", ", " in the style of ", ""));
        Page stable = background(plan.stable())
                .section(
                        "The schema's advice (but the workflow picks and ticks tasks, not you)",
                        STOCK_ADVICE.matcher(apply.instruction()).replaceAll(""))
                .section("Your assignment", Page.template("implement", Map.of("checks", checks, "style", style)));
        NamedFiles named = NamedFiles.in(task.text() + "\n" + task.notes(), shelf.workspace());
        Page rest = decided()
                .history(shelf.memory(), about(task))
                .section("Done just before", earlier())
                .section("Parts of the plan that this task touches", plan.touchedBy(about(task)))
                .section("Instructions for these files", instructions.about(named.all()))
                .section("Files that the task names", shelf.excerpt(named.existing(), about(task), NAMED_FILES))
                .section("Examples beside the new files", new Neighbours(shelf, named, about(task)).inWords())
                .section("Failing before this task, and not held against it", failingBefore(due))
                .section("Your changes so far, already in the files", Diffs.fitted(soFar))
                .section(
                        "The whole task gets one commit, with this message. Give `commit` only if it no longer fits",
                        attempt.message())
                .section(
                        "Earlier changes of yours that clash with work done since. Redo what the files lack",
                        Diffs.fitted(displaced))
                .section(
                        "You stopped to ask, and the answer is above. You said",
                        attempt.earlier().map(Deferrals.Parked::summary).orElse(""))
                .task(setting(task), task)
                .section("Your work so far came back. Fix this", attempt.feedback())
                .section("The user also asks for this; see that it is met", wishes(attempt));
        return new Brief(stable.toString(), rest.toString(), images(task));
    }

    /** For the implementer of a job: what of its work did not reach the user's tree. Empty if all did. */
    public static String notCarriedOver(String clashing, Collection<String> ignored) {
        return ((clashing.isEmpty() ? "" : Page.template("conflict") + Diffs.fitted(clashing))
                        + (ignored.isEmpty() ? "" : "\n" + Page.template("not-carried") + String.join("\n", ignored)))
                .strip();
    }

    /** In a further review, {@code sinceReview} is what changed since the last verdict. */
    public Brief review(Task task, String diff, List<Path> changed, String sinceReview) {
        Attempt attempt = run.attempt().orElseThrow();
        Page stable = background(plan.stable()).section("Your assignment", Page.template("review-task"));
        Page rest = decided()
                .section("Parts of the plan that this task touches", plan.touchedBy(about(task)))
                .section("Instructions for these files", instructions.about(changed))
                .section(
                        "The diff",
                        diff.isEmpty()
                                ? "Nothing was changed. Verify for yourself that the task is met."
                                : Diffs.forReview(diff))
                .section("Written, but ignored by git and left out of the commit", String.join("\n", attempt.ignored()))
                .section("The implementer says", attempt.summary())
                .section("Checks", checks(attempt.scrutiny()))
                .section("Look into this", String.join("\n", attempt.scrutiny().concerns(diff)))
                .section("The user has decided, and this outranks the plan and your findings", wishes(attempt));
        earlierReview(rest, task.words(), sinceReview);
        return new Brief(stable.toString(), rest.task(setting(task), task).toString(), images(task));
    }

    public Brief reviewChange(String diff) {
        boolean doneElsewhere = tasks.all().stream()
                        .filter(task -> tasks.children(task).isEmpty())
                        .count()
                > run.landed().stream()
                        .filter(task -> shelf.workspace()
                                .repositories()
                                .names()
                                .containsAll(task.own().repositories()))
                        .count();
        Page rest = amended()
                .section(
                        "The ticket that the plan was made from",
                        Text.line(run.opened().ticket(), TASK_LIST))
                .section(
                        doneElsewhere
                                ? "The commits of this run; other tasks were done without it, so read the code for those"
                                : "The change's commits",
                        diff.isEmpty() ? "None changed any code." : Diffs.forReview(diff))
                .section("The tasks", shelf.quote(apply.taskFiles(), TASK_LIST))
                .section("Checks", checks(run.scrutiny()))
                .section("Look into this", String.join("\n", run.scrutiny().concerns(diff)));
        earlierReview(rest, Finding.CHANGE, "");
        return ofTheWhole(rest, "review-change");
    }

    public Brief reviewPlan() {
        Page rest = amended().section("The tasks", shelf.quote(apply.taskFiles(), WHOLE_PLAN));
        Brief brief = ofTheWhole(
                earlierFindings(
                        ticket.addTo(rest, run.opened().ticket()),
                        run.inspections().lastOfPlan()),
                "review-plan");
        return new Brief(brief.stable(), brief.rest(), ticket.images());
    }

    public Brief reviewSoFar(String diff) {
        Page rest = decided()
                .section(
                        "The work of this run; for other ticked tasks, read the code",
                        diff.isEmpty() ? "None." : Diffs.forReview(diff))
                .section("The tasks", shelf.quote(apply.taskFiles(), TASK_LIST));
        return ofTheWhole(earlierFindings(rest, run.inspections().ofWork()), "review-so-far");
    }

    private Brief ofTheWhole(Page rest, String template) {
        return new Brief(
                background(plan.upTo(WHOLE_PLAN)).toString(),
                rest.section("Your assignment", Page.template(template)).toString());
    }

    private Page decided() {
        return new Page().section("The user's decisions, which outrank the plan", decisions.inWords());
    }

    private Page amended() {
        return decided()
                .section(
                        "The user had the plan amended, which outranks the ticket",
                        String.join("\n", run.planning().wishes()));
    }

    /** Those that the task or the user names; else all, for work on a user interface. */
    private List<Path> images(Task task) {
        Attempt attempt = run.attempt().orElseThrow();
        List<Path> named = ticket.imagesNamedIn(about(task) + wishes(attempt));
        return named.isEmpty() && attempt.implementer() == Agent.VITRUVIUS ? ticket.images() : named;
    }

    private Page background(String artifacts) {
        return ticket.listIn(new Page()
                .section("The project's instructions", instructions.general())
                .rules(shelf.memory())
                .section("The project", apply.context())
                .section("Guidance", apply.guidance())
                .section("The plan", artifacts));
    }

    private void earlierReview(Page page, String on, String since) {
        run.scrutiny()
                .lastVerdict()
                .map(last -> last.review(on).given(decisions))
                .filter(last -> last.verdict() == Event.Verdict.NEEDS_REVISION || !since.isEmpty())
                .ifPresent(last -> page.section("Your last review: " + last.verdict(), last.inWords())
                        .section("Changed since then", Diffs.fitted(since))
                        .section("This review", Page.template("review-again")));
    }

    /** The plan or the work may have changed anywhere since, so unlike a task it is judged whole again. */
    private Page earlierFindings(Page page, Optional<Review> last) {
        String findings = Finding.listed(
                last.map(review -> review.given(decisions).findings()).orElse(List.of()));
        return page.section(
                "Your last review's findings", findings.isEmpty() ? "" : Page.template("findings-again") + findings);
    }

    private static String checks(Scrutiny scrutiny) {
        Checking checks = scrutiny.checks();
        return checks.all().isEmpty()
                ? "None ran: the project has no check command."
                : checks.inWords() + (checks.overruled() ? "\nThe user accepted this result." : "");
    }

    private String failingBefore(List<Check> checks) {
        return checks.stream()
                .flatMap(check -> run.baselines().latest(check).stream())
                .filter(baseline -> !baseline.run().green())
                .map(baseline -> baseline.run().summary() + ". "
                        + Text.line(String.join("; ", baseline.run().failures()), 600))
                .collect(Collectors.joining("\n"));
    }

    private String wishes(Attempt attempt) {
        return Stream.concat(Stream.of(run.deferrals().reopenedWith(attempt.task())), attempt.wishes().stream())
                .collect(Collectors.joining("\n"));
    }

    private String earlier() {
        return run.recent().stream()
                .map(summary -> "- " + Text.line(summary, 300))
                .collect(Collectors.joining("\n"));
    }

    private String about(Task task) {
        return String.join(
                "\n", task.heading(), tasks.parent(task).map(Task::words).orElse(""), task.words(), task.notes());
    }

    /** Knowing what comes next keeps the implementer from doing it, and the reviewer from missing it. */
    private String setting(Task task) {
        String later = tasks.all().stream()
                .dropWhile(each -> !each.key().equals(task.key()))
                .skip(1)
                .filter(each -> !each.done())
                .limit(LATER_TASKS)
                .map(each -> Text.words(each.text(), 80))
                .collect(Collectors.joining(" | "));
        return (later.isEmpty() ? "" : "Left for later tasks: " + later + "\n")
                + (task.heading().isEmpty() ? "" : "Under: " + task.heading() + "\n")
                + tasks.parent(task)
                        .map(parent -> ("Part of: " + parent.text() + "\n" + parent.notes()).strip() + "\n")
                        .orElse("");
    }
}
