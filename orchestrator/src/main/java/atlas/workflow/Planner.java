package atlas.workflow;

import atlas.agents.Agent;
import atlas.agents.loop.Brief;
import atlas.agents.loop.DelegateTool;
import atlas.agents.loop.Ending;
import atlas.agents.loop.Finish;
import atlas.agents.tools.Tool;
import atlas.agents.tools.Watch;
import atlas.briefs.PlanBriefs;
import atlas.briefs.Shelf;
import atlas.dossier.Citations;
import atlas.dossier.Dossier;
import atlas.git.Snapshot;
import atlas.journal.Event;
import atlas.openspec.Apply;
import atlas.openspec.Artifact;
import atlas.openspec.ArtifactInstructions;
import atlas.openspec.Task;
import atlas.openspec.TaskList;
import atlas.platform.Text;
import atlas.project.Ticket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Has Prometheus write, amend or repair the plan, and hands back whatever would keep it from merging. */
record Planner(Site site, Crew crew) {
    void createChange() {
        Event.Opened opened = site.run.opened();
        Path folder = site.openSpec.newChange(site.run.change());
        Optional.ofNullable(opened.source())
                .ifPresentOrElse(
                        source -> new Ticket.Tracked(opened.ticket(), source).stamp(folder),
                        () -> new Ticket.Words(opened.ticket()).stamp(folder));
        Dossier.unnamed(site.workspace, opened.ticket()).moveTo(Dossier.of(site.workspace, folder));
        site.record(new Event.Created());
    }

    void draft() {
        int number = site.run.planning().drafts() + 1;
        PlanCopy before = before(site, number);
        before.take();
        Optional<Event.Amending> amending = site.run.planning().amending();
        boolean repair = amending.filter(Event.Amending::repair).isPresent();
        if (repair && site.run.planning().beforeRepair().isEmpty()) {
            Snapshot files = site.files.code();
            site.pin(0, "before-repair", files);
            site.record(new Event.Repairing(files));
        }
        String id = "draft-" + number;
        String work = (repair ? "repairs " : amending.isPresent() ? "amends " : "plans ") + site.run.change();
        Ending ending = crew.carryOut(Agent.PROMETHEUS, id, work, shelf -> {
            var tools = new ArrayList<>(shelf.workbench().reading());
            tools.addAll(
                    repair
                            ? shelf.workbench()
                                    .editing(site.openSpec.changesFolder().resolveSibling(""), new Repairing(site.plan))
                            : shelf.workbench().editing(site.plan.folder(), Watch.NONE));
            tools.add(new DelegateTool(
                    List.of(Agent.HERMES, Agent.ORACLE),
                    (agent, question, call) -> research(agent, question, id + "-" + call)));
            return new Crew.Job(() -> brief(shelf, amending), tools, Reports.plan(finish -> handBack(finish, before)));
        });
        site.record(new Event.Drafted(
                Crew.outcome(ending).equals("done") ? "" : "Prometheus did not finish: " + Crew.summary(ending)));
    }

    /** The plan as it stood before a draft, hand edits included. */
    static PlanCopy before(Site site, int draft) {
        return new PlanCopy(site.plan.folder(), site.journal.folder().resolve("plan-before-draft-" + draft));
    }

    private Brief brief(Shelf shelf, Optional<Event.Amending> amending) {
        var briefs = new PlanBriefs(shelf, site.plan.folder());
        String ticket = site.run.opened().ticket();
        if (amending.isEmpty()) {
            return briefs.draft(ticket, site.run.planning().small(), instructions(artifact -> !artifact.done()));
        }
        return amending.get().repair()
                ? briefs.repair(
                        site.plan.problems(),
                        site.plan.baselineSpecs(),
                        instructions(artifact -> artifact.outputPath().startsWith("specs")))
                : briefs.amend(
                        ticket, site.run.planning().trouble(), amending.get().note(), instructions(artifact -> true));
    }

