package atlas.engine.stops;

import atlas.checks.CheckRun;
import atlas.checks.Judgement;
import atlas.decisions.Decisions;
import atlas.decisions.Entry;
import atlas.decisions.Finding;
import atlas.engine.actions.CheckRunner;
import atlas.engine.actions.Closer;
import atlas.engine.facts.Observer;
import atlas.engine.pending.Fixes;
import atlas.engine.pending.Pending;
import atlas.engine.site.Site;
import atlas.front.Stop;
import atlas.git.Position;
import atlas.git.Repositories;
import atlas.journal.Choice;
import atlas.journal.Event;
import atlas.journal.Review;
import atlas.journal.Scrutiny;
import atlas.journal.StopKind;
import atlas.openspec.Task;
import atlas.platform.Text;
import atlas.project.Allowances;
import atlas.workflow.Agenda;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/** The stops about the checks, the surroundings of a run, and its end. */
public record RunStops(Site site, Observer observer, Closer closer) {
    /** How often --yes turns gaps into tasks. A reviewer that always finds more would burn money for ever. */
    private static final int UNASKED_ADDITIONS = 2;

    public Stop check() {
        Event.Checked checked = site.run.scrutiny().checks().objection().orElseThrow();
        boolean inTask = site.run.attempt().isPresent();
        boolean ran = checked.judgement().kind() == Judgement.Kind.UNCLEAR;
        return new Stop(StopKind.CHECK, ran ? "The checks neither pass nor clearly fail" : "The checks could not run")
                .text("Output", checked.run().excerpt())
                .text("", checked.inWords())
                .approve(
                        "accept that, and go on to the review",
                        checked.digest()
                                + checked.run().command()
                                + checked.run().failures(),
                        answer -> new Event.Overruled(true))
                .offer(Choice.RESUME, "run them again, after you have put it right")
                .offer(Choice.CHECK, "correct the command; nothing is implemented again")
                .offer(Choice.REVISE, inTask ? "send the task back with your guidance" : "add a task, in your words")
                .offerIf(inTask, Choice.SKIP, TaskStops.SKIP);
    }

    public Stop sandbox() {
        CheckRun run = site.run.baselines().suspect().orElseThrow();
        return new Stop(StopKind.SANDBOX, "The checks seem to fail because of the sandbox")
                .text("Output of " + run.command(), run.excerpt())
                .text(
                        "",
                        "Outside it they can read and write all that you can, with code that agents wrote. They never get Atlas's keys.")
                .approve("run the checks outside the sandbox in this run", run.command(), answer -> {
                    if (answer.choice() == Choice.ALWAYS) {
                        new Allowances(site.workspace).add(CheckRunner.OUTSIDE, run.command());
                    }
                    return new Event.SandboxDecided(true);
                })
                .offer(Choice.ALWAYS, "always, in this project")
                .offer(Choice.DECLINE, "keep them inside");
    }

    public Stop restless() {
        return new Stop(StopKind.RESTLESS, "The files keep changing while they are checked and reviewed")
                .text("", "Something rewrites them each time, such as the check command, a watcher or an editor.")
                .offer(Choice.RESUME, "check again, after you have stopped it")
                .offer(Choice.CHECK, "correct the check command")
                .offerIf(site.run.attempt().isPresent(), Choice.SKIP, TaskStops.SKIP);
    }

    public Stop budget() {
        return new Stop(StopKind.BUDGET, "The next request would pass the budget")
                .text(
                        "",
                        String.format(
                                Locale.ROOT,
                                "This run has spent $%.2f of $%.2f. Nothing is lost by waiting.",
                                site.run.spending().dollars(),
                                site.budget().orElseThrow()))
                .offer(Choice.BUDGET, "raise the budget for the whole run");
    }

    public Stop moved() {
        Repositories.Move move = observer.move().orElseThrow();
        Position now = observer.position();
        return new Stop(StopKind.MOVED, "HEAD has moved since Atlas last worked on " + site.run.change())
                .text(
                        "",
                        "%s was on %s and is now on %s."
                                .formatted(
                                        move.repository().isEmpty() ? "It" : move.repository(),
                                        move.before().inWords(),
                                        move.now().inWords()))
                .offer(Choice.RESUME, "go on, after: " + move.back())
                .approve("go on here", move.repository() + move.now().inWords(), answer -> new Event.Followed(now));
    }

    public Stop manual() {
        Pending pending = Pending.at(site);
        List<Agenda.Waiting> waiting = site.plan.agenda(observer.tasks()).waiting();
        List<Agenda.Waiting> steps = pending.steps();
        return new Stop(
                        StopKind.MANUAL,
                        "%s cannot go on without you"
                                .formatted(
                                        waiting.isEmpty()
                                                ? site.run.change()
                                                : Text.count(waiting.size(), "task") + " of " + site.run.change()))
                .text(
                        "",
                        waiting.stream()
                                .map(each -> "[ ] " + Text.line(each.task().text(), 200) + "\n"
                                        + each.why().indent(4).stripTrailing())
                                .collect(Collectors.joining("\n")))
                .asking(pending.questions())
                .awaiting(steps)
                .offer(
                        Choice.RESUME,
                        steps.isEmpty()
                                ? "go on, after you have answered in "
                                        + site.workspace.shown(
                                                site.plan.folder().resolve(Decisions.FILE))
                                : "go on, after you have done and ticked them in "
                                        + site.workspace.shown(
                                                steps.get(0).task().file()))
                .offerIf(
                        !steps.isEmpty() || pending.questions().size() == 1,
                        Choice.REVISE,
                        "hand them back to the agents, with your guidance")
                .offer(Choice.AMEND, "have the plan amended");
    }

