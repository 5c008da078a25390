package atlas.journal;

import atlas.checks.CheckRun;
import atlas.git.Snapshot;
import atlas.journal.Event.Baselined;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How each check fared before the work, so that a task answers only for what it broke. */
public final class Baselines {
    private final Map<Check, CheckRun> first = new HashMap<>();
    private final Map<Check, Baselined> latest = new HashMap<>();
    private final Map<String, CheckRun> firstWhole = new HashMap<>();
    private final Map<String, CheckRun> latestWhole = new HashMap<>();
    private final Set<Check> justTaken = new HashSet<>();
    private final Map<Check, Baselined> standing = new HashMap<>();
    private boolean sandboxDecided;
    private boolean outsideSandbox;
    private @Nullable CheckRun suspect;

    /** From before the first task: what the whole change is held to. */
    public Optional<CheckRun> first(Check check) {
        return Optional.ofNullable(first.get(check));
    }

    /** From just before the next task. It rolls forward as tasks land. */
    public Optional<Baselined> latest(Check check) {
        return Optional.ofNullable(latest.get(check));
    }

    /** Of any command in a repository, the first that ran to its end before a task had landed. */
    public Optional<CheckRun> firstWhole(String repository) {
        return Optional.ofNullable(firstWhole.get(repository));
    }

    /** Of any command in a repository, the latest that ran to its end. */
    public Optional<CheckRun> latestWhole(String repository) {
        return Optional.ofNullable(latestWhole.get(repository));
    }

    /** One that was just taken counts even if a file has changed since, or a busy file would hold up the run. */
    public boolean holdsFor(Check check, Snapshot code) {
        return justTaken.contains(check)
                || latest(check)
                        .filter(baseline -> check.isSameFor(baseline.code(), code))
                        .isPresent();
    }

    /** A run on this very code, if nothing has happened since that could have changed what no snapshot shows. */
    public Optional<CheckRun> standing(Check check, Snapshot code) {
        return Optional.ofNullable(standing.get(check))
                .filter(earlier -> check.isSameFor(earlier.code(), code))
                .map(Baselined::run);
    }

    /** Whether the last run failed as if because of the sandbox, and the user has not yet been asked. */
    public boolean sandboxInDoubt() {
        return suspect != null && !sandboxDecided;
    }

    public Optional<CheckRun> suspect() {
        return Optional.ofNullable(suspect);
    }

    public boolean outsideSandbox() {
        return outsideSandbox;
    }

    /** What a job needs to know of them. */
    Stream<Event> seeds() {
        return Stream.concat(
                Stream.<Event>of(new Event.SandboxDecided(outsideSandbox)).filter(decision -> sandboxDecided),
                latest.values().stream());
    }

    void rollForward(Event.Checked landed) {
        keep(new Baselined(landed.repository(), landed.code(), landed.run(), false, false));
    }

    private void keep(Baselined baseline) {
        latest.put(baseline.check(), baseline);
        if (baseline.run().gap().isEmpty()) {
            latestWhole.put(baseline.repository(), baseline.run());
        }
    }

    private void stand(Baselined ran) {
        standing.compute(ran.check(), (check, earlier) -> ran.steady() ? ran : null);
    }

    /** Agents and people also change ignored files, databases and the like. */
    private static boolean unsettles(Event event) {
        return event instanceof Event.Touching
                || event instanceof Event.Adopting
                || event instanceof Event.Decided
                || event instanceof Event.SandboxDecided
                || (event instanceof Event.Leased lease && lease.edits())
                || (event instanceof Event.Stopped stop && stop.kind() != StopKind.COMMIT);
    }

    void apply(Event event, boolean anyLanded) {
        if (unsettles(event)) {
            standing.clear();
        }
        if (event instanceof Baselined baseline) {
            if (!anyLanded) {
                first.put(baseline.check(), baseline.run());
            }
            if (!anyLanded && baseline.run().gap().isEmpty()) {
                firstWhole.putIfAbsent(baseline.repository(), baseline.run());
            }
            keep(baseline);
            stand(baseline);
            justTaken.add(baseline.check());
            suspect = baseline.sandboxSuspect() ? baseline.run() : null;
        } else if (event instanceof Event.Checked checked) {
            stand(new Baselined(checked.repository(), checked.code(), checked.run(), false, checked.steady()));
            suspect = checked.sandboxSuspect() ? checked.run() : null;
        } else if (event instanceof Event.Began || event instanceof Event.Resumed) {
            justTaken.clear();
        } else if (event instanceof Event.SandboxDecided decided) {
            sandboxDecided = true;
            outsideSandbox = decided.outside();
            if (outsideSandbox) {
                Stream.of(first, latest, firstWhole, latestWhole).forEach(Map::clear);
                justTaken.clear();
            }
        }
    }
}
