package atlas.journal;

import atlas.git.Work;
import atlas.journal.Event.Reason;
import atlas.openspec.TaskKey;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The tasks that a run has begun and left open: skipped, left to a person, or waiting for an answer. */
public final class Deferrals {
    /** A task that was left open, and how to get back any changes that it had made. */
    public record Aside(TaskKey task, Reason reason, String note, String kept) {}

    /** The work of a task that waits for an answer, and what its implementer said. */
    public record Parked(int attempt, TaskKey task, Work work, String summary, List<String> wishes) {}

    private final List<Aside> aside = new ArrayList<>();
    private final List<Parked> parked = new ArrayList<>();
    private final Map<TaskKey, String> reopened = new HashMap<>();

    public List<Aside> aside() {
        return aside;
    }

    public List<Parked> parked() {
        return parked;
    }

    /** What the user said when handing this task back to the agents. */
    public String reopenedWith(TaskKey task) {
        return reopened.getOrDefault(task, "");
    }

    void add(Attempt left, String kept) {
        Event.Leaving leaving = left.leaving().orElseThrow();
        switch (leaving.reason()) {
            case SKIPPED, NEEDS_PERSON -> aside.add(new Aside(left.task(), leaving.reason(), leaving.note(), kept));
            case ASKED ->
                parked.add(new Parked(left.number(), left.task(), left.work(), leaving.note(), left.wishes()));
            case UNDONE, CUT -> {}
        }
    }

    Parked recall(int attempt) {
        Parked earlier = parked.stream()
                .filter(each -> each.attempt() == attempt)
                .findFirst()
                .orElseThrow();
        parked.remove(earlier);
        return earlier;
    }

    /** Hands those that were set aside back to the agents, and {@code others} too. */
    void reopen(List<TaskKey> others, String note) {
        aside.forEach(each -> reopened.put(each.task(), note));
        others.forEach(task -> reopened.put(task, note));
        aside.clear();
    }
}
