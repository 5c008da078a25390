package atlas.decisions;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;

/** Something to write into a change's decisions. Writing it twice is the same as writing it once. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "entry")
@JsonSubTypes({
    @JsonSubTypes.Type(Entry.Asked.class),
    @JsonSubTypes.Type(Entry.Replied.class),
    @JsonSubTypes.Type(Entry.Planned.class),
    @JsonSubTypes.Type(Entry.Waiver.class),
    @JsonSubTypes.Type(Entry.Done.class)
})
public sealed interface Entry {
    record Asked(Question question) implements Entry {}

    /** A person's answer. {@code question} is its text, which unlike its number survives a merge. */
    record Replied(String question, String answer) implements Entry {}

    /** Prometheus has worked this answer into the plan. */
    record Planned(String question, String answer) implements Entry {}

    /** A person accepts a finding as it is, for the reason {@code why}. */
    record Waiver(Finding finding, String why) implements Entry {
        public String inWords() {
            return finding.withoutId() + "\n  Waived because: " + why;
        }
    }

    /** A person did a task themselves. {@code task} is its text, number included. */
    record Done(String task, String note) implements Entry {}

    static List<Entry> asking(List<Question> questions) {
        return questions.stream().<Entry>map(Asked::new).toList();
    }
}