    public Stop gaps() {
        Scrutiny scrutiny = site.run.scrutiny();
        Optional<Event.Checked> failed = site.run.failedCheck();
        if (failed.isPresent()) {
            CheckRun run = failed.get().run();
            String task = "Make %s pass without weakening a test. %s"
                    .formatted(
                            failed.get().check().inWords(),
                            failed.get().judgement().reason());
            return proposing(
                            "The whole change fails its checks",
                            run.excerpt() + "\n" + failed.get().inWords(),
                            List.of(task),
                            List.of())
                    .offer(Choice.CHECK, "correct the check command");
        }
        Event.Reviewed reviewed = scrutiny.reviewed().orElseThrow();
        if (reviewed.verdict() == Event.Verdict.NONE) {
            return new Stop(StopKind.GAPS, "Cerberus gave no verdict on the whole change")
                    .text("", reviewed.findings())
                    .approve("try again", "review-" + scrutiny.reviews(), answer -> new Event.Retrying())
                    .offer(Choice.SKIP, "go on without this review");
        }
        Review said = site.run.review().orElseThrow();
        Review review = said.given(site.plan.decisions());
        // The reviewer's own tasks may be for a gap that is waived.
        List<String> tasks = reviewed.tasks().isEmpty() || !review.equals(said)
                ? Fixes.tasks(
                        review.findings().stream().filter(Finding::blocking).toList())
                : reviewed.tasks();
        return proposing("Cerberus finds gaps in the whole change", review.summary(), tasks, review.findings());
    }

    public Stop archive() {
        Scrutiny scrutiny = site.run.scrutiny();
        Optional<String> refusal = closer.refusal();
        String ticks = site.plan.agenda(observer.tasks()).withArchive().stream()
                .map(Task::title)
                .collect(Collectors.joining("\n"));
        Event.Reviewed reviewed = scrutiny.reviewed().orElseThrow();
        List<Event.Checked> checked = scrutiny.checks().all();
        Pending pending = Pending.at(site);
        Review review = site.run.review().orElseThrow().given(pending.decisions);
        return new Stop(StopKind.ARCHIVE, "Archive " + site.run.change() + "?")
                .text("Checks", scrutiny.checks().inWords())
                .verdict(Optional.of(review))
                .text(
                        "Evidence",
                        reviewed.evidence().stream()
                                .map(each -> each.scenario() + ": "
                                        + (each.proof().isEmpty() ? "none was given" : Text.line(each.proof(), 300)))
                                .collect(Collectors.joining("\n")))
                .text(
                        "Waived",
                        pending.decisions.waivers().stream()
                                .map(Entry.Waiver::inWords)
                                .collect(Collectors.joining("\n")))
                .text("Ticked with the archive", ticks)
                .warn(advice(pending.decisions))
                .warnIf(checked.isEmpty(), TaskStops.NO_CHECK)
                .warn(checked.stream()
                        .map(Event.Checked::run)
                        .filter(run -> !run.green())
                        .map(run -> "The suite is still red: " + Text.line(String.join("; ", run.failures()), 600))
                        .collect(Collectors.joining("\n")))
                .warn(String.join(
                        "\n",
                        scrutiny.concerns(site.trees.patch(
                                reviewed.work().base(), reviewed.work().result()))))
                .warnIf(
                        scrutiny.checks().overruled() || scrutiny.reviewOverruled(),
                        "You chose to go on although the checks or the review did not pass.")
                .warn(refusal.map("OpenSpec refuses to merge the specs:\n%s"::formatted)
                        .orElse(""))
                .approve(
                        refusal.isEmpty()
                                ? "merge the specs, archive and commit"
                                : "archive and commit without merging the specs",
                        Text.digest(observer.position().commit().name() + refusal),
                        answer -> new Event.ArchiveApproved(refusal.isEmpty()))
                .finding(pending.findings())
                .offerIf(refusal.isPresent(), Choice.REPAIR, "have Prometheus repair the specs")
                .offer(Choice.REVISE, "add a task, in your words")
                .offerIf(!site.run.landed().isEmpty(), Choice.UNDO, "take the last task back")
                .offer(Choice.RESUME, "look again, after you have edited by hand")
                .routineIf(refusal.isEmpty());
    }

    /** Under --yes nobody stopped for it, and it has long scrolled away. */
    private String advice(Decisions decisions) {
        return Lists.advice(
                "Cerberus's advice on the tasks, which did not hold them up",
                site.run.landed().stream()
                        .flatMap(task -> decisions.unwaived(task.advice()).stream())
                        .toList());
    }

    private Stop proposing(String title, String summary, List<String> proposed, List<Finding> findings) {
        List<String> tasks = Fixes.asNew(proposed, observer.tasks(), site.run);
        return new Stop(StopKind.GAPS, title)
                .text("", summary)
                .text("Proposed", tasks.stream().map("[ ] %s"::formatted).collect(Collectors.joining("\n")))
                .approve(
                        "add " + Text.count(tasks.size(), "task") + " and go on",
                        Text.digest(tasks.toString()),
                        answer -> new Event.AddingTasks(tasks))
                .finding(findings)
                .offer(Choice.REVISE, "add a task in your own words instead")
                .offer(Choice.SKIP, "leave it as it is, and go on towards the archive")
                .offer(Choice.RESUME, "look again, after you have edited by hand")
                .routineIf(site.run.closing().additions() < UNASKED_ADDITIONS);
    }
}
