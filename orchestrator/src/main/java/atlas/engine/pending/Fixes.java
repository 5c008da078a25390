package atlas.engine.pending;

import atlas.decisions.Finding;
import atlas.journal.Event;
import atlas.journal.Run;
import atlas.openspec.Task;
import atlas.openspec.TaskList;
import atlas.platform.Text;
import java.util.ArrayList;
import java.util.List;

/** What follows when the user has a finding's fix applied, or says that they fixed it. */
public record Fixes(Pending pending) {
    /** A review is answered as a whole, so its other blocking findings go along. To leave one out, waive it. */
    public Event apply(List<Finding> chosen) {
        var effects = new ArrayList<Event>();
        List<Finding> plan = withBlocking(pending.ofPlan(), chosen);
        if (!plan.isEmpty()) {
            effects.add(new Event.Amending("Fix these findings:\n" + Finding.listed(plan), false));
            effects.addAll(caughtUp(plan));
        }
        List<Finding> reviewed = withBlocking(pending.underReview(), chosen);
        var gaps = new ArrayList<>(withBlocking(pending.ofWork(), chosen));
        if (pending.run.attempt().isEmpty()) {
            gaps.addAll(reviewed);
        } else if (!reviewed.isEmpty()) {
            effects.add(new Event.Revising("The review:\n" + Finding.listed(reviewed), true, ""));
        }
        if (!gaps.isEmpty()) {
            effects.add(new Event.AddingTasks(Fixes.asNew(tasks(gaps), pending.tasks.get(), pending.run)));
        }
        return new Event.Together(effects);
    }

    /** Their word approves nothing: whoever made the finding looks again. */
    public Event claimed(List<Finding> chosen) {
        var effects = new ArrayList<>(caughtUp(chosen));
        boolean ofPlan = pending.run
                .inspections()
                .ofPlan()
                .filter(review -> review.findings().stream().anyMatch(chosen::contains))
                .isPresent();
        if (ofPlan || pending.ofWork().stream().anyMatch(chosen::contains)) {
            effects.add(new Event.ReviewAsked(ofPlan, false));
        }
        if (pending.underReview().stream().anyMatch(chosen::contains)) {
            effects.add(new Event.Retrying());
        }
        return new Event.Together(effects);
    }

    public static List<String> tasks(List<Finding> gaps) {
        return gaps.stream()
                .map(gap -> "Close this gap%s: %s %s"
                        .formatted(gap.place().isEmpty() ? "" : " at " + gap.place(), gap.reason(), gap.fix())
                        .strip())
                .toList();
    }

    private List<Event> caughtUp(List<Finding> findings) {
        List<Finding> moved = pending.moved();
        boolean all = moved.stream().filter(Finding::blocking).allMatch(findings::contains);
        return all && moved.stream().anyMatch(findings::contains)
                ? List.of(pending.drift().asTheyAre())
                : List.of();
    }

    private static List<Finding> withBlocking(List<Finding> review, List<Finding> chosen) {
        return review.stream().noneMatch(chosen::contains)
                ? List.of()
                : review.stream()
                        .filter(finding -> finding.blocking() || chosen.contains(finding))
                        .toList();
    }

    /** A task that is already in the file would not be added, and the same gap would come straight back. */
    public static List<String> asNew(List<String> proposed, TaskList tasks, Run run) {
        List<String> existing = tasks.all().stream().map(Task::words).toList();
        return proposed.stream()
                .map(task -> Text.line(task, 2_000))
                .map(task -> existing.contains(task)
                        ? task + " (still open after try " + run.closing().additions() + ")"
                        : task)
                .toList();
    }
}
