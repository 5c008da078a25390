package atlas.engine.actions;

import atlas.agents.sandbox.Sandbox;
import atlas.checks.CheckRun;
import atlas.checks.Dialect;
import atlas.checks.Judge;
import atlas.checks.TestChanges;
import atlas.engine.site.Authorship;
import atlas.engine.site.Interruption;
import atlas.engine.site.PlanGuard;
import atlas.engine.site.Site;
import atlas.engine.site.StrayRepositories;
import atlas.journal.Check;
import atlas.platform.CommandShell;
import atlas.project.Allowances;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Supplier;

/** Runs a check's command where it belongs, in the sandbox unless the user has let it out, and reads its results. */
public record CheckRunner(Site site, Authorship authorship) {
    /** How an allowance to run the checks outside the sandbox is filed. */
    public static final String OUTSIDE = "CHECK_OUTSIDE";

    /** Two suites at once would meet on a port or in a database. */
    CheckRun run(Check check, Optional<CheckRun> baseline, TestChanges changes) {
        Duration deadline = Judge.deadline(baseline);
        synchronized (site.oneCheck) {
            return new Reminder(site::notice).during(check, deadline, () -> runAlone(check, deadline, changes));
        }
    }

    boolean blamesSandbox(CheckRun run) {
        return run.sandboxSigns() && sandboxed(run.command());
    }

    private boolean sandboxed(String command) {
        return site.sandbox.available()
                && !site.run.baselines().outsideSandbox()
                && !new Allowances(site.workspace).allow(OUTSIDE, command);
    }

    private CheckRun runAlone(Check check, Duration deadline, TestChanges changes) {
        String command = check.command();
        Path folder = check.repository().isEmpty()
                ? site.workspace.inPlace(site.workspace.root())
                : site.repositories.top().resolve(check.repository());
        boolean sandboxed = sandboxed(command);
        Sandbox.Mode mode = sandboxed ? Sandbox.Mode.CHECK : Sandbox.Mode.CHECK_OUTSIDE;
        Instant started = Instant.now();
        Supplier<Sandbox.Outcome> running = () -> site.sandbox.run(
                Dialect.stoppingAtAFailedLine(command, CommandShell.of(site.workspace.environment())),
                folder,
                mode,
                deadline);
        Sandbox.Outcome outcome =
                new PlanGuard(site).around(!sandboxed, () -> new StrayRepositories(site).around(false, running));
        site.journal.checkpoint();
        if (!outcome.restored().isEmpty()) {
            site.notice("The checks changed files of yours that git ignores. Atlas put them back: "
                    + String.join(", ", outcome.restored()));
        }
        if (site.run.attempt().isPresent() && authorship.displaced()) {
            throw new Interruption();
        }
        return CheckRun.read(
                command,
                outcome.code(),
                outcome.timedOut(),
                outcome.output(),
                started,
                outcome.took(),
                folder,
                changes);
    }
}
