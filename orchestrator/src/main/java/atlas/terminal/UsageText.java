package atlas.terminal;

import atlas.journal.Spending;
import atlas.logbook.Tally;
import atlas.logbook.Totals;
import atlas.platform.Text;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Totals as tables.
 *
 * @param by the one table to give, in full; empty for the dearest rows of each
 * @param prices the file in which a person gives the prices that Atlas lacks
 */
public record UsageText(String by, Path prices) {
    private static final int DEAREST = 10;

    /** What one run has used. */
    static String ofRun(List<Spending.Row> rows) {
        var table = new Table(List.of("Agent", "Model"), Table.SPENT);
        rows.forEach(row -> table.add(List.of(row.agent().title(), row.model()), Table.spent(Tally.of(row))));
        table.add(List.of("Total", ""), Table.spent(rows.stream().map(Tally::of).reduce(Tally.NONE, Tally::plus)));
        return table.toString();
    }

    public String of(Totals totals) {
        var parts = new ArrayList<String>();
        table("Change", totals.byChange(), totals, parts);
        table("Agent", totals.byAgent(), totals, parts);
        table("Model", totals.byModel(), totals, parts);
        table("Task", totals.byTask(), totals, parts);
        if (totals.spent().unpriced() > 0) {
            parts.add("The cost leaves out %s to models of unknown price. Prices go in %s."
                    .formatted(Text.count(totals.spent().unpriced(), "request"), prices));
        }
        if (totals.hosted() > 0) {
            parts.add("A host carried out %s. It does not tell Atlas what those used."
                    .formatted(Text.count(totals.hosted(), "run")));
        }
        return String.join("\n\n", parts);
    }

    private void table(String heading, List<Totals.Row> rows, Totals totals, List<String> parts) {
        String word = heading.toLowerCase(Locale.ROOT);
        if (rows.isEmpty() || !(by.isEmpty() || by.equals(word))) {
            return;
        }
        int shown = by.isEmpty() ? Math.min(DEAREST, rows.size()) : rows.size();
        var table = new Table(List.of(heading, "Runs"), Table.SPENT);
        for (Totals.Row row : rows.subList(0, shown)) {
            String of = row.change().isEmpty() || totals.byChange().size() == 1 ? "" : row.change() + ": ";
            String name = row.name().isEmpty() ? "(not named yet)" : of + row.name();
            table.add(List.of(Text.line(name, 44), Table.figure(row.runs())), Table.spent(row.spent()));
        }
        if (parts.isEmpty()) {
            table.add(List.of("Total", Table.figure(totals.runs())), Table.spent(totals.spent()));
        }
        parts.add(table
                + (shown == rows.size()
                        ? ""
                        : "\n… and %d more: atlas usage --by %s".formatted(rows.size() - shown, word)));
    }
}
