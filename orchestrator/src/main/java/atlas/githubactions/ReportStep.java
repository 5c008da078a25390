package atlas.githubactions;

import atlas.git.Branches;
import atlas.git.CommitStyle;
import atlas.git.History;
import atlas.journal.Journal;
import atlas.journal.Runs;
import atlas.platform.Problem;
import atlas.platform.Secrets;
import atlas.project.Workspace;
import atlas.pulls.Publication;
import atlas.pulls.Publisher;
import atlas.pulls.Pull;
import atlas.trackers.Trackers;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A job's last step, and its only writes: the branch, the pull request, the state for the next job, and a comment. */
public final class ReportStep {
    private final Workspace workspace;
    private final Runner runner;
    private final Consumer<String> consent;
    private final List<Problem> failures = new ArrayList<>();

    /** {@code consent} is given each dry run, and throws unless it may be carried out. */
    public ReportStep(Workspace workspace, Runner runner, Consumer<String> consent) {
        this.workspace = workspace;
        this.runner = runner;
        this.consent = consent;
    }

    public void run() {
        Shift.read(workspace)
                .ifPresentOrElse(
                        this::report, () -> runner.notices().accept("No work began, so there is nothing to report."));
    }

    private void report(Shift shift) {
        Optional<String> change = workspace
                .nearest()
                .flatMap(repository -> Branches.changeOf(repository.head().branch()))
                .filter(name -> shift.worked());
        if (change.isEmpty()) {
            consent.accept("reply: " + shift.news().title());
            // What stopped the job may be the settings, without which the project's own secrets cannot be found.
            comment(shift, shift.place(), "", Secrets.of(runner.environment()));
            return;
        }
        var baton = new Baton(workspace, runner, shift.key());
        Optional<Journal> journal = new Runs(workspace.runsFolder(), () -> {})
                .of(change.get()).stream().findFirst();
        boolean over = journal.filter(each -> each.run().ending().isEmpty()).isEmpty();
        Optional<Publication> publication = attempt(() -> {
            journal.filter(open -> !over).ifPresent(open -> commitDraft(open, baton));
            return new Publisher(workspace, runner::signIn, runner.notices())
                    .prepare(change.get(), Optional.empty(), true);
        });
        consent.accept(publication.map(Publication::dryRun).orElse("")
                + "\n%s the state for the next job, and comment: %s"
                        .formatted(over ? "delete" : "push", shift.news().title()));
        // Whatever the forge refuses, the work is saved and somebody is told.
        publication.ifPresent(writes -> attempt(() -> {
            writes.publish(runner.notices(), () -> {});
            return writes;
        }));
        String waiting = attempt(() -> {
                    if (journal.isPresent() && !(over && failures.isEmpty())) {
                        return baton.leave(journal.get(), shift.before());
                    }
                    baton.drop(shift.before());
                    return "";
                })
                .orElse("");
        int place = publication.stream()
                .flatMap(writes -> writes.pulls().stream())
                .map(Pull::number)
                .findFirst()
                .orElse(shift.place());
        comment(shift, place, waiting, workspace.secrets());
        if (!failures.isEmpty()) {
            throw failures.get(0);
        }
    }

    /** A pull request needs a commit, and is the best place to read and edit a plan. Approval stays a stop of its own. */
    private void commitDraft(Journal journal, Baton baton) {
        if (journal.run().planning().terms().isPresent()) {
            return;
        }
        String change = journal.run().change();
        String head = baton.repository.head().commit();
        String tree = baton.withoutSecrets(baton.clone.with(
                List.of(baton.repository.nameOf(workspace.openSpecFolder()).orElseThrow())));
        if (!baton.clone.patch(tree).isEmpty() || baton.clone.addsNothing(Branches.of(change))) {
            baton.clone.commit(
                    tree,
                    new CommitStyle(new History(baton.repository).latestSubjects(head))
                            .subject("docs", "Propose " + change));
        }
    }

    private void comment(Shift shift, int place, String waiting, Secrets secrets) {
        News news = shift.news();
        for (Problem failure : failures) {
            news = news.warning("%s\n%s\nNext: %s".formatted(failure.what(), failure.why(), failure.next()));
        }
        String text = secrets.mask(news.markdown(shift.key(), waiting, runner.page(), runner.run()));
        if (place == 0) {
            runner.notices().accept(text);
        } else {
            // One for each run, since an edit would notify nobody.
            Trackers.comment(
                    runner.issue(place),
                    "%s in run %s".formatted(shift.key(), runner.run()),
                    text,
                    runner.environment(),
                    runner.notices());
        }
    }

    private <T> Optional<T> attempt(Supplier<T> write) {
        try {
            return Optional.of(write.get());
        } catch (Problem failure) {
            failures.add(failure);
            return Optional.empty();
        }
    }
}
