package atlas.engine.assignments;

import atlas.agents.Agent;
import atlas.agents.loop.Brief;
import atlas.agents.loop.Ending;
import atlas.agents.tools.DelegateTool;
import atlas.agents.tools.Tool;
import atlas.agents.tools.Watch;
import atlas.briefs.PlanBriefs;
import atlas.briefs.Shelf;
import atlas.dossier.Dossier;
import atlas.engine.crew.Crew;
import atlas.engine.site.Plan;
import atlas.engine.site.PlanCopy;
import atlas.engine.site.Site;
import atlas.git.Snapshot;
import atlas.journal.Event;
import atlas.openspec.Artifact;
import atlas.openspec.ArtifactInstructions;
import atlas.platform.Disk;
import atlas.project.Ticket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Has Prometheus write, amend or repair the plan, and hands back whatever would keep it from merging. */
public record Planner(Site site, Crew crew) {
    public void createChange() {
        Event.Opened opened = site.run.opened();
        Path folder = site.openSpec.newChange(site.run.change());
        Optional.ofNullable(opened.source())
                .ifPresentOrElse(
                        source -> new Ticket.Tracked(opened.ticket(), source).stamp(folder),
                        () -> new Ticket.Words(opened.ticket()).stamp(folder));
        if (site.repositories.ignores(folder.resolve(Ticket.STAMP)) && !site.repositories.ignores(folder)) {
            // Under a rule such as ".*", a fresh clone would know neither the plan's ticket nor its schema.
            Disk.write(folder.resolve(".gitignore"), "!/.gitignore\n!/.openspec.yaml\n!/" + Ticket.STAMP + "\n");
        }
        Dossier.unnamed(site.workspace, opened.ticket()).moveTo(Dossier.of(site.workspace, folder));
        site.record(new Event.Created());
    }

    public void draft() {
        int number = site.run.planning().drafts() + 1;
        PlanCopy before = site.planBefore(number);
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
        var drafting = new DraftEnding(site, before);
        Ending ending = crew.carryOut(Agent.PROMETHEUS, id, work, shelf -> {
            var tools = new ArrayList<>(shelf.workbench().reading());
            tools.addAll(
                    repair
                            ? shelf.workbench()
                                    .editing(site.openSpec.changesFolder().resolveSibling(""), new Fence(site.plan))
                            : shelf.workbench().editing(site.plan.folder(), new Fence(site.plan)));
            tools.add(new DelegateTool(
                    List.of(Agent.HERMES, Agent.ORACLE),
                    (agent, question, call) -> research(agent, question, id + "-" + call)));
            return new Crew.Kit(() -> brief(shelf, amending), tools, Reports.plan(drafting::faults));
        });
        site.record(drafting.drafted(ending, repair));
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
                shelf -> new Crew.Kit(
                        () -> new PlanBriefs(shelf, site.plan.folder()).research(question),
                        shelf.workbench().reading(),
                        Reports.research()));
        return ending instanceof Ending.Finished
                ? Crew.summary(ending)
                : agent.title() + " has no answer: " + Crew.summary(ending);
    }

    /** A repair reaches beyond the change, but only to the baseline specs that it touches. Decisions are people's. */
    private record Fence(Plan plan) implements Watch {
        @Override
        public <T> T writing(Path file, Supplier<T> work) {
            if (Plan.isKeptBeside(file)) {
                throw new Tool.Refusal("Only Atlas and the user write that file. Ask your questions through finish.");
            }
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
