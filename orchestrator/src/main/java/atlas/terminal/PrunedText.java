package atlas.terminal;

import atlas.git.Pins;
import atlas.logbook.Pruner;
import atlas.platform.Text;
import java.util.ArrayList;
import java.util.Locale;
import java.util.stream.Collectors;

/** What pruning has removed, or on a dry run would. */
public record PrunedText(Pruner.Snapshots which, boolean dryRun) {
    private static final int FILES_NAMED = 3;

    public String of(Pruner.Pruned pruned) {
        var lines = new ArrayList<String>();
        lines.add(
                pruned.runs() == 0
                        ? "There is no ended run to prune."
                        : String.format(
                                Locale.ROOT,
                                "%s %s (%.1f MB)%s of %s. atlas log and atlas usage still count them.",
                                dryRun ? "Would remove" : "Removed",
                                Text.count(pruned.transcripts(), "transcript"),
                                pruned.bytes() / 1e6,
                                which == Pruner.Snapshots.NONE
                                        ? ""
                                        : " and " + Text.count(pruned.snapshots(), "snapshot"),
                                Text.count(pruned.runs(), "ended run")));
        if (pruned.underWay() > 0) {
            lines.add("Left alone: %s under way.".formatted(Text.count(pruned.underWay(), "run")));
        }
        if (!pruned.kept().isEmpty()) {
            lines.add("Kept, as they hold the only copy of a version of these files:");
            pruned.kept().forEach(group -> lines.add("  " + words(group)));
            lines.add("To drop those too: atlas prune --all-snapshots");
        } else if (which == Pruner.Snapshots.NONE && pruned.runs() > 0) {
            lines.add("For their snapshots under refs/atlas/ too: atlas prune --snapshots");
        }
        return String.join("\n", lines);
    }

    private static String words(Pins.Group group) {
        int more = group.onlyCopies().size() - FILES_NAMED;
        return "%s%s  %s%s"
                .formatted(
                        group.refs().get(0).replaceFirst("[^/]+$", ""),
                        group.repository().isEmpty() ? "" : " in " + group.repository(),
                        group.onlyCopies().stream().limit(FILES_NAMED).collect(Collectors.joining(", ")),
                        more > 0 ? " and %d more".formatted(more) : "");
    }
}
