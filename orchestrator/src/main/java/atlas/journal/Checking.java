package atlas.journal;

import atlas.checks.Judgement;
import atlas.journal.Event.Checked;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** How one piece of work has fared in its checks: the latest run in each repository. */
public final class Checking {
    private final Map<String, Checked> latest = new LinkedHashMap<>();
    private final Map<String, Integer> inARow = new HashMap<>();
    private final Set<String> stale = new HashSet<>();
    private final Set<String> overruled = new HashSet<>();

    /** Of whichever code. */
    public List<Checked> all() {
        return List.copyOf(latest.values());
    }

    /** This check's latest run, unless there is cause to repeat it. */
    public Optional<Checked> of(Check check) {
        return Optional.ofNullable(latest.get(check.repository()))
                .filter(last -> last.check().equals(check) && !stale.contains(check.repository()));
    }

    /** The run that holds the work up: one that did not pass, and that the user has not accepted. */
    public Optional<Checked> objection() {
        return latest.values().stream()
                .filter(this::objects)
                .min(Comparator.comparing(checked -> stale.contains(checked.repository())));
    }

    public boolean objects(Checked checked) {
        return checked.judgement().kind() != Judgement.Kind.PASSED && !overruled.contains(checked.repository());
    }

    /** Whether the user has accepted a run that did not pass. */
    public boolean overruled() {
        return !overruled.isEmpty();
    }

    /** How often a check has run since an implementer or a person last had a turn. */
    public int inARow() {
        return inARow.values().stream().max(Comparator.naturalOrder()).orElse(0);
    }

    public String inWords() {
        return latest.values().stream().map(Checked::inWords).collect(Collectors.joining("\n"));
    }

    void apply(Event event) {
        if (event instanceof Checked checked) {
            latest.put(checked.repository(), checked);
            stale.remove(checked.repository());
            overruled.remove(checked.repository());
            inARow.merge(checked.repository(), 1, Integer::sum);
        } else if (event instanceof Event.Overruled accepted && accepted.checks()) {
            objection().map(Checked::repository).ifPresent(overruled::add);
        } else if (event instanceof Event.SandboxDecided decided && decided.outside()) {
            stale.addAll(latest.keySet());
        } else if (event instanceof Event.Resumed resumed && resumed.settings().check() != null) {
            // The user's command stands for the repositories' own, and an empty one for none at all.
            latest.keySet()
                    .removeIf(repository ->
                            !repository.isEmpty() || resumed.settings().check().isEmpty());
            overruled.retainAll(latest.keySet());
        }
        if (event instanceof Event.Resumed
                || event instanceof Event.Revising
                || event instanceof Event.Retrying
                || (event instanceof Event.Committed commit && commit.purpose() == Event.Purpose.TASK)) {
            // The cause may have been put right outside the repository.
            latest.values().stream()
                    .filter(this::objects)
                    .map(Checked::repository)
                    .forEach(stale::add);
        }
        if (Scrutiny.isATurn(event)) {
            inARow.clear();
        }
    }
}
