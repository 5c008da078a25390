package atlas.engine.stops;

import atlas.agents.Agent;
import atlas.engine.site.Documents;
import atlas.engine.site.Site;
import atlas.openspec.Apply;
import atlas.openspec.Task;
import atlas.openspec.TaskList;
import atlas.platform.Text;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** As much of a plan as its stop shows. */
record PlanOutline(Site site, Apply apply) {
    private static final int PROPOSAL_LINES = 20;
    private static final int TASKS_SHOWN = 40;
    /** Up to here, each task is shown in full. */
    private static final int FEW_TASKS = 12;

    List<Path> files() {
        return Stream.concat(apply.contextFiles().stream(), apply.taskFiles().stream())
                .distinct()
                .toList();
    }

    String proposal() {
        List<String> lines = files().stream()
                .filter(file -> !apply.taskFiles().contains(file))
                .limit(1)
                .flatMap(
                        file -> Text.read(file).replaceAll("(?s)<!--.*?-->", "").lines())
                .filter(line -> !line.isBlank() && !line.startsWith("# "))
                .toList();
        return Lists.shortened(lines, PROPOSAL_LINES, "line");
    }

    String requirements() {
        return Lists.shortened(
                new Documents(site.openSpec.changesFolder(), site.plan.folder())
                        .deltas().stream().map(Documents.Delta::inBrief).toList(),
                PROPOSAL_LINES,
                "requirement");
    }

    String tasks(TaskList tasks) {
        var agenda = site.plan.agenda(tasks);
        Map<Task, String> waiting = new LinkedHashMap<>();
        agenda.waiting()
                .forEach(each -> waiting.put(each.task(), (each.manual() ? "Not for an agent. " : "") + each.why()));
        boolean few = tasks.all().size() <= FEW_TASKS;
        List<String> open = tasks.all().stream()
                .filter(task -> !task.done())
                .map(task -> "[ ] "
                        + (few
                                ? (task.text() + "\n" + task.notes().indent(4)).stripTrailing()
                                : Text.line(task.text() + " " + task.notes(), 200))
                        + (waiting.containsKey(task)
                                ? "\n    " + waiting.get(task)
                                : agenda.implementer(task) == Agent.VITRUVIUS ? "  (Vitruvius)" : ""))
                .toList();
        int done = tasks.all().size() - open.size();
        return (done == 0
                        ? ""
                        : "%d of %d are done.\n".formatted(done, tasks.all().size()))
                + Lists.shortened(open, TASKS_SHOWN, "task");
    }
}
