package atlas.pulls;

import atlas.decisions.Decisions;
import atlas.decisions.Evidence;
import atlas.openspec.Task;
import atlas.openspec.TaskList;
import atlas.platform.Secrets;
import atlas.platform.Text;
import atlas.project.Ticket;
import atlas.trackers.Source;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What a pull request tells of a change. It comes from the change's folder, so every clone tells the same. */
final class Account {
    private final String change;
    private final boolean archived;
    private final Secrets secrets;
    private final Optional<Source> ticket;
    private final String proposal;
    private final List<Task> tasks;
    private final Predicate<Task> manual;
    private final Decisions decisions;
    private final List<Evidence> evidence;

    /** {@code taskFiles} are relative to the folder; {@code manual} says which open tasks are a person's. */
    Account(
            String change,
            Path folder,
            boolean archived,
            List<Path> taskFiles,
            Predicate<Task> manual,
            Secrets secrets) {
        this.change = change;
        this.archived = archived;
        this.secrets = secrets;
        this.manual = manual;
        // The stamp comes with the repository, and its words go out as they are.
        ticket = Ticket.sourceOf(folder).filter(source -> source.url().matches("https?://[\\w.:/%?=&~+-]+"));
        Path file = folder.resolve("proposal.md");
        proposal = Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS) ? Text.read(file) : "";
        tasks = TaskList.read(taskFiles.stream()
                        .map(folder::resolve)
                        .filter(Files::isRegularFile)
                        .toList())
                .all();
        decisions = Decisions.in(folder);
        evidence = Evidence.in(folder);
    }

    String change() {
        return change;
    }

    boolean draft() {
        return !archived;
    }

    Optional<Source> ticket() {
        return ticket;
    }

    /** Jira links a pull request that has an issue's key in its title. */
    String title() {
        String words = change.substring(0, 1).toUpperCase(Locale.ROOT)
                + change.substring(1).replace('-', ' ');
        return Text.line(
                ticket.map(Source::key)
                                .filter(key -> key.matches("[A-Z][A-Z0-9_]+-\\d+"))
                                .map(key -> key + ": ")
                                .orElse("")
                        + words,
                200);
    }

    /** What holds up a merge comes first. */
    Writeup writeup(List<String> siblings) {
        List<Task> open = tasks.stream().filter(task -> !task.done()).toList();
        return new Writeup()
                .add(
                        "",
                        standing(open.size())
                                + ticket.map(source -> "\n\nTicket: " + source.url())
                                        .orElse(""))
                .list("Goes with", siblings)
                .list(
                        "Open questions",
                        lines(decisions.openQuestions().stream()
                                .map(question -> question.id() + ": " + question.text())))
                .list("Open manual steps", lines(open.stream().filter(manual).map(Task::text)))
                .list("Open tasks", lines(open.stream().filter(manual.negate()).map(Task::text)))
                .list(
                        "Waived findings",
                        lines(decisions.waivers().stream()
                                .map(waiver -> "%s%s — waived because: %s"
                                        .formatted(
                                                waiver.finding().place().isEmpty()
                                                        ? ""
                                                        : waiver.finding().place() + ": ",
                                                waiver.finding().reason(),
                                                waiver.why()))))
                .add(
                        "Proposal",
                        secrets.mask(proposal.replaceAll("(?s)<!--.*?-->", "")).strip(),
                        Inert::quoted)
                .list(
                        "Evidence, as the reviewing model found it",
                        lines(evidence.stream()
                                .map(each -> each.scenario() + ": "
                                        + (each.proof().isEmpty() ? "none was given" : each.proof()))))
                .list(
                        "Answered questions",
                        lines(decisions.questions().stream()
                                .filter(question -> !question.open())
                                .map(question -> question.text() + " — " + question.answer())))
                .list("Done by hand", lines(decisions.done().stream().map(step -> step.task() + " — " + step.note())));
    }

    private String standing(int open) {
        if (archived) {
            return "The OpenSpec change `%s` is finished and archived.".formatted(change);
        }
        return "**Unfinished.** In the OpenSpec change `%s`, %s."
                .formatted(
                        change,
                        tasks.isEmpty()
                                ? "the plan has no tasks yet"
                                : "%d of %s %s done, and the archive is still to come"
                                        .formatted(
                                                tasks.size() - open,
                                                Text.count(tasks.size(), "task"),
                                                tasks.size() - open == 1 ? "is" : "are"));
    }

    private List<String> lines(Stream<String> texts) {
        return texts.map(secrets::mask).map(Inert::line).toList();
    }
}
