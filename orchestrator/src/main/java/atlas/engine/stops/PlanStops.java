package atlas.engine.stops;

import atlas.agents.Agent;
import atlas.agents.AgentFiles;
import atlas.decisions.Finding;
import atlas.decisions.Question;
import atlas.engine.actions.Landing;
import atlas.engine.assignments.DraftEnding;
import atlas.engine.crew.Crew;
import atlas.engine.facts.Observer;
import atlas.engine.pending.Pending;
import atlas.engine.pending.Rulings;
import atlas.engine.site.Layout;
import atlas.engine.site.PlanCopy;
import atlas.engine.site.PlanGuard;
import atlas.engine.site.Site;
import atlas.engine.site.Suites;
import atlas.front.Stop;
import atlas.journal.Choice;
import atlas.journal.Event;
import atlas.journal.Planning;
import atlas.journal.Review;
import atlas.journal.StopKind;
import atlas.journal.Terms;
import atlas.openspec.Apply;
import atlas.platform.Disk;
import atlas.platform.Text;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The stops about the plan. */
public record PlanStops(Site site, Crew crew, Observer observer, PlanGuard guard) {
    public Stop plan() {
        Planning planning = site.run.planning();
        Apply apply = site.plan.apply();
        Terms proposed = proposed();
        Terms terms = proposed.with(site.run.settings());
        List<String> problems = site.plan.problems();
        boolean promptsChanged = planning.terms()
                .filter(earlier -> !earlier.prompts().equals(proposed.prompts()))
                .isPresent();
        PlanCopy before = site.planBefore(planning.drafts());
        boolean justDrafted = before.exists() && !planning.approved();
        String ticks = justDrafted && !planning.trouble().isEmpty()
                ? String.join("\n", DraftEnding.tickProblems(apply, before))
                : "";
        boolean amended = justDrafted && planning.drafts() > (planning.own() ? 1 : 0);
        Pending pending = Pending.at(site);
        List<Finding> findings = pending.ofPlan();
        List<Question> questions = pending.questions().stream()
                .filter(question -> question.aboutThePlan() || !planning.approved())
                .toList();
        Optional<Review> review = site.run.inspections().ofPlan().map(said -> said.given(pending.decisions));
        List<String> unsettled = Stream.concat(
                        findings.stream().filter(Finding::blocking).map(Finding::id),
                        questions.stream().map(Question::id))
                .toList();
        boolean noVerdict =
                review.filter(said -> said.verdict() == Event.Verdict.NONE).isPresent();
        var outline = new PlanOutline(site, apply);
        return new Stop(
                        StopKind.PLAN,
                        "Review the plan for %s, in %s"
                                .formatted(site.run.change(), site.workspace.shown(site.plan.folder())))
                .text("Proposal", outline.proposal())
                .text("Requirements", outline.requirements())
                .text("Tasks", outline.tasks(observer.tasks()))
                .diff(amended ? site.planSince(before) : "")
                .diff(Landing.repair(site)
                        .map(repair -> site.trees.patch(repair.base(), repair.result()))
                        .orElse(""))
                .verdict(review)
                .text("Decided", planning.own() ? "" : pending.decisions.settled())
                .text("Repositories", Layout.inWords(site.repositories))
                .text("Check", Suites.inWords(terms))
                .text("Models", crew.models())
                .text("MCP servers", crew.servers())
                .warnIf(
                        terms.commands().isEmpty(),
                        "There is no check command, so no tests will run. Give one with --check.")
                .warnIf(!site.sandbox.available(), "Commands run without a sandbox: " + site.sandbox.describe())
                .warnIf(!terms.stopsAtCommits(), "The project's settings commit each approved task without asking you.")
                .warnIf(!terms.stopsAtArchive(), "The project's settings archive the change without asking you.")
                .warnIf(planning.approved() && !promptsChanged, "You approved this plan with other vendors' models.")
                .warnIf(
                        promptsChanged,
                        "The agent files have changed since you approved this plan. Read them: an agent may have written them.")
                .warn(unknownRepositories())
                .warn(overrides())
                .warn(planning.approved() ? "" : trouble(questions))
                .warnIf(noVerdict, "Cerberus gave no verdict on this plan. To ask again: atlas review")
                .warn(ticks)
                .warnIf(
                        !problems.isEmpty(),
                        "OpenSpec finds faults in this change, and may refuse to archive it:\n"
                                + String.join("\n", problems))
                .approve(
                        !problems.isEmpty() || !unsettled.isEmpty()
                                ? "go ahead all the same"
                                : findings.isEmpty() ? "go ahead" : "go ahead, and drop the findings",
                        subject(proposed, unsettled),
                        answer -> Rulings.waiving(
                                findings,
                                "The plan was approved with this finding open.",
                                new Event.PlanApproved(proposed)))
                .asking(questions)
                .finding(findings)
                .offerIf(!problems.isEmpty(), Choice.REPAIR, "have Prometheus repair it")
                .offer(Choice.REVISE, "amend it in words")
                .editable(outline.files())
                .offer(Choice.CHECK, "use another check command")
                .offer(
                        Choice.DECLINE,
                        planning.amended() ? "go on with the plan as it was" : "decline it; its files stay")
                .routineIf((planning.trouble().isEmpty() || planning.approved())
                        && !promptsChanged
                        && unsettled.isEmpty()
                        && !noVerdict);
    }

