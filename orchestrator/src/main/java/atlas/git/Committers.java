package atlas.git;

import static java.util.function.Predicate.not;

import atlas.platform.Problem;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;

/**
 * Commits a snapshot: one commit in each repository that it changes. The inner ones go first, so that a
 * submodule's new pointer, and the plan's tick, come after the code.
 */
public record Committers(Repositories repositories, Forest trees, WorkingTrees files) {
    /** Commits about to be made: enough to tell after a kill which of them were, and to finish them. */
    public record Intent(Snapshot parent, Snapshot tree, Snapshot staged, String message) {
        public String subject() {
            return message.lines().findFirst().orElse("");
        }
    }

    /**
     * How far the commits got.
     *
     * @param made the new commits
     * @param whole false when one failed, a hook refused it, or another commit came in first
     * @param refusal what that hook printed
     * @param failure why git made no commit, such as signing that was refused
     */
    public record Result(Snapshot made, boolean whole, Optional<String> refusal, Optional<Problem> failure) {}

    public Intent intend(Snapshot parent, Snapshot tree, String message) {
        trees.differing(trees.of(parent), tree).forEach(name -> in(name).requireAuthor(repositories.git(name)));
        return new Intent(parent, tree, files.staged(), message);
    }

    /** Makes those that have not been made, and brings each into the user's index. Safe to repeat. {@code last} is the plan's repository. */
    public Result commit(Intent intent, String last, Runnable afterEach) {
        var made = new HashMap<String, String>();
        for (String name : order(intent, last)) {
            String parent = intent.parent().in(name);
            var one = new Committer.Intent(
                    parent,
                    withPointers(intent.tree(), intent.parent(), new Snapshot(made))
                            .in(name),
                    intent.staged().in(name),
                    intent.message());
            if (one.tree().equals(trees.in(name).of(parent))) {
                continue;
            }
            Committer committer = in(name);
            Optional<String> commit = committer.find(one);
            if (commit.isEmpty()) {
                Optional<String> refusal = Optional.empty();
                Optional<Problem> failure = Optional.empty();
                try {
                    refusal = committer.commit(one);
                } catch (Problem problem) {
                    failure = Optional.of(problem);
                }
                afterEach.run();
                commit = committer.find(one);
                if (commit.isEmpty()) {
                    return new Result(new Snapshot(made), false, refusal, failure);
                }
            }
            committer.reconcile(one, commit.get());
            made.put(name, commit.get());
        }
        return new Result(new Snapshot(made), true, Optional.empty(), Optional.empty());
    }

    private List<String> order(Intent intent, String last) {
        var order = new ArrayList<>(repositories.names());
        order.removeIf(not(intent.parent()::has));
        Collections.reverse(order);
        // The sort is stable, so those around the last one still follow it.
        order.sort(Comparator.comparing(name -> Repositories.prefix(last).startsWith(Repositories.prefix(name))));
        return order;
    }

    /** A pointer that was up to date at {@code before} stays so. One that the user has moved is theirs to commit. */
    public Snapshot withPointers(Snapshot tree, Snapshot before, Snapshot now) {
        Snapshot pointed = tree;
        for (String inner : trees.differing(before, now)
                .filter(not(Repositories::isAtTheTop))
                .toList()) {
            Snapshot from = pointed;
            pointed = trees.changing(
                    from,
                    inner,
                    (outer, path) -> trees.in(outer).repoint(from.in(outer), path, before.in(inner), now.in(inner)));
        }
        return pointed;
    }

    private Committer in(String name) {
        return new Committer(repositories.named(name), trees.in(name), files.in(name), trees.scratch(name));
    }
}
