package atlas.decisions;

import atlas.decisions.Sheet.Card;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A change's questions and answers, waivers and notes on manual steps. The file is the truth, hand edits included. */
public final class Decisions {
    /** Prefixed, since a schema may have an artifact of the plain name. */
    public static final String FILE = "atlas-decisions.md";

    private static final String PREFACE = """
            # Decisions

            What people have decided about this change. Agents are told all of it. You may edit it: write an
            answer after "Answer:", or delete a section to withdraw it.
            """;
    private static final Pattern QUESTION = Pattern.compile("(?is)Q(\\d{1,6}): *(.*)");
    private static final String WAIVED = "Waived: ";
    private static final String DONE = "Done by hand: ";

    public static final Decisions NONE = new Decisions(new Sheet(PREFACE));

    private final Sheet sheet;
    private final List<Question> questions = new ArrayList<>();
    private final List<Entry.Waiver> waivers = new ArrayList<>();
    private final List<Entry.Done> done = new ArrayList<>();
    private final Map<String, String> held = new HashMap<>();

    private Decisions(Sheet sheet) {
        this.sheet = sheet;
        for (Card card : sheet.cards()) {
            if (QUESTION.matcher(card.heading()).matches()) {
                questions.add(question(card));
            } else if (card.heading().startsWith(WAIVED) && !card.get("Because").isEmpty()) {
                waivers.add(waiver(card));
            } else if (card.heading().startsWith(DONE)) {
                done.add(new Entry.Done(card.heading().substring(DONE.length()), card.get("Note")));
            }
        }
        openQuestions()
                .forEach(question ->
                        question.holds().forEach(task -> held.putIfAbsent(Question.oneLine(task), question.id())));
    }

    /** From a change's folder, open or archived. */
    public static Decisions in(Path folder) {
        return new Decisions(Sheet.read(folder.resolve(FILE), PREFACE));
    }

    public void writeTo(Path folder) {
        sheet.write(folder.resolve(FILE));
    }

    public List<Question> questions() {
        return questions;
    }

    public List<Question> openQuestions() {
        return questions.stream().filter(Question::open).toList();
    }

    /** The id of an open question that holds up the task with these words. */
    public Optional<String> holding(String task) {
        return held.isEmpty() ? Optional.empty() : Optional.ofNullable(held.get(Question.oneLine(task)));
    }

    /** The answers that the plan has yet to be redrafted with. */
    public List<Question> unplanned() {
        return questions.stream()
                .filter(question -> question.aboutThePlan() && !question.open() && !question.planned())
                .toList();
    }

    public List<Entry.Waiver> waivers() {
        return waivers;
    }

    /** The tasks that people did themselves. */
    public List<Entry.Done> done() {
        return done;
    }

    public boolean decidesNoMoreThan(Decisions earlier) {
        return earlier.questions.containsAll(questions)
                && earlier.waivers.containsAll(waivers)
                && earlier.done.containsAll(done);
    }

    /** For a brief. */
    public String inWords() {
        return Stream.of(
                        questions.stream().map(Question::withAnswer),
                        waivers.stream().map(waiver -> "Do not raise or fix this finding: " + waiver.inWords()),
                        done.stream()
                                .map(step -> "Done by hand: %s\n  %s"
                                        .formatted(step.task(), step.note())
                                        .strip()))
                .flatMap(lines -> lines)
                .map("- %s\n"::formatted)
                .collect(Collectors.joining());
    }

    /** For a person who approves the plan, and with it whatever answers and waivers came in its folder. */
    public String settled() {
        return Stream.concat(
                        questions.stream().filter(question -> !question.open()).map(Question::withAnswer),
                        waivers.stream().map(Entry.Waiver::inWords))
                .collect(Collectors.joining("\n"));
    }

    /** Of one review's findings. */
    public List<Finding> unwaived(List<Finding> findings) {
        return findings.stream().filter(finding -> !waived(finding, findings)).toList();
    }

