package atlas.board;

import atlas.engine.site.Documents;
import atlas.git.Forest;
import atlas.journal.Chronicle;
import atlas.journal.Journal;
import atlas.journal.Run;
import atlas.openspec.Task;
import atlas.project.Workspace;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One change at one moment, and the ways to read further into it. */
public final class ChangeView {
    /** Where a task stands. A held one waits for an answer or for another task. */
    public enum State {
        OPEN,
        IN_FLIGHT,
        IN_JOB,
        DONE,
        SKIPPED,
        FOR_PERSON,
        HELD;

        @JsonValue
        String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public record Mark(
            State state, @Nullable String why, @Nullable Integer round) {}

    public record Row(
            String id,
            String number,
            String text,
            String notes,
            String heading,
            int depth,
            String file,
            int line,
            @JsonUnwrapped Mark mark,
            boolean hasDiff) {}

    /** What a task's commit changed, and what its implementer said. */
    public record Diff(String title, String summary, String diff) {}

    private final Workspace workspace;
    private final Overview.Summary summary;
    private final String loggedAs;
    private final Documents documents;
    private final List<Documents.Listed> artifacts;
    private final Map<String, Run.Landed> landed = new HashMap<>();
    private final List<Row> tasks;
    private final Chronicle chronicle;
    private final @Nullable String ticket;
    private final @Nullable String cursor;

    ChangeView(
            Workspace workspace,
            Documents documents,
            Overview.Summary summary,
            String loggedAs,
            Card card,
            List<Journal> journals) {
        this.loggedAs = loggedAs;
        this.workspace = workspace;
        this.summary = summary;
        this.documents = documents;
        this.artifacts = documents.list();
        journals.forEach(journal ->
                journal.run().landed().forEach(each -> landed.put(each.task().id(), each)));
        this.tasks = card.tasks().all().stream().map(task -> row(task, card)).toList();
        this.chronicle = new Chronicle(journals.stream().map(Journal::folder).toList());
        this.ticket = journals.stream()
                .map(journal -> journal.run().opened().ticket())
                .filter(text -> !text.isEmpty())
                .findFirst()
                .orElse(null);
        this.cursor = journals.isEmpty() ? null : Chronicle.endOf(journals.get(journals.size() - 1));
    }

    @JsonProperty
    public Overview.Summary summary() {
        return summary;
    }

    /** What its model runs have as their change. */
    @JsonProperty
    public String loggedAs() {
        return loggedAs;
    }

    @JsonProperty
    public @Nullable String ticket() {
        return ticket;
    }

    /** Of the last event that this view takes in. */
    @JsonProperty
    public @Nullable String cursor() {
        return cursor;
    }

    @JsonProperty
    public List<Documents.Listed> artifacts() {
        return artifacts;
    }

    @JsonProperty
    public List<Row> tasks() {
        return tasks;
    }

    public Documents documents() {
        return documents;
    }

    public Chronicle chronicle() {
        return chronicle;
    }

    public Optional<Diff> diff(String task) {
        return Optional.ofNullable(landed.get(task))
                .map(each -> new Diff(
                        each.title(),
                        each.summary(),
                        Forest.patch(workspace.afresh().repositories(), each.work())));
    }

    private Row row(Task task, Card card) {
        String id = task.key().id();
        long parents = Stream.iterate(
                        card.tasks().parent(task), Optional::isPresent, box -> box.flatMap(card.tasks()::parent))
                .count();
        return new Row(
                id,
                task.number(),
                task.text(),
                task.notes(),
                task.heading(),
                (int) parents,
                workspace.shown(task.file()),
                task.line(),
                card.markOf(task),
                landed.containsKey(id));
    }
}
