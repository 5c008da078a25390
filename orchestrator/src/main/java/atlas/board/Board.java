package atlas.board;

import atlas.engine.pending.Elsewhere;
import atlas.engine.pending.Inbox;
import atlas.engine.pending.WaitingStop;
import atlas.engine.site.Changes;
import atlas.engine.site.Documents;
import atlas.engine.site.Plan;
import atlas.engine.site.Readings;
import atlas.front.Activity;
import atlas.front.ActivityLog;
import atlas.front.Relay;
import atlas.journal.Journal;
import atlas.journal.Run;
import atlas.journal.Runs;
import atlas.journal.WorkspaceLock;
import atlas.openspec.OpenSpec;
import atlas.openspec.Standing;
import atlas.openspec.Task;
import atlas.openspec.TaskList;
import atlas.platform.Disk;
import atlas.platform.Memo;
import atlas.project.Workspace;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A workspace as a front sees it that looks again and again. It writes nothing, reads only what a journal has
 * gained, and asks OpenSpec only when a change has other files than before.
 */
public final class Board {
    /** The changes whose ended runs stay in memory: about as many as a person has tabs on. */
    private static final int FOLLOWED = 4;

    private record Kept<T>(Object stamp, T value) {}

    private final Workspace workspace;
    private final OpenSpec openSpec;
    private final Runs runs;
    private final Map<Path, Kept<List<Path>>> taskFiles = new HashMap<>();
    private final Map<Path, Kept<Card>> cards = new HashMap<>();
    private final Memo<Object, List<Journal>> pasts = new Memo<>(FOLLOWED);
    private final Memo<Object, Map<String, String>> former = new Memo<>(1);
    private final Map<Path, Kept<List<Elsewhere>>> away = new HashMap<>();
    private volatile File active = new File("");
    private boolean cold = true;

    public Board(Workspace workspace) {
        this.workspace = workspace;
        this.openSpec = workspace.openSpec(notice -> {});
        this.runs = new Runs(workspace.runsFolder(), () -> {});
    }

    /** Costs two system calls, and differs whenever a run has done something. A person's edits do not show in it. */
    public Object pulse() {
        return List.of(workspace.runsFolder().toFile().lastModified(), active.length());
    }

    public synchronized Activity activity() {
        return new Look().activity;
    }

    public synchronized Overview overview() {
        var look = new Look();
        var names = new TreeSet<>(openSpec.changes());
        List<Path> archived = openSpec.archived();
        look.journals.stream()
                .map(journal -> journal.run().change())
                .filter(name -> look.folder(name)
                        .filter(folder -> !archived.contains(folder))
                        .isPresent())
                .forEach(names::add);
        List<Path> folders = Stream.concat(
                        names.stream().map(openSpec.changesFolder()::resolve),
                        archived.stream().sorted(Comparator.reverseOrder()))
                .toList();
        var present = new HashSet<>(folders);
        Stream.of(cards, taskFiles, away).forEach(kept -> kept.keySet().retainAll(present));
        return Overview.of(
                workspace.root().toString(),
                WorkspaceLock.holder(workspace.runsFolder()).orElse(null),
                look.journals.stream()
                        .filter(journal -> journal.run().change().isEmpty())
                        .map(journal -> new Overview.Starting(
                                journal.id(),
                                journal.run().opened().ticket(),
                                look.isAbout(journal) && look.activity.live(),
                                look.isAbout(journal) ? look.activity.problem() : null))
                        .toList(),
                folders.stream().map(look::summary).toList());
    }

    /** By its name, or its archived folder's. */
    public synchronized Optional<ChangeView> change(String name) {
        var look = new Look();
        return look.folder(name).map(folder -> {
            Overview.Summary summary = look.summary(folder);
            List<Journal> journals = Namesakes.of(summary.title(), openSpec)
                    .runsOf(
                            folder,
                            pasts.get(List.of(folder, runFolders(), look.journals), () -> runs.of(summary.title())));
            return new ChangeView(
                    workspace,
                    new Documents(openSpec.changesFolder(), folder),
                    summary,
                    Namesakes.superseded(openSpec).contains(folder) ? summary.name() : summary.title(),
                    look.card(folder),
                    journals);
        });
    }

    /** For each run of a change whose name a later one has taken: that change's archived folder, by name. */
    public synchronized Map<String, String> formerChanges() {
        List<Path> superseded = Namesakes.superseded(openSpec);
        return former.get(List.of(superseded, runFolders()), () -> {
            var folders = new HashMap<String, String>();
            for (Path folder : superseded) {
                String name = Changes.nameOfArchived(folder);
                Namesakes.of(name, openSpec)
                        .runsOf(folder, runs.of(name))
                        .forEach(run ->
                                folders.put(run.id(), folder.getFileName().toString()));
            }
            return folders;
        });
    }

    private List<Path> runFolders() {
        return Disk.list(workspace.runsFolder()).stream()
                .filter(run -> Files.exists(Journal.fileIn(run)))
                .toList();
    }

    public synchronized Optional<WaitingStop> stop(String name) {
        var look = new Look();
        return look.folder(name)
                .filter(folder -> look.summary(folder).stop() != null)
                .flatMap(folder -> look.card(folder).stop());
    }

    /** The first look needs OpenSpec's answer, which takes as long to come as a long journal does to read. */
    private Memo<Boolean, Function<String, Standing>> askedAhead() {
        var standings = new Memo<Boolean, Function<String, Standing>>(1);
        if (cold) {
            cold = false;
            var unused = standings.get(true, openSpec::standings);
        }
        return standings;
    }