    /** A review that says the same of two lines has found two faults, and one waiver does not cover both. */
    private boolean waived(Finding finding, List<Finding> review) {
        List<Finding> alike = waivers.stream()
                .map(Entry.Waiver::finding)
                .filter(finding::repeats)
                .toList();
        if (alike.isEmpty()) {
            return false;
        }
        long found = review.stream()
                .filter(each -> alike.stream().anyMatch(each::repeats))
                .count();
        return found <= alike.size() || alike.stream().anyMatch(finding::repeatsOnTheSameLine);
    }

    public Decisions with(List<? extends Entry> entries) {
        Decisions result = this;
        for (Entry entry : entries) {
            var edited = new Sheet(result.sheet.text());
            result.write(entry, edited);
            result = new Decisions(edited);
        }
        return result;
    }

    private void write(Entry entry, Sheet edited) {
        if (entry instanceof Entry.Asked asked) {
            ask(asked.question(), edited);
        } else if (entry instanceof Entry.Replied replied) {
            each(replied.question(), edited, card -> {
                if (!question(card).answer().equals(replied.answer())) {
                    card.remove("Answer");
                    card.remove("In the plan");
                    card.add("Answer", replied.answer());
                }
            });
        } else if (entry instanceof Entry.Planned planned) {
            each(planned.question(), edited, card -> {
                if (question(card).answer().equals(planned.answer())) {
                    card.remove("In the plan");
                    card.add("In the plan", "yes");
                }
            });
        } else if (entry instanceof Entry.Waiver waiver
                && waivers.stream().map(Entry.Waiver::finding).noneMatch(waiver.finding()::repeatsOnTheSameLine)) {
            Finding finding = waiver.finding();
            edited.append(WAIVED + finding.id() + (finding.blocking() ? ", blocking" : ", advisory"))
                    .add("On", finding.on())
                    .addIfAny("Place", finding.place())
                    .add("Finding", finding.reason())
                    .addIfAny("Fix", finding.fix())
                    .add("Because", waiver.why());
        } else if (entry instanceof Entry.Done step) {
            String heading = Question.oneLine(DONE + step.task());
            Card card = edited.cards().stream()
                    .filter(each -> each.heading().equals(heading))
                    .findFirst()
                    .orElseGet(() -> edited.append(heading));
            card.remove("Note");
            card.add("Note", step.note());
        }
    }

    /** A question that a second task asks too stays one question. */
    private void ask(Question question, Sheet edited) {
        if (questions.stream().noneMatch(known -> known.asks(question.text()))) {
            int last = questions.stream()
                    .mapToInt(known -> Integer.parseInt(known.id().substring(1)))
                    .max()
                    .orElse(0);
            Card card = edited.append("Q%d: %s".formatted(last + 1, question.text()))
                    .add("Asked by", question.askedBy());
            for (int index = 0; index < question.options().size(); index++) {
                card.add("Option " + (index + 1), question.options().get(index).inWords());
            }
            question.read().forEach(place -> card.add("Read", place));
            question.holds().forEach(task -> card.add("Holds up", task));
            card.add("Answer", "");
        }
        each(
                question.text(),
                edited,
                card -> question.holds().stream()
                        .filter(task -> !card.all("Holds up").contains(task))
                        .forEach(task -> card.add("Holds up", task)));
    }

    private static void each(String question, Sheet sheet, Consumer<Card> edit) {
        sheet.cards().stream()
                .filter(card -> QUESTION.matcher(card.heading()).matches()
                        && question(card).asks(question))
                .forEach(edit);
    }

    private static Question question(Card card) {
        Matcher heading = QUESTION.matcher(card.heading());
        var unused = heading.matches();
        return new Question(
                        "Q" + heading.group(1),
                        Question.oneLine(heading.group(2)),
                        card.get("Asked by").isEmpty() ? "a person" : card.get("Asked by"),
                        card.all("Option").stream().map(Question.Option::of).toList(),
                        card.all("Read"),
                        card.all("Holds up"),
                        "",
                        card.get("In the plan").startsWith("yes"))
                .answered(card.get("Answer"));
    }

    private static Entry.Waiver waiver(Card card) {
        return new Entry.Waiver(
                new Finding(
                        card.get("On"),
                        !card.heading().endsWith("advisory"),
                        card.get("Place"),
                        card.get("Finding"),
                        card.get("Fix")),
                card.get("Because"));
    }
}
