package atlas.logbook;

import atlas.agents.Agent;
import atlas.journal.Attempt;
import atlas.journal.Choice;
import atlas.journal.Journal;
import atlas.journal.Run;
import atlas.journal.Runs;
import atlas.journal.WorkspaceLock;
import atlas.openspec.TaskKey;
import atlas.platform.Problem;
import atlas.project.Workspace;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The user's side of notes: who can be reached, sending one, and what became of each. It takes no lock. */
public final class Steering {
    /** Every later assignment on the task carries it, so it is no place for a document. */
    public static final int LONGEST = 4_000;

    /**
     * A piece of work that a note can go to.
     *
     * @param name what the user calls it: a task's number, or else the topic
     * @param agent who is at it this moment
     * @param live whether Atlas is running this run
     */
    public record Audience(
            String run,
            String change,
            String name,
            String topic,
            String task,
            String about,
            @Nullable Agent agent,
            boolean live) {
        /** What will happen to a note. */
        String promise() {
            String later = task.isEmpty() ? "" : " The task's reviews and later rounds are told too.";
            if (agent != null) {
                return "%s gets your note at its next turn (%s).%s".formatted(agent.title(), about, later);
            }
            return (live
                            ? "Your note goes to the next agent that works on this (%s).%s"
                            : "Atlas is not running. Your note is kept for when this goes on (%s).%s")
                    .formatted(about, later);
        }
    }

    /** A note that has been left, and what will happen to it. */
    public record Receipt(Note note, String promise) {}

    /**
     * What became of a note.
     *
     * @param missed the work was over before any agent heard it
     */
    public record Delivery(Note note, String run, List<Hearing> heardBy, boolean missed) {}

    /** {@code id} is the model run's. */
    public record Hearing(Agent agent, String id) {}

    private final Workspace workspace;
    private final Logbook logbook;
    private final Runs runs;

    public Steering(Workspace workspace, Logbook logbook) {
        this.workspace = workspace;
        this.logbook = logbook;
        this.runs = new Runs(workspace.runsFolder(), () -> {});
    }

    /** While Atlas runs, only that run's, unless {@code change} names another. */
    public synchronized List<Audience> audiences(String change) {
        return meant(change).stream()
                .flatMap(journal -> audiences(journal).stream())
                .toList();
    }

    /** {@code to} is an audience's name or topic, or "all"; it may be empty where there is only one. */
    public synchronized List<Receipt> send(String words, String change, String to) {
        String text = words.replace("\r\n", "\n").strip();
        if (text.isEmpty() || text.length() > LONGEST) {
            throw Problem.usage(
                    "The note was not sent.",
                    text.isEmpty() ? "It is empty." : "It may have %,d characters.".formatted(LONGEST),
                    "atlas note \"<a sentence or two>\"");
        }
        List<Audience> all = audiences(change);
        if (all.isEmpty()) {
            throw nobody(meant(change));
        }
        List<Audience> chosen = all.stream()
                .filter(each -> List.of("", "all", each.name(), each.topic()).contains(to))
                .toList();
        if (chosen.isEmpty() || (chosen.size() > 1 && !to.equals("all"))) {
            throw which(all, chosen.isEmpty() ? "No agent is left to hear it on " + to + "." : "Whom is it for?");
        }
        String masked = workspace.mask(text);
        return chosen.stream().map(audience -> post(audience, masked)).toList();
    }

    /** The notes of every run, oldest first. */
    public List<Delivery> deliveries() {
        var deliveries = new ArrayList<Delivery>();
        for (Path run : logbook.folders()) {
            var register = new Register(run);
            List<Note> notes = new Notes(run, register).all();
            List<Mark> marks = notes.isEmpty() ? List.of() : register.marks();
            for (Note note : notes) {
                var heardBy = new ArrayList<Hearing>();
                for (Mark mark : marks) {
                    if (mark instanceof Mark.Heard heard && heard.note().equals(note.id())) {
                        heardBy.add(new Hearing(heard.agent(), Names.id(run, heard.name())));
                    }
                }
                boolean missed =
                        heardBy.isEmpty() && (marks.contains(new Mark.Missed(note.id())) || Journal.hasEnded(run));
                deliveries.add(new Delivery(note, String.valueOf(run.getFileName()), heardBy, missed));
            }
        }
        return deliveries;
    }

    private Receipt post(Audience audience, String text) {
        Instant now = Instant.now();
        String id = now.toEpochMilli() + "-" + UUID.randomUUID().toString().substring(0, 8);
        var note = new Note(id, now.toString(), text, audience.topic(), audience.task(), audience.about());
        Path run = workspace.runsFolder().resolve(audience.run());
        new Notes(run, new Register(run)).post(note);
        return new Receipt(note, audience.promise());
    }