    /** No process holds the workspace while a host's agent works. */
    private Activity withHost(Activity activity, List<Journal> unfinished) {
        Optional<Journal> journal = unfinished.stream()
                .filter(each -> each.id().equals(activity.run()))
                .findFirst();
        journal.ifPresent(each -> active = Journal.fileIn(each.folder()).toFile());
        return activity.live(activity.live()
                || journal.filter(each -> each.run().hosting().out()).isPresent());
    }

    private static <T> T kept(Map<Path, Kept<T>> all, Path key, Object stamp, Supplier<T> work) {
        Kept<T> known = all.get(key);
        if (known == null || !known.stamp().equals(stamp)) {
            known = new Kept<>(stamp, work.get());
            all.put(key, known);
        }
        return known.value();
    }

    /** The runs at one moment. */
    private final class Look {
        // Before the journals, so that a run which has just stopped is not taken for a paused one.
        private final Activity seen = ActivityLog.read(workspace.runsFolder());
        private final Memo<Boolean, Function<String, Standing>> standings = askedAhead();
        private final List<Journal> journals = runs.unfinished(run -> true);
        private final Activity activity = withHost(seen, journals);

        boolean isAbout(Journal journal) {
            return journal.id().equals(activity.run());
        }

        Optional<Journal> journal(String change) {
            return journals.stream()
                    .filter(each -> each.run().change().equals(change))
                    .findFirst();
        }

        /** An unfinished run is that of the latest change of its name. */
        private Optional<Journal> journalOf(Path folder) {
            String title = titleOf(folder);
            return journal(title)
                    .filter(each -> !isArchived(folder)
                            || Namesakes.of(title, openSpec).latest().equals(Optional.of(folder)));
        }

        /** A name from a request only ever picks among the folders that there are, or that a run has named. */
        Optional<Path> folder(String name) {
            return Namesakes.of(name, openSpec)
                    .latest()
                    .or(() -> openSpec.archived().stream()
                            .filter(folder -> folder.getFileName().toString().equals(name))
                            .findFirst())
                    .or(() -> journal(name)
                            .filter(journal -> !name.isEmpty())
                            .map(journal -> openSpec.changesFolder().resolve(name)));
        }

        Overview.Summary summary(Path folder) {
            Optional<Journal> latest = journalOf(folder).filter(this::isAbout);
            boolean live = latest.isPresent() && seen.live();
            // Before the card, as a stop's copy is written before its inbox opens.
            boolean asks = !live || Relay.of(latest.orElseThrow()).isOpen();
            return card(folder)
                    .summary(
                            live,
                            live && WorkspaceLock.isHeldHere(workspace.runsFolder()),
                            asks,
                            latest.isPresent() ? activity.problem() : null);
        }

        private boolean isArchived(Path folder) {
            return !openSpec.changesFolder().equals(folder.getParent());
        }

        private String titleOf(Path folder) {
            return isArchived(folder)
                    ? Changes.nameOfArchived(folder)
                    : folder.getFileName().toString();
        }

        Card card(Path folder) {
            boolean archived = isArchived(folder);
            String title = titleOf(folder);
            Optional<Journal> journal = journalOf(folder);
            List<Path> files = archived ? List.of(folder.resolve("tasks.md")) : Disk.filesUnder(folder);
            List<String> stamps = Stream.of(
                            files,
                            archived ? List.<Path>of() : new Readings(openSpec).baselineSpecs(title),
                            archived
                                    ? List.<Path>of()
                                    : Inbox.of(workspace, title).letters(),
                            journal.map(WaitingStop::file).stream().toList())
                    .flatMap(List::stream)
                    .map(file -> file + Documents.stamp(file))
                    .toList();
            Optional<Elsewhere> elsewhere = journal.flatMap(each -> elsewhere(each, folder));
            return kept(
                    cards,
                    folder,
                    List.of(stamps, journal.map(each -> each.id() + each.size()), elsewhere.isPresent()),
                    () -> archived
                            ? Card.archived(folder, title, journal, () -> TaskList.read(files))
                            : elsewhere
                                    .map(there -> Card.elsewhere(there, journal.orElseThrow()))
                                    .orElseGet(() -> Card.open(workspace, folder, journal, tasks(folder, files))));
        }

        /** Git is asked only after a switch of branches. */
        private Optional<Elsewhere> elsewhere(Journal journal, Path folder) {
            Run run = journal.run();
            if (!run.settings().onBranch()) {
                return Optional.empty();
            }
            Object head = workspace
                    .holding(openSpec.changesFolder())
                    .map(repository -> Documents.stamp(repository.headFile()));
            return kept(
                            away,
                            folder,
                            List.of(journal.id(), head),
                            () -> Elsewhere.among(List.of(journal), workspace, openSpec.changesFolder()))
                    .stream()
                    .findFirst();
        }

        /** Only a change's schema says which files hold its tasks. */
        private Supplier<TaskList> tasks(Path folder, List<Path> files) {
            if (files.isEmpty()) {
                return () -> TaskList.read(List.of());
            }
            Object shape = List.of(
                    files.stream().filter(file -> !Plan.isKeptBeside(file)).toList(),
                    Documents.stamp(folder.resolve(".openspec.yaml")));
            return () -> {
                Kept<List<Path>> known = taskFiles.get(folder);
                if (known != null && known.stamp().equals(shape)) {
                    return TaskList.read(known.value());
                }
                TaskList tasks = standings
                        .get(true, openSpec::standings)
                        .apply(folder.getFileName().toString())
                        .tasks();
                List<Path> holding =
                        tasks.all().stream().map(Task::file).distinct().toList();
                if (!holding.isEmpty()) {
                    taskFiles.put(folder, new Kept<>(shape, holding));
                }
                return tasks;
            };
        }
    }
}
