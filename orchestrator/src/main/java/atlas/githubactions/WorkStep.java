package atlas.githubactions;

import atlas.agents.sandbox.Sandbox;
import atlas.front.Progress;
import atlas.git.Branches;
import atlas.journal.Event;
import atlas.journal.Journal;
import atlas.journal.Runs;
import atlas.journal.StopKind;
import atlas.journal.WorkspaceLock;
import atlas.platform.Disk;
import atlas.platform.Problem;
import atlas.project.Workspace;
import atlas.pulls.Forge;
import atlas.pulls.Pull;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Takes up a ticket where the last job left it, and works up to the next stop. It writes to no shared system. */
public final class WorkStep {
    /** Atlas's own command line, called in this process. */
    public interface Atlas {
        /** The stop or the end that the command came to, if it moved the run that far. A failure is thrown. */
        Optional<Progress> run(List<String> arguments);
    }

    private static final String BOT = "github-actions[bot]";
    private static final String BOT_ADDRESS = "41898282+github-actions[bot]@users.noreply.github.com";
    private static final List<String> RESUME = List.of("resume");

    private final Workspace workspace;
    private final Runner runner;
    private final Atlas atlas;
    private final Errand errand;

    private String waiting = "";
    private boolean worked;
    private List<Long> journalsBefore = List.of();

    public WorkStep(Workspace workspace, Runner runner, Atlas atlas, String key) {
        this.workspace = workspace;
        this.runner = runner;
        this.atlas = atlas;
        this.errand = runner.errands().stream()
                .filter(each -> each.key().equals(key))
                .findFirst()
                .orElseThrow(() -> Problem.usage(
                        "The event does not ask for %s.".formatted(key),
                        "A job takes a ticket that `atlas actions admit` has named.",
                        "atlas init --github-actions, for the workflow as it should be"));
    }

    /** A stop is a success. A failure is noted for the last step, and then thrown. */
    public void run() {
        // Makes the folder for the note, which git ignores.
        WorkspaceLock.take(workspace.runsFolder(), "atlas actions work").close();
        try {
            note(errand.answer().isPresent() ? answer(errand.answer().get(), baton()) : start(baton()));
        } catch (RuntimeException failure) {
            // A command that was refused has changed nothing, so the stop that is waiting stands.
            worked &= !journals().equals(journalsBefore);
            note(News.of(Problem.of(failure)));
            throw failure;
        }
    }

    private Baton baton() {
        var baton = new Baton(workspace, runner, errand.key());
        requireTokenHidden(baton);
        baton.clone.prepare(BOT, BOT_ADDRESS);
        baton.clone.keepSetUpOutOfGit();
        waiting = baton.find();
        return baton;
    }

    private void requireTokenHidden(Baton baton) {
        if (baton.clone.holdsLogin()) {
            throw Problem.usage(
                    "Atlas will not start agents here.",
                    "Git's settings hold a login, which their commands could read.",
                    "give actions/checkout `persist-credentials: false`");
        }
        Sandbox sandbox = workspace.sandbox();
        if (!sandbox.available()) {
            throw Problem.usage(
                    "Atlas will not start agents here.",
                    "With no sandbox their tests could read the job's token from /proc. The sandbox is: "
                            + sandbox.describe(),
                    "install bubblewrap on the runner, allow it user namespaces, and leave ATLAS_SANDBOX unset");
        }
    }

    private News start(Baton baton) {
        boolean underWay = !waiting.isEmpty() && baton.take(waiting).isPresent();
        return work(underWay ? RESUME : List.of("run", "--branch", "--", errand.ticket()), false);
    }

    private News answer(Instruction answer, Baton baton) {
        if (!waiting.isEmpty() && !answer.holdsFor(waiting)) {
            throw Problem.usage(
                    "That answer was not used.",
                    "It does not name the commit that is waiting, so it may be about something that you have not seen.",
                    "answer Atlas's latest stop; to have it shown again: /atlas resume " + errand.key());
        }
        Baton.Taken taken = Optional.of(waiting)
                .filter(commit -> !commit.isEmpty())
                .flatMap(baton::take)
                .orElseThrow(() -> Problem.usage(
                        "Nothing of %s waits for an answer.".formatted(errand.key()),
                        "It has finished, its branch was deleted, or it never started.",
                        "label the issue, or run the workflow by hand"));
        requirePlace(taken.change());
        if (taken.moved()) {
            News news = work(RESUME, false);
            return answer.decidesNothing()
                    ? news
                    : news.warning("The branch has changed since that stop was shown, so your answer was not used.");
        }
        Optional<StopKind> stop = new Runs(workspace.runsFolder(), () -> {})
                .unfinished(run -> true).stream()
                        .flatMap(journal -> journal.run().waiting().stream())
                        .map(Event.Stopped::kind)
                        .findFirst();
        var arguments = new ArrayList<>(answer.arguments());
        if (answer.verb().equals("approve") && stop.equals(Optional.of(StopKind.SANDBOX))) {
            throw Problem.usage(
                    "In a job the checks stay in the sandbox.",
                    "Outside it they could read the job's token.",
                    "decline, or give a check command that works inside it");
        }
        if (answer.verb().equals("approve") && stop.equals(Optional.of(StopKind.COMMAND))) {
            // With no transcript the agent starts over and asks anew. On a runner, always lasts for this job.
            arguments.add(1, "--always");
        }
        return work(arguments, answer.yes());
    }

    /** Elsewhere, as under a fork's pull request, a person could be led to answer a stop that they have not read. */
    private void requirePlace(String change) {
        Optional<Integer> pull = Forge.of(runner.remote(), runner.remote(), runner.environment(), runner.notices())
                .find(Branches.of(change))
                .map(Pull::number);
        Optional<Integer> here = Optional.of(errand.place());
        if (!pull.equals(here) && !errand.issue().equals(here)) {
            throw Problem.usage(
                    "That answer was not used.",
                    "An answer counts only on the change's own pull request or issue.",
                    "read the stop there, and answer it there");
        }
    }

    private News work(List<String> arguments, boolean yes) {
        worked = true;
        journalsBefore = journals();
        note(News.saying("The job was cancelled or ran out of time. What it had done is kept."));
        Optional<Progress> end = atlas.run(arguments);
        if (end.isEmpty() || (yes && end.get() instanceof Progress.Stopped)) {
            end = atlas.run(yes ? List.of("resume", "--yes") : RESUME);
        }
        return end.orElseThrow() instanceof Progress.Stopped stopped
                ? News.of(stopped.stop())
                : News.saying(((Progress.Finished) end.get()).message());
    }

    private List<Long> journals() {
        return Disk.list(workspace.runsFolder()).stream()
                .map(run -> Journal.fileIn(run).toFile().length())
                .filter(length -> length > 0)
                .toList();
    }

    private void note(News news) {
        int place = errand.place() > 0 ? errand.place() : errand.issue().orElse(0);
        new Shift(errand.key(), place, waiting, worked, news).write(workspace);
    }
}
