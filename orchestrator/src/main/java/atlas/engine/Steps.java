package atlas.engine;

import atlas.engine.actions.Adoption;
import atlas.engine.actions.CheckRunner;
import atlas.engine.actions.Checker;
import atlas.engine.actions.Closer;
import atlas.engine.actions.Commits;
import atlas.engine.actions.Landing;
import atlas.engine.actions.Retreat;
import atlas.engine.assignments.Implementer;
import atlas.engine.assignments.Inspector;
import atlas.engine.assignments.Planner;
import atlas.engine.assignments.Recall;
import atlas.engine.assignments.Reviewer;
import atlas.engine.assignments.Triage;
import atlas.engine.crew.Crew;
import atlas.engine.crew.Scribe;
import atlas.engine.facts.Observer;
import atlas.engine.jobs.Jobs;
import atlas.engine.pending.Keeper;
import atlas.engine.pending.SpecDrift;
import atlas.engine.site.Authorship;
import atlas.engine.site.Layout;
import atlas.engine.site.Site;
import atlas.front.Progress;
import atlas.openspec.Task;
import atlas.workflow.JobRules;
import atlas.workflow.Step;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Carries out the steps that need no person: which class does which. */
final class Steps {
    /** After these the last snapshot still stands: they are over in a moment, or take one themselves. */
    private static final Set<Step.Act> KEEP_THE_SNAPSHOT = EnumSet.of(Step.Act.TICK, Step.Act.UNTICK, Step.Act.LAND);

    final Retreat retreat;
    final Closer closer;
    final Adoption adoption;
    private final Site site;
    private final Observer observer;
    private final Jobs jobs;
    private final Triage triage;
    private final Planner planner;
    private final Implementer implementer;
    private final Reviewer reviewer;
    private final Inspector inspector;
    private final Checker checker;
    private final Commits commits;
    private final Landing landing;
    private int announced;

    Steps(Site site, Crew crew, Observer observer, Authorship authorship, Jobs jobs) {
        this.site = site;
        this.observer = observer;
        this.jobs = jobs;
        triage = new Triage(site, crew);
        planner = new Planner(site, crew);
        implementer = new Implementer(site, crew, observer, authorship);
        adoption = new Adoption(site, observer, implementer, jobs);
        reviewer = new Reviewer(site, crew, observer);
        inspector = new Inspector(site, crew, observer);
        checker = new Checker(site, authorship, new CheckRunner(site, authorship));
        commits = new Commits(site, authorship);
        landing = new Landing(site, observer, commits);
        retreat = new Retreat(site, observer, landing);
        closer = new Closer(site, observer, commits);
    }

    void carryOut(Step step) {
        if (step instanceof Step.Note note) {
            site.record(note.event());
        } else if (step instanceof Step.Begin begin) {
            Layout.requireCurrent(site);
            implementer.begin(begin.task());
        } else if (step instanceof Step.Fork fork) {
            Layout.requireCurrent(site);
            adoption.fork(fork.task());
        } else if (step instanceof Step.StartJob start) {
            jobs.start(start.job());
        } else if (step instanceof Step.Adopt adopt) {
            adoption.adopt(adopt.job());
        } else if (step instanceof Step.Baseline baseline) {
            checker.baseline(baseline.check());
            observer.forgetPosition();
        } else if (step instanceof Step.Test test) {
            announceTask();
            checker.check(test.check());
            observer.forgetPosition();
        } else if (step instanceof Step.Assign assign) {
            announceTask();
            assignment(assign).run();
            new Scribe(site).stepIsOver();
            observer.forget();
        } else if (step instanceof Step.Act act) {
            action(act).run();
            if (!KEEP_THE_SNAPSHOT.contains(act)) {
                observer.forget();
            }
        }
    }

    private Runnable assignment(Step.Assign step) {
        return switch (step) {
            case NAME -> triage::name;
            case DRAFT -> planner::draft;
            case REVIEW_PLAN -> inspector::reviewPlan;
            case REVIEW_WORK -> inspector::reviewWork;
            case ROUTE -> triage::route;
            case IMPLEMENT -> implementer::implement;
            case REVIEW_TASK -> reviewer::reviewTask;
            case REVIEW_CHANGE -> reviewer::reviewChange;
        };
    }

    private Runnable action(Step.Act step) {
        return switch (step) {
            case CREATE_CHANGE -> planner::createChange;
            case KEEP -> new Keeper(site)::keep;
            case NOTE_SPECS -> () -> site.record(SpecDrift.at(site).firstSight());
            case RECALL -> new Recall(site)::restore;
            case AWAIT -> jobs::awaitOrFail;
            case BRANCH -> () -> site.branching().cut(site.run, observer.position());
            case COMMIT_PLAN -> landing::commitPlan;

            case TICK -> landing::tick;
            case UNTICK -> landing::untick;
            case LAND -> landing::land;
            case FINISH_COMMIT -> commits::finish;
            case LEAVE -> retreat::leave;
            case UNDO -> retreat::undo;
            case ADD_TASKS -> closer::addTasks;
            case PREPARE_ARCHIVE -> closer::prepare;
            case ARCHIVE -> closer::archive;
            case COMMIT_ARCHIVE -> closer::commit;
        };
    }

    void startJobs() {
        var rules = new JobRules(site.run, observer);
        for (Optional<Step> step = rules.start(); step.isPresent(); step = rules.start()) {
            carryOut(step.get());
        }
    }

    private void announceTask() {
        site.run.attempt().filter(attempt -> attempt.number() != announced).ifPresent(attempt -> {
            announced = attempt.number();
            List<Task> all = observer.tasks().all();
            long done = all.stream()
                    .filter(task -> task.done() && !task.key().equals(attempt.task()))
                    .count();
            site.front.show(new Progress.TaskStarted((int) done + 1, all.size(), attempt.title()));
        });
    }
}
