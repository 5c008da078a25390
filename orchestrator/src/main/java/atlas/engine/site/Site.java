package atlas.engine.site;

import atlas.agents.sandbox.Boundary;
import atlas.agents.sandbox.Confines;
import atlas.agents.sandbox.Sandbox;
import atlas.agents.tools.Notebook;
import atlas.agents.tools.Workbench;
import atlas.briefs.Shelf;
import atlas.dossier.Dossier;
import atlas.front.Front;
import atlas.front.Progress;
import atlas.git.CommitStyle;
import atlas.git.Committers;
import atlas.git.Forest;
import atlas.git.History;
import atlas.git.Repositories;
import atlas.git.Repository;
import atlas.git.Snapshot;
import atlas.git.Work;
import atlas.git.WorkingTrees;
import atlas.journal.Attempt;
import atlas.journal.Event;
import atlas.journal.Journal;
import atlas.journal.Review;
import atlas.journal.Run;
import atlas.journal.Settings;
import atlas.logbook.Register;
import atlas.openspec.OpenSpec;
import atlas.platform.Disk;
import atlas.project.Config;
import atlas.project.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a run's steps are carried out: its workspace, its journal, and the means to work on them. */
public final class Site {
    public final Workspace workspace;
    public final Repositories repositories;
    public final OpenSpec openSpec;
    public final Config config;
    public final Journal journal;

    /** The run's own journal, also in a job. */
    public final Journal ledger;

    public final Register register;
    public final Run run;
    public final Front front;
    public final Forest trees;
    public final WorkingTrees files;
    public final Committers committer;
    public final Sandbox sandbox;
    public final Plan plan;
    public final Confines confines;
    public final Object oneCheck;
    private @Nullable CommitStyle style;

    public Site(Workspace workspace, Readings readings, Config config, Journal journal, Front front) {
        this(workspace, readings, config, journal, front, Optional.empty());
    }

    private Site(
            Workspace workspace, Readings readings, Config config, Journal journal, Front front, Optional<Site> users) {
        this.workspace = workspace;
        this.repositories = workspace.repositories();
        this.openSpec = readings.openSpec;
        this.config = config;
        this.journal = journal;
        this.ledger = users.map(site -> site.journal).orElse(journal);
        this.register = users.map(site -> site.register).orElseGet(() -> new Register(journal.folder()));
        this.oneCheck = users.map(site -> site.oneCheck).orElseGet(Object::new);
        this.run = journal.run();
        this.front = front;
        // Whatever a killed run left here, such as the lock of a private index, is of no use.
        Path scratch = (isJob() ? journal.folder() : workspace.runsFolder()).resolve("scratch");
        Disk.delete(scratch);
        Disk.io(() -> Files.createDirectories(scratch));
        Path changes = openSpec.changesFolder();
        this.trees = new Forest(repositories, scratch);
        this.files = new WorkingTrees(repositories, trees, workspace.inPlace(changes));
        this.committer = new Committers(repositories, trees, files);
        this.confines = users.map(site -> site.confines.copiedTo(repositories.top()))
                .orElseGet(() -> new Confines(
                        workspace.place(),
                        repositories.top(),
                        repositories.own().values().stream()
                                .map(Repository::top)
                                .toList(),
                        List.of(workspace.openSpecFolder(), changes.resolveSibling(""), Dossier.localFolder(workspace)),
                        Stream.concat(
                                        Stream.of(changes, workspace.atlasFolder()),
                                        config.readOnly(workspace.root()).stream())
                                .toList(),
                        workspace.environment()));
        this.sandbox = new Sandbox(
                isJob()
                        ? new Boundary(confines)
                        : workspace.sandbox().boundary().as(confines),
                journal.folder().resolve("sandbox"));
        this.plan = new Plan(readings, run, this::notice);
    }

    /** A job's site, in a copy of these repositories. It has nobody to ask. */
    public Site forJob(Repositories copies, Journal own, UnaryOperator<Progress> labelled) {
        Front quiet = progress -> front.show(labelled.apply(progress));
        return new Site(workspace.copiedTo(copies), new Readings(openSpec), config, own, quiet, Optional.of(this));
    }

    public boolean isJob() {
        return !journal.equals(ledger);
    }

    public void record(Event event) {
        journal.append(event);
    }

    public void notice(String text) {
        front.show(new Progress.Notice(text));
    }

    public String mask(String text) {
        return sandbox.secrets().mask(text);
    }

    public Optional<Double> budget() {
        return Optional.ofNullable(run.settings().budget())
                .or(config::budget)
                .filter(dollars -> dollars != Settings.UNLIMITED);
    }

    public Branching branching() {
        return new Branching(workspace, openSpec.changesFolder(), this::notice);
    }

    public Attempt attempt() {
        return run.attempt().orElseThrow();
    }

    /** The latest review of the task in flight, or else of the whole change, less what the user has waived. */
    public Review review() {
        return run.review().orElseThrow().given(plan.decisions());
    }

    public Shelf shelf(Notebook notebook) {
        return new Shelf(workspace, new Workbench(sandbox.boundary(), notebook));
    }

    /** Keeps one of the attempt's trees from garbage collection, and returns its ref. */
    public String pin(int attempt, String name, Snapshot tree) {
        return trees.pin("%s/%d/%s".formatted(ledger.id(), attempt, name), tree);
    }

    /** Judged from before the run, so that Atlas does not learn from itself and briefs stay the same. */
    public CommitStyle style() {
        if (style == null) {
            Snapshot start = run.terms().start().commit();
            style = new CommitStyle(repositories.own().entrySet().stream()
                    .filter(each -> start.has(each.getKey()))
                    .flatMap(each -> new History(each.getValue()).latestSubjects(start.in(each.getKey())).stream())
                    .toList());
        }
        return style;
    }

    /** What has changed in the plan, as a diff. */
    public String planSince(PlanCopy earlier) {
        return repositories.compare(earlier.copy(), plan.folder(), workspace.shown(plan.folder()));
    }

    /** The plan as it stood before a draft, hand edits included. */
    public PlanCopy planBefore(int draft) {
        return new PlanCopy(plan.folder(), journal.folder().resolve("plan-before-draft-" + draft));
    }

    /** The code that has been committed since the plan was approved, named by the files as they stand. */
    public Work committedSoFar(Snapshot code) {
        Snapshot start = trees.of(run.terms().start().commit());
        for (Run.Landed task : run.landed()) {
            // A repository that joined later counts from its first task.
            start = task.work().base().with(start);
        }
        Predicate<String> openSpec = WorkingTrees.under(
                repositories.nameOf(workspace.openSpecFolder()).stream().toList());
        return new Work(start, trees.take(start, trees.head(), openSpec.negate()), code.name());
    }

    /** A tree with the change's folder as it is on disk. */
    public Snapshot withPlan(Snapshot tree) {
        return repositories
                .nameOf(plan.folder())
                .map(folder -> files.withPlan(tree, List.of(folder)))
                .orElse(tree);
    }
}
