package atlas.engine.stops;

import atlas.agents.tools.Need;
import atlas.decisions.Decisions;
import atlas.engine.facts.Observer;
import atlas.engine.site.Overlaps;
import atlas.engine.site.Site;
import atlas.front.Stop;
import atlas.git.Forest;
import atlas.git.Repositories;
import atlas.git.Snapshot;
import atlas.journal.Attempt;
import atlas.journal.Choice;
import atlas.journal.Event;
import atlas.journal.Review;
import atlas.journal.Scrutiny;
import atlas.journal.StopKind;
import atlas.openspec.Location;
import atlas.openspec.Task;
import atlas.platform.Secrets;
import atlas.platform.Text;
import atlas.project.Allowances;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The stops about the task in flight. */
public record TaskStops(Site site, Observer observer) {
    static final String NO_CHECK = "No tests ran: there is no check command.";
    static final String SKIP = "skip the task; its changes go to a snapshot";

    public Stop commit() {
        Attempt attempt = site.attempt();
        Scrutiny scrutiny = attempt.scrutiny();
        Snapshot head = site.trees.head();
        Forest.Graft landed = site.trees.apply(attempt.work(), head);
        String diff = site.trees.patch(head, landed.tree());
        String message = site.mask(site.style()
                .message(attempt.message(), site.plan.task(attempt.task()).words()));
        var mixed = new Overlaps(site).beforeCommit();
        List<String> secrets = secretsIn(diff);
        boolean unchecked = site.run.checksDue().isEmpty();

        Review review = site.review();
        Stop stop = new Stop(StopKind.COMMIT, "Commit " + attempt.title() + "?")
                .diff(site.mask(diff))
                .text("", diff.isEmpty() ? "The task needed no change, so the commit holds only its tick." : "")
                .text(attempt.implementer().title() + " says", attempt.summary())
                .text("Checks", unchecked ? "" : scrutiny.checks().inWords())
                .verdict(Optional.of(review))
                .warnIf(
                        review.verdict() != Event.Verdict.APPROVED,
                        "Cerberus did not approve; you waived what it found.")
                .warn(Lists.advice(
                        "Cerberus's advice from earlier rounds, which the implementer was given",
                        site.plan.decisions().unwaived(scrutiny.earlierAdvice())))
                .text("Message", message)
                .text(
                        "Not committed, being in no repository",
                        String.join("\n", site.trees.paths(head.only(Repositories.LOOSE::equals), landed.tree())))
                .warn(unchecked ? noCheck() : "")
                .warnIf(scrutiny.checks().overruled(), "The checks did not pass; you accepted that.")
                .warn(String.join("\n", scrutiny.concerns(diff)))
                .warnIf(
                        !attempt.ignored().isEmpty(),
                        "Git ignores these, so they are written but not committed: "
                                + String.join(", ", attempt.ignored()))
                .warnIf(
                        !mixed.isEmpty(),
                        "Your own uncommitted work overlaps the task's and cannot be separated from it, in: "
                                + String.join(", ", mixed)
                                + "\nThe commit would hold those lines as they now stand in your files.")
                .warn(String.join("\n", secrets));
        if (holdsKey(diff)) {
            stop.warn("One of your keys is in these changes, and Atlas never commits one.");
        } else {
            stop.approve(
                            "commit",
                            Text.digest(attempt.number() + attempt.work().digest() + mixed),
                            answer -> new Event.CommitApproved(
                                    attempt.work().digest(), answer.text().isBlank() ? message : answer.text()))
                    .rewordable(message)
                    .routineIf(mixed.isEmpty() && secrets.isEmpty());
        }
        return stop.finding(review.findings())
                .offer(Choice.REVISE, "ask for a revision")
                .offer(Choice.SKIP, SKIP)
                .offer(Choice.UNDO, "take the task back, and stop")
                .offer(Choice.RESUME, "look again, after you have edited or committed by hand");
    }

