package atlas.logbook;

import atlas.agents.Agent;
import atlas.journal.Event;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** One assignment's marks and bills, put together. */
final class Course {
    private static final class Stretch {
        final long from;
        long to;

        Stretch(long from) {
            this.from = from;
            this.to = from;
        }
    }

    private final Path run;
    private final Books books;
    private final String id;
    private final String name;
    private final Agent agent;
    private final List<Stretch> stretches = new ArrayList<>();
    private final Map<String, Tally> byModel = new LinkedHashMap<>();
    private int attempt;
    private String work;
    private String model = "";
    private boolean hosted;
    private long process;
    private Mark.@Nullable Ended ended;
    private String trouble = "";
    private boolean marked;

    private Course(Path run, Books books, String id, String name, Agent agent) {
        this.run = run;
        this.books = books;
        this.id = id;
        this.name = name;
        this.agent = agent;
        this.attempt = Names.attempt(name).orElse(0);
        this.work = Names.work(name);
    }

    /** A run's assignments, oldest first. */
    static List<Course> in(Path run) {
        // The books first: every bill in them then has its beginning in the marks, even beside a running Atlas.
        var books = new Books(run);
        Backfill backfill = Backfill.of(run, books.bills);
        var marks = new ArrayList<>(backfill.marks());
        marks.addAll(new Register(run).marks());
        Map<String, Course> byName = new LinkedHashMap<>();
        for (Mark mark : marks) {
            if (mark instanceof Mark.Begun begun) {
                named(byName, run, books, begun.name(), begun.agent()).begin(begun);
            } else if (mark instanceof Mark.Paused paused) {
                Optional.ofNullable(byName.get(paused.name())).ifPresent(course -> course.pause(paused));
            } else if (mark instanceof Mark.Ended end) {
                Optional.ofNullable(byName.get(end.name())).ifPresent(course -> course.end(end));
            }
        }
        Iterator<String> earlier = backfill.billed().iterator();
        for (Books.Bill bill : books.bills) {
            Event.Spent spent = bill.spent();
            String name = spent.assignment().isEmpty() ? earlier.next() : spent.assignment();
            named(byName, run, books, name, spent.agent()).pay(bill);
        }
        var all = new ArrayList<>(byName.values());
        var unmarked = new LinkedHashMap<>(books.leases);
        all.forEach(course -> unmarked.remove(course.id));
        unmarked.forEach((id, lease) -> ofLease(run, books, id, lease).ifPresent(all::add));
        all.sort(Comparator.comparing(course -> course.stretches.get(0).from));
        return all;
    }

    private static Course named(Map<String, Course> known, Path run, Books books, String name, Agent agent) {
        return known.computeIfAbsent(name, first -> new Course(run, books, Names.id(run, name), name, agent));
    }

    /** A host's assignment from before there were registers. */
    private static Optional<Course> ofLease(Path run, Books books, String id, Books.Lease lease) {
        return Optional.ofNullable(lease.agent).map(agent -> {
            var course = new Course(run, books, id, id, agent);
            course.attempt = lease.attempt;
            course.work = lease.work;
            course.hosted = true;
            course.stretches.add(new Stretch(lease.at));
            lease.submissions.forEach(submission -> course.reach(submission.at()));
            return course;
        });
    }

    private void begin(Mark.Begun begun) {
        // A host asks for the same assignment again and again, and holds it all the while.
        if (!(hosted && begun.model().isEmpty() && ended == null)) {
            stretches.add(new Stretch(begun.at()));
        }
        marked = true;
        work = begun.work();
        model = begun.model();
        hosted = model.isEmpty();
        process = begun.process();
        ended = null;
        trouble = "";
    }

    private void pause(Mark.Paused paused) {
        rest(paused.at());
        trouble = Objects.requireNonNullElse(paused.why(), "");
    }

    private void rest(long at) {
        reach(at);
        process = 0;
    }

    /** A result that is read again after a kill ends nothing anew. */
    private void end(Mark.Ended end) {
        if (ended == null) {
            rest(end.at());
            ended = end;
        }
    }

    private void pay(Books.Bill bill) {
        Event.Spent spent = bill.spent();
        if (stretches.isEmpty()) {
            stretches.add(new Stretch(bill.at()));
        }
        reach(bill.at());
        model = spent.model();
        byModel.merge(model, Tally.of(1, spent.usage(), spent.cost()), Tally::plus);
    }

    /** A kill leaves no mark, so its stretch ends with the last thing that happened in it. */
    private void reach(long at) {
        stretches.stream()
                .filter(stretch -> stretch.from <= at)
                .reduce((earlier, later) -> later)
                .ifPresent(stretch -> stretch.to = Math.max(stretch.to, at));
    }

    String id() {
        return id;
    }

    List<Books.Submission> submissions() {
        return Optional.ofNullable(books.leases.get(id))
                .map(lease -> lease.submissions)
                .orElse(List.of());
    }

    /**
     * As it stands now.
     *
     * @param atWork says whether a process is the one that holds the workspace
     * @param former stands for the change's name, where a later change has taken that
     */
    ModelRun seen(long now, LongPredicate atWork, Optional<String> former) {
        ModelRun.State state = state(atWork);
        boolean goesOn = state == ModelRun.State.RUNNING || state == ModelRun.State.WITH_HOST;
        var spans = new ArrayList<ModelRun.Span>();
        long milliseconds = 0;
        for (Stretch stretch : stretches) {
            long to = goesOn && spans.size() == stretches.size() - 1 ? Math.max(now, stretch.to) : stretch.to;
            spans.add(new ModelRun.Span(instant(stretch.from), instant(to)));
            milliseconds += to - stretch.from;
        }
        int handedBack = (int)
                submissions().stream().filter(each -> !each.problem().isEmpty()).count();
        return new ModelRun(
                id,
                String.valueOf(run.getFileName()),
                name,
                former.orElse(books.change),
                books.titles.getOrDefault(attempt, ""),
                agent,
                work,
                Names.parent(name).map(parent -> Names.id(run, parent)).orElse(null),
                model,
                hosted,
                state,
                ended == null ? "" : ended.outcome(),
                ended == null ? trouble : ended.summary(),
                spans.get(0).from(),
                state == ModelRun.State.ENDED ? spans.get(spans.size() - 1).to() : null,
                milliseconds,
                spans,
                handedBack + (ended == null ? 0 : ended.handBacks()),
                byModel.values().stream().reduce(Tally.NONE, Tally::plus),
                byModel);
    }

    private ModelRun.State state(LongPredicate atWork) {
        if (ended != null || !marked) {
            return ModelRun.State.ENDED;
        }
        if (hosted) {
            return books.out != null && books.out.equals(books.leases.get(id))
                    ? ModelRun.State.WITH_HOST
                    : ModelRun.State.UNFINISHED;
        }
        return process != 0 && atWork.test(process) ? ModelRun.State.RUNNING : ModelRun.State.UNFINISHED;
    }

    private static String instant(long at) {
        return Instant.ofEpochMilli(at).toString();
    }
}
