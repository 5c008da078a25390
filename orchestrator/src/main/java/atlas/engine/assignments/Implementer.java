package atlas.engine.assignments;

import atlas.agents.loop.Ending;
import atlas.agents.tools.Need;
import atlas.agents.tools.Permits;
import atlas.briefs.TaskBriefs;
import atlas.engine.crew.Crew;
import atlas.engine.facts.Observer;
import atlas.engine.site.Authorship;
import atlas.engine.site.Interruption;
import atlas.engine.site.Site;
import atlas.git.Forest;
import atlas.git.Snapshot;
import atlas.git.Work;
import atlas.journal.Attempt;
import atlas.journal.Deferrals;
import atlas.journal.Event;
import atlas.memory.Kind;
import atlas.memory.Memory;
import atlas.openspec.Task;
import atlas.openspec.TaskList;
import atlas.platform.Problem;
import atlas.project.Allowances;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Starts an attempt at a task, and has Sisyphus or Vitruvius do each of its rounds in a fresh context. */
public record Implementer(Site site, Crew crew, Observer observer, Authorship authorship) {
    public void begin(Task task) {
        Snapshot code = observer.code();
        Optional<Deferrals.Parked> parked = site.plan.agenda(observer.tasks()).parked(task);
        Optional<Forest.Graft> kept = parked.map(Deferrals.Parked::work)
                .map(work -> site.trees.offer(work.base(), work.result(), code, path -> true));
        Snapshot result = kept.map(Forest.Graft::tree).orElse(code);
        Event.Began began = beginning(task, site.run.attempts() + 1, code, result);
        site.record(
                parked.isEmpty()
                        ? began
                        : new Event.Together(List.of(
                                began,
                                new Event.Recalling(
                                        parked.get().attempt(),
                                        kept.orElseThrow().clashes()))));
    }

    public Event.Began beginning(Task task, int attempt, Snapshot base, Snapshot result) {
        TaskList tasks = observer.tasks();
        var agenda = site.plan.agenda(tasks);
        site.pin(attempt, "base", base);
        if (!result.equals(base)) {
            site.pin(attempt, "result", result);
        }
        // Only unseen words can be a rewording, so those of a task whose work is kept stay unseen.
        Set<Task> withWork = Stream.of(
                        site.run.deferrals().parked().stream().map(Deferrals.Parked::task),
                        site.run.jobs().values().stream().map(Event.Began::task),
                        site.run.attempt().map(Attempt::task).stream())
                .flatMap(keys -> keys)
                .flatMap(key -> tasks.current(key, site.run.knownTasks()).stream())
                .collect(Collectors.toSet());
        List<String> unseen = tasks.all().stream()
                .filter(each -> each.equals(task) || !withWork.contains(each))
                .map(each -> each.key().id())
                .filter(id -> !site.run.knownTasks().contains(id))
                .toList();
        return new Event.Began(
                attempt,
                task.key(),
                task.title(),
                agenda.implementer(task),
                agenda.meantToFail(task),
                observer.position().commit(),
                site.trees.work(base, result),
                unseen);
    }

    public void implement() {
        Attempt attempt = site.attempt();
        Task task = site.plan.task(attempt.task());
        String id = "task-%d-round-%d".formatted(attempt.number(), attempt.round());
        List<String> checks = site.run.terms().commands();
        Work work = attempt.work();
        String doing = attempt.round() == 1 ? "implements" : "revises, round " + attempt.round();
        var asking = new Asking(site, attempt.implementer(), Optional.of(task));
        Ending ending = crew.carryOut(attempt.implementer(), id, doing, shelf -> {
            Permits permits = (command, need, call) -> allows(command, need, id + "/" + call);
            var tools = new ArrayList<>(shelf.workbench().reading());
            tools.addAll(shelf.workbench().editing(site.repositories.top(), authorship));
            tools.add(shelf.workbench().running(site.sandbox, checks, permits, authorship));
            return new Crew.Kit(
                            () -> new TaskBriefs(shelf, site.run, site.plan.apply(), observer.tasks())
                                    .implement(
                                            task,
                                            site.style(),
                                            site.trees.patch(work.base(), work.result()),
                                            new Recall(site).displaced(attempt)),
                            tools,
                            Reports.implementation(asking))
                    .asking(permits);
        });
        Event.Outcome outcome = switch (Crew.outcome(ending)) {
            case "done" -> Event.Outcome.DONE;
            case "needs_human" -> Event.Outcome.NEEDS_HUMAN;
            default -> Event.Outcome.BLOCKED;
        };
        remember(Reports.argument(ending, "learned").asText(""));
        site.record(new Event.Implemented(
                outcome,
                Crew.summary(ending),
                Reports.argument(ending, "commit").asText(""),
                asking.questions(ending)));
    }

    private void remember(String learned) {
        if (learned.isBlank()) {
            return;
        }
        try {
            var unused = Memory.of(site.workspace).propose(Kind.NOTE, site.mask(learned), site.run.change());
            site.notice("Noted in memory: " + learned);
        } catch (Problem refused) {
            // A note is not worth failing a task for.
            site.notice("A note was not kept. " + refused.why());
        }
    }

    private boolean allows(String command, Need need, String call) {
        return site.attempt().permit(call).orElseGet(() -> {
            if (new Allowances(site.workspace).allow(need.name(), command)) {
                return true;
            }
            site.record(new Event.Requested(call, need, command));
            throw new Interruption();
        });
    }
}