    public Stop stuck() {
        Attempt attempt = site.attempt();
        boolean noVerdict = attempt.scrutiny()
                .reviewed()
                .filter(last -> last.verdict() == Event.Verdict.NONE)
                .isPresent();
        boolean blocked = attempt.implemented().orElseThrow().outcome() == Event.Outcome.BLOCKED;
        String title = noVerdict
                ? "Cerberus gave no verdict on "
                : blocked
                        ? attempt.implementer().title() + " could not finish "
                        : Text.count(attempt.round(), "round") + " did not settle ";
        Decisions decisions = site.plan.decisions();
        String objection = attempt.objection(decisions);
        // Where the checks or a hook stand in the way, they come first.
        Optional<Review> review =
                site.run.review().map(said -> said.given(decisions)).filter(said -> objection.endsWith(said.inWords()));
        return new Stop(StopKind.STUCK, title + attempt.title())
                .text("", review.filter(Review::blocks).map(Review::summary).orElse(objection))
                .text(
                        "",
                        attempt.work().changesNothing()
                                ? ""
                                : "The changes so far are in your working tree, unticked and uncommitted.")
                .approve(
                        "try again",
                        attempt.number() + "-" + attempt.round() + noVerdict,
                        answer -> noVerdict ? new Event.Retrying() : new Event.Revising(objection, true, ""))
                .finding(review.map(Review::findings).orElse(List.of()))
                .offer(Choice.REVISE, "try again with your guidance, which the reviewer also gets")
                .offer(Choice.AMEND, "have the plan amended")
                .offer(Choice.CHECK, "correct the check command")
                .offer(Choice.SKIP, SKIP)
                .offer(Choice.RESUME, "look again, after you have edited by hand");
    }

    public Stop command() {
        Event.Requested request = site.attempt().request().orElseThrow();
        if (request.need() == Need.SHARED_WRITE) {
            return new Stop(
                            StopKind.COMMAND,
                            site.attempt().implementer().title() + " wants to write through an MCP server")
                    .text("The call, which has not been sent", request.command())
                    .approve("send it this once", request.call(), answer -> new Event.Permitted(request.call(), true))
                    .offer(Choice.DECLINE, "refuse; the agent goes on without it")
                    .offer(Choice.SKIP, SKIP);
        }
        String how = request.need() == Need.NETWORK ? "with the network" : "with no sandbox around it";
        return new Stop(
                        StopKind.COMMAND,
                        "%s wants to run a command %s"
                                .formatted(site.attempt().implementer().title(), how))
                .text("Command", request.command())
                .approve("run it this once", request.call(), answer -> {
                    if (answer.choice() == Choice.ALWAYS) {
                        new Allowances(site.workspace).add(request.need().name(), request.command());
                    }
                    return new Event.Permitted(request.call(), true);
                })
                .offer(Choice.ALWAYS, "run it always, in this project")
                .offer(Choice.DECLINE, "refuse; the agent goes on without it")
                .offer(Choice.SKIP, SKIP);
    }

    public Stop lost() {
        Attempt attempt = site.attempt();
        List<Task> candidates =
                observer.tasks().locate(attempt.task(), site.run.knownTasks()) instanceof Location.Ambiguous ambiguous
                        ? ambiguous.candidates()
                        : List.of();
        Stop stop = new Stop(StopKind.TASK_LOST, "The task in flight is no longer in the task file as it was")
                .text("It was", attempt.title())
                .text(
                        "It could now be any of",
                        candidates.stream()
                                .map(task -> "line %d: %s".formatted(task.line(), task.title()))
                                .collect(Collectors.joining("\n")));
        if (candidates.size() == 1) {
            Task only = candidates.get(0);
            stop.approve("it is that one", only.key().id(), answer -> new Event.Reworded(only.key(), only.title()));
        }
        return stop.offer(Choice.RESUME, "look again, after you have put its words back on one line")
                .offer(Choice.SKIP, "drop this attempt; its changes go to a snapshot");
    }

    private String noCheck() {
        return NO_CHECK
                + site.workspace
                        .checkCommand()
                        .map(" The project now has one: atlas resume --check \"%s\""::formatted)
                        .orElse("");
    }

    private boolean holdsKey(String diff) {
        var keys = Secrets.of(site.workspace.environment().without(name -> !Secrets.isAtlasKey(name)));
        return keys.addedBy(diff);
    }

    private List<String> secretsIn(String diff) {
        var found = new ArrayList<String>();
        String file = "";
        for (String line : (Iterable<String>) diff.lines()::iterator) {
            if (line.startsWith("+++ b/")) {
                file = line.substring("+++ b/".length()).strip();
            } else if (line.startsWith("+")) {
                String where = file;
                site.sandbox
                        .secrets()
                        .kindIn(line)
                        .ifPresent(kind -> found.add("A secret seems to be in %s: %s.".formatted(where, kind)));
            }
        }
        return found.stream().distinct().toList();
    }
}
