package atlas.front;

import atlas.decisions.Finding;
import atlas.decisions.Question;
import atlas.engine.pending.WaitingStop;
import atlas.journal.Answer;
import atlas.journal.Choice;
import atlas.journal.Event;
import atlas.journal.Review;
import atlas.journal.StopKind;
import atlas.workflow.Agenda;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Something that only a person decides: what they need to know, and the ways to answer. */
public final class Stop {
    /** How a part is meant to be read. */
    public enum Form {
        TEXT,
        DIFF,
        WARNING
    }

    public record Part(Form form, String heading, String text) {}

    public record Option(Choice choice, String meaning) {
        @JsonProperty
        public String command() {
            return "atlas " + choice.command();
        }
    }

    private final StopKind kind;
    private final String title;
    private final List<Part> parts = new ArrayList<>();
    private final List<Part> itemsInWords = new ArrayList<>();
    private final List<Option> options = new ArrayList<>();
    private List<Path> files = List.of();
    private List<Item<Question>> questions = List.of();
    private List<Item<Finding>> findings = List.of();
    private List<Item<Item.ManualStep>> steps = List.of();
    private String id = "";
    private String draft = "";
    private String subject = "";
    private boolean routine;
    private Function<Answer, Event> approval = answer -> {
        throw new IllegalStateException("This stop takes no approval.");
    };

    public Stop(StopKind kind, String title) {
        this.kind = kind;
        this.title = title;
    }

    @JsonProperty
    public StopKind kind() {
        return kind;
    }

    @JsonProperty
    public String title() {
        return title;
    }

    @JsonProperty
    public List<Part> parts() {
        return parts;
    }

    @JsonProperty
    public List<Option> options() {
        return options;
    }

    /** As the findings and the steps, these are also among the parts, in words. */
    @JsonProperty
    public List<Item<Question>> questions() {
        return questions;
    }

    @JsonProperty
    public List<Item<Finding>> findings() {
        return findings;
    }

    @JsonProperty
    public List<Item<Item.ManualStep>> steps() {
        return steps;
    }

    /** What {@link Choice#EDIT} opens. */
    @JsonIgnore
    public List<Path> files() {
        return files;
    }

    /** What {@link Choice#MESSAGE} starts from. */
    public String draft() {
        return draft;
    }

    /** That of its {@link WaitingStop}. */
    public String id() {
        return id;
    }

    public void postedAs(String waiting) {
        id = waiting;
    }

    /** As the journal has it. The subject names what an approval is given to. */
    public Event.Stopped stopped() {
        return new Event.Stopped(
                kind, subject, title, options.stream().map(Option::choice).toList());
    }

    /** For a front that shows the questions and findings in its own way. */
    public List<Part> partsBesideItems() {
        return parts.stream().filter(part -> !itemsInWords.contains(part)).toList();
    }

    /** Whether --yes may answer it. */
    public boolean routine() {
        return routine;
    }

    public Event approved(Answer answer) {
        return approval.apply(answer);
    }

    public Stop text(String heading, String text) {
        return part(Form.TEXT, heading, text);
    }

    /** The verdict stands also where a waiver has taken the summary away. */
    public Stop verdict(Optional<Review> review) {
        review.ifPresent(said ->
                parts.add(new Part(Form.TEXT, said.heading(), said.summary().stripTrailing())));
        return this;
    }

    public Stop diff(String text) {
        return part(Form.DIFF, "", text);
    }

    public Stop warn(String text) {
        return part(Form.WARNING, "", text);
    }

    public Stop warnIf(boolean condition, String text) {
        return condition ? warn(text) : this;
    }

    public Stop approve(String meaning, String subject, Function<Answer, Event> effect) {
        this.subject = subject;
        this.approval = effect;
        return offer(Choice.APPROVE, meaning);
    }

    public Stop offer(Choice choice, String meaning) {
        options.add(new Option(choice, meaning));
        return this;
    }

    public Stop offerIf(boolean condition, Choice choice, String meaning) {
        return condition ? offer(choice, meaning) : this;
    }

    public Stop asking(List<Question> open) {
        questions = open.stream().map(Item::of).toList();
        open.forEach(question -> item(Form.TEXT, "Question", question.inWords()));
        return offerIf(!open.isEmpty(), Choice.ANSWER, "answer a question");
    }

    public Stop finding(List<Finding> open) {
        findings = open.stream().map(Item::of).toList();
        open.forEach(finding -> item(Form.WARNING, "", finding.inWords()));
        return open.isEmpty()
                ? this
                : offer(Choice.FIX, "have the fix applied")
                        .offer(Choice.FIXED, "you have fixed it: have it looked at again")
                        .offer(Choice.WAIVE, "accept a finding as it is, and say why");
    }

    public Stop awaiting(List<Agenda.Waiting> manual) {
        steps = manual.stream().map(Item::of).toList();
        return offerIf(!manual.isEmpty(), Choice.DONE, "tick one that you have done, with a note");
    }

    public Stop editable(List<Path> plan) {
        files = plan;
        return offer(Choice.EDIT, "edit the plan yourself, then look again");
    }

    public Stop rewordable(String message) {
        draft = message;
        return offer(Choice.MESSAGE, "commit with another message");
    }

    public Stop routineIf(boolean condition) {
        routine = condition;
        return this;
    }

    private void item(Form form, String heading, String text) {
        part(form, heading, text);
        itemsInWords.add(parts.get(parts.size() - 1));
    }

    private Stop part(Form form, String heading, String text) {
        if (!text.isBlank()) {
            parts.add(new Part(form, heading, text.stripTrailing()));
        }
        return this;
    }
}
