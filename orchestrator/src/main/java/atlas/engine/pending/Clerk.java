package atlas.engine.pending;

import atlas.decisions.Entry;
import atlas.git.Branches;
import atlas.journal.Answer;
import atlas.journal.Journal;
import atlas.journal.Run;
import atlas.journal.Runs;
import atlas.journal.WorkspaceLock;
import atlas.openspec.OpenSpec;
import atlas.platform.Disk;
import atlas.platform.Problem;
import atlas.project.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Takes answers, waivers and notes that no stop is waiting for: beside a run, between two, or in a fresh clone. */
public record Clerk(Workspace workspace, OpenSpec openSpec, Runs runs) {
    /** The named change, or else the only one that the answer could be meant for. */
    public Pending changeFor(Optional<String> named, Answer answer) {
        List<Elsewhere> elsewhere = elsewhere().stream()
                .filter(away -> named.map(away.change()::equals).orElse(true))
                .toList();
        List<Pending> open = Elsewhere.here(openSpec.changes(), elsewhere)
                .filter(change -> named.map(change::equals).orElse(true))
                .map(this::pending)
                .toList();
        List<Pending> fitting = open.size() == 1 && elsewhere.isEmpty()
                ? open
                : open.stream()
                        .filter(each -> new Rulings(each).concerns(answer))
                        .toList();
        if (fitting.isEmpty() && !elsewhere.isEmpty()) {
            Elsewhere away = elsewhere.get(0);
            throw Problem.usage(
                    "Nothing of that kind or id is waiting on this branch.",
                    "The run of %s is on %s. To reach a change here, name it with --change."
                            .formatted(away.change(), Branches.of(away.change())),
                    away.command() + ", then the same command again");
        }
        if (fitting.isEmpty()) {
            throw Problem.usage(
                    "Nothing of that kind or id is waiting.",
                    open.isEmpty() ? "No such change is open." : "To reach any other, name its change with --change.",
                    "atlas status");
        }
        if (fitting.size() > 1) {
            throw Finder.several(fitting.stream().map(Pending::change).toList(), "the same command, with --change ");
        }
        return fitting.get(0);
    }

    List<Elsewhere> elsewhere() {
        return Elsewhere.among(runs.unfinished(run -> true), workspace, openSpec.changesFolder());
    }

    public Optional<Journal> journal(String change) {
        return runs.unfinished(run -> run.change().equals(change)).stream().findFirst();
    }

    /** Without the lock. */
    public String leave(Pending pending, Answer answer) {
        return "%s\n%s takes it at its next step."
                .formatted(
                        post(pending, answer),
                        WorkspaceLock.holder(workspace.runsFolder()).orElse("The run"));
    }

    /** With the lock. A host's agent may be watched for writing to the plan, so such a run takes its own letters. */
    public String file(Pending pending, Answer answer) {
        String receipt = post(pending, answer);
        if (pending.run.hosting().hosted() || pending.run.unkept().any()) {
            return "%s\nIt goes into the change when its run carries on: %s %s"
                    .formatted(
                            receipt, pending.run.hosting().hosted() ? "atlas next" : "atlas resume", pending.change());
        }
        List<Path> letters = Inbox.of(workspace, pending.change()).letters();
        Keeper.write(pending.folder, Inbox.read(letters), pending.tasks);
        letters.forEach(Disk::delete);
        return "%s\nTo carry on: atlas resume %s".formatted(receipt, pending.change());
    }

    private String post(Pending pending, Answer answer) {
        List<Entry> entries = new Rulings(pending).entries(answer);
        Inbox.of(workspace, pending.change()).post(entries);
        return Rulings.receipt(entries);
    }

    Pending pending(String change) {
        return new Pending(
                workspace,
                openSpec.changesFolder().resolve(change),
                journal(change).map(Journal::run).orElseGet(Run::new),
                () -> openSpec.apply(change).tasks());
    }
}