    private List<ArtifactInstructions> instructions(Predicate<Artifact> wanted) {
        List<String> ids = site.openSpec.artifacts(site.run.change()).stream()
                .filter(artifact -> !artifact.skipped() && wanted.test(artifact))
                .map(Artifact::id)
                .toList();
        return site.openSpec.instructions(site.run.change(), ids);
    }

    private String research(Agent agent, String question, String id) {
        Ending ending = crew.carryOut(
                agent,
                id,
                question,
                shelf -> new Crew.Job(
                        () -> new PlanBriefs(shelf, site.plan.folder()).research(question),
                        shelf.workbench().reading(),
                        Reports.research()));
        return ending instanceof Ending.Finished
                ? Crew.summary(ending)
                : agent.title() + " has no answer: " + Crew.summary(ending);
    }

    private Optional<String> handBack(Finish finish, PlanCopy before) {
        if (!finish.outcome().equals("done")) {
            return Optional.empty();
        }
        site.plan.readAhead();
        site.plan.rehearseAhead();
        var problems = new ArrayList<String>();
        if (site.run.planning().amending().isEmpty()) {
            // OpenSpec's own schema asks for a design only where there is something to decide.
            site.openSpec.artifacts(site.run.change()).stream()
                    .filter(artifact -> !artifact.done()
                            && !artifact.skipped()
                            && !artifact.id().equals("design"))
                    .forEach(artifact -> problems.add("The artifact %s (%s) is missing or empty."
                            .formatted(artifact.id(), artifact.outputPath())));
        }
        Apply apply = site.plan.apply();
        if (apply.state() == Apply.State.BLOCKED) {
            problems.add("OpenSpec finds no tasks to work from: " + apply.instruction());
        }
        problems.addAll(tickProblems(apply, before));
        problems.addAll(citationProblems(apply));
        problems.addAll(site.plan.problems());
        return problems.isEmpty()
                ? Optional.empty()
                : Optional.of("Put this right, then finish again:\n" + String.join("\n", problems));
    }

    /** An older plan may cite what was attached on another machine. */
    private List<String> citationProblems(Apply apply) {
        var citations = new Citations(Dossier.of(site.workspace, site.plan.folder()));
        String plan = Stream.concat(apply.contextFiles().stream(), apply.taskFiles().stream())
                .filter(Files::isRegularFile)
                .map(Text::read)
                .collect(Collectors.joining("\n"));
        List<String> absent =
                site.run.planning().own() && site.run.planning().drafts() == 0 ? citations.absent(plan) : List.of();
        return Stream.concat(citations.wrong(plan).stream(), absent.stream().map("%s names no file."::formatted))
                .toList();
    }

    /** A planner may neither finish a task nor take one back. */
    static List<String> tickProblems(Apply apply, PlanCopy before) {
        List<String> were = ticked(apply.taskFiles().stream().map(before::of).toList());
        List<String> are = ticked(apply.taskFiles());
        var problems = new ArrayList<String>();
        were.stream()
                .filter(task -> !are.contains(task))
                .forEach(task -> problems.add("This finished task must stay, ticked and word for word: " + task));
        are.stream()
                .filter(task -> !were.contains(task))
                .forEach(task -> problems.add("This task has not been done, so its box must be open: " + task));
        return problems;
    }

    private static List<String> ticked(List<Path> taskFiles) {
        return TaskList.read(taskFiles.stream().filter(Files::exists).toList()).all().stream()
                .filter(Task::done)
                .map(Task::words)
                .toList();
    }

    /** A repair reaches beyond the change, but only to the baseline specs that it touches. */
    private record Repairing(Plan plan) implements Watch {
        @Override
        public <T> T writing(Path file, Supplier<T> work) {
            if (!file.startsWith(plan.folder()) && !plan.baselineSpecs().contains(file)) {
                throw new Tool.Refusal("You may edit only this change and the baseline specs that it touches.");
            }
            return work.get();
        }

        @Override
        public <T> T running(String command, Supplier<T> work) {
            return work.get();
        }
    }
}