    public Stop findings() {
        Pending pending = Pending.at(site);
        List<Finding> findings = pending.outsideTheLoop();
        Optional<Review> review = site.run.inspections().reported().map(said -> said.given(pending.decisions));
        return new Stop(
                        StopKind.FINDINGS,
                        findings.isEmpty()
                                ? "Cerberus gave no verdict on " + site.run.change()
                                : "%s has %s".formatted(site.run.change(), Text.count(findings.size(), "finding")))
                .verdict(review)
                .finding(findings)
                .offer(Choice.AMEND, "have the plan amended, in your words")
                .offer(Choice.RESUME, findings.stream().anyMatch(Finding::blocking) ? "look again" : "carry on");
    }

    public Stop unplanned() {
        List<Question> questions = site.plan.decisions().openQuestions();
        return new Stop(StopKind.UNPLANNED, "%s has no tasks to work from".formatted(site.run.change()))
                .text("", trouble(questions))
                .text("OpenSpec says", questions.isEmpty() ? site.plan.apply().instruction() : "")
                .asking(questions)
                .offer(Choice.REVISE, "tell Prometheus more, and have it go on")
                .offer(Choice.RESUME, "look again, after you have written them")
                .offer(
                        Choice.DECLINE,
                        site.run.planning().amended()
                                ? "go on with the plan as it was"
                                : "end the run; the files stay");
    }

    public Stop touched() {
        return new Stop(StopKind.PLAN_TOUCHED, "The plan changed while an agent could write to it")
                .diff(guard.diff())
                .approve("the change is mine: keep it", Text.digest(guard.diff()), answer -> guard.keep())
                .offer(Choice.DECLINE, "it is the agent's: put the plan back");
    }

    /** Why the draft is unfinished, unless a question says just that. */
    private String trouble(List<Question> questions) {
        String trouble = site.run.planning().trouble();
        return questions.stream().anyMatch(question -> question.asks(trouble.replace(DraftEnding.UNFINISHED, "")))
                ? ""
                : trouble;
    }

    /** Hand edits to the plan are the user's own, so an approval need not wait for another look at them. */
    private static String subject(Terms terms, List<String> unsettled) {
        return Text.digest(List.of(
                                terms.check(),
                                terms.quickCheck(),
                                terms.vendors(),
                                terms.prompts(),
                                terms.stopsAtCommits(),
                                terms.stopsAtArchive())
                        .toString()
                + terms.suites().stream()
                        .map(suite -> suite.repository() + suite.check() + suite.quickCheck())
                        .collect(Collectors.joining())
                + String.join("", unsettled));
    }

    private Terms proposed() {
        return new Terms(
                site.config.check().or(site.workspace::checkCommand).orElse(""),
                site.config.quickCheck().orElse(""),
                new Suites(site).proposed(),
                List.copyOf(crew.vendors()),
                observer.prompts(),
                site.config.stopsAtCommits(),
                site.config.stopsAtArchive(),
                site.run.planning().terms().map(Terms::start).orElseGet(observer::position));
    }

    /** A teammate may not have cloned one, but a misspelt name leaves a read-only repository writable. */
    private String unknownRepositories() {
        String missing = site.config.repositories().keySet().stream()
                .filter(folder -> !Files.isDirectory(site.workspace.root().resolve(folder)))
                .map(Disk::slashed)
                .collect(Collectors.joining(", "));
        return missing.isEmpty()
                ? ""
                : "The settings name repositories that are not there, so they do not apply: " + missing;
    }

    private String overrides() {
        AgentFiles agents = site.workspace.agentFiles();
        String files = Stream.of(Agent.values())
                .flatMap(agent -> agents.of(agent).override().stream())
                .map(site.workspace::shown)
                .collect(Collectors.joining(", "));
        return files.isEmpty() ? "" : "These files of the project replace Atlas's own prompts: " + files;
    }
}