    private List<Journal> meant(String change) {
        List<Journal> all =
                runs.unfinished(run -> change.isEmpty() || run.change().equals(change));
        List<Journal> live = all.stream().filter(this::isLive).toList();
        return live.isEmpty() ? all : live;
    }

    private boolean isLive(Journal journal) {
        return WorkspaceLock.process(workspace.runsFolder()).isPresent()
                && runs.latest().equals(Optional.of(journal.folder()));
    }

    private List<Audience> audiences(Journal journal) {
        Run run = journal.run();
        if (run.hosting().hosted()) {
            return List.of();
        }
        var seats = new Seats(journal, logbook.in(journal.folder()), isLive(journal));
        if (run.change().isEmpty()
                || run.planning().amending().isPresent()
                || (run.planning().own() && run.planning().drafts() == 0)) {
            seats.add("draft-" + (run.planning().drafts() + 1), "the plan");
        } else if (revision(run).isEmpty()) {
            seats.reviewUnderWay()
                    .ifPresentOrElse(
                            review -> seats.add(Names.topic(review.name()).orElseThrow(), "the review"),
                            () -> run.attempt()
                                    .filter(Predicate.not(Steering::isOver))
                                    .ifPresent(
                                            attempt -> seats.add(attempt.number(), attempt.task(), attempt.title())));
        }
        run.jobs().forEach((job, began) -> {
            if (journal.ofJob(job).run().ending().isEmpty()) {
                seats.add(job, began.task(), began.title());
            }
        });
        return seats.audiences;
    }

    private static boolean isOver(Attempt attempt) {
        return attempt.approval().isPresent() || attempt.leaving().isPresent();
    }

    private static Optional<Choice> revision(Run run) {
        return run.waiting().stream()
                .flatMap(stop -> stop.choices().stream())
                .filter(choice -> choice == Choice.REVISE || choice == Choice.AMEND)
                .findFirst();
    }

    private static Problem nobody(List<Journal> journals) {
        String unsent = "The note was not sent.";
        if (journals.isEmpty()) {
            return Problem.usage(
                    unsent, "No run is under way.", "for all later work: atlas memory add --rule \"<text>\"");
        }
        Run run = journals.get(journals.size() - 1).run();
        Optional<Choice> revision = revision(run);
        if (revision.isPresent()) {
            return Problem.usage(
                    unsent,
                    "No agent is at work, as the run waits for you: %s."
                            .formatted(run.waiting().orElseThrow().title()),
                    "atlas " + revision.get().command());
        }
        // A host's agent has a shell, and could write to its own reviewer in the user's name.
        return run.hosting().hosted()
                ? Problem.usage(
                        unsent,
                        "A host runs the agents, so Atlas has no turn of theirs to add it to.",
                        "say it in the host's chat, or at the next stop: atlas revise \"<what to change>\"")
                : Problem.usage(unsent, "No task or plan is being worked on at this moment.", "atlas status");
    }

    private static Problem which(List<Audience> all, String why) {
        boolean oneRun = all.stream().map(Audience::run).distinct().count() == 1;
        return Problem.usage(
                "The note was not sent.",
                all.stream()
                        .map(each -> oneRun ? each.about() : each.change() + ": " + each.about())
                        .collect(Collectors.joining("\n  ", why + " In flight:\n  ", "")),
                oneRun
                        ? "the same command with --to %s, or with --to all"
                                .formatted(all.get(0).name())
                        : "the same command with --change " + all.get(0).change());
    }

    /** Gathers one run's audiences, each with whoever is at it. */
    private static final class Seats {
        final List<Audience> audiences = new ArrayList<>();
        private final Journal journal;
        private final List<ModelRun> runs;
        private final boolean live;

        Seats(Journal journal, List<ModelRun> runs, boolean live) {
            this.journal = journal;
            this.runs = runs;
            this.live = live;
        }

        /** Of the plan or the whole change. */
        Optional<ModelRun> reviewUnderWay() {
            return runs.stream()
                    .reduce((earlier, later) -> later)
                    .filter(last ->
                            last.agent() == Agent.CERBERUS && last.task().isEmpty())
                    .filter(last -> last.state() != ModelRun.State.ENDED);
        }

        void add(int attempt, TaskKey task, String title) {
            String topic = Names.topicOf(attempt);
            add(task.number().isEmpty() ? topic : task.number(), topic, task.id(), title);
        }

        void add(String topic, String about) {
            add(topic, topic, "", about);
        }

        private void add(String name, String topic, String task, String about) {
            Agent agent = runs.stream()
                    .filter(run -> run.state() == ModelRun.State.RUNNING
                            && Names.topic(run.name()).equals(Optional.of(topic)))
                    .map(ModelRun::agent)
                    .findFirst()
                    .orElse(null);
            audiences.add(new Audience(journal.id(), journal.run().change(), name, topic, task, about, agent, live));
        }
    }
}
