package atlas.terminal;

import atlas.agents.loop.Minutes;
import atlas.logbook.Logbook;
import atlas.logbook.ModelRun;
import atlas.platform.Text;
import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Model runs in words. Whatever a model or a tool wrote stands behind a bar, so it cannot pass for Atlas's own lines. */
public final class ModelRunText {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("MM-dd HH:mm:ss", Locale.ROOT);
    private static final int LINES = 12;
    private static final int WIDTH = 300;

    private final boolean full;
    private final List<String> lines = new ArrayList<>();
    private boolean shortened;

    public ModelRunText(boolean full) {
        this.full = full;
    }

    /** A table for each stretch of one change. */
    public static String list(List<ModelRun> runs, int columns) {
        var tables = new ArrayList<String>();
        for (int from = 0, to = 0; from < runs.size(); from = to) {
            String change = runs.get(from).change();
            var table = new Table(
                    List.of("Id", "Started", "Agent", "Model", "Work", "Result", "Took"), List.of("Tokens", "Cost"));
            for (; to < runs.size() && runs.get(to).change().equals(change); to++) {
                ModelRun run = runs.get(to);
                table.add(
                        List.of(
                                run.id(),
                                local(run.started()),
                                (run.parent() == null ? "" : "↳ ") + run.agent().title(),
                                Text.line(model(run).replaceFirst(".*/", ""), 24),
                                Text.line(run.work() + (run.task().isEmpty() ? "" : ": " + run.task()), 32),
                                Text.line(result(run), 24),
                                took(run.milliseconds())),
                        run.spent().requests() == 0
                                ? List.of("-", "-")
                                : List.of(
                                        Table.figure(run.spent().usage().total()),
                                        run.spent().costInWords()));
            }
            tables.add((change.isEmpty() ? "(not named yet)" : change) + "\n"
                    + table.fit(columns, "Tokens", "Started", "Model", "Took"));
        }
        return String.join("\n\n", tables);
    }

    static String local(String instant) {
        return TIME.format(Instant.parse(instant).atZone(ZoneId.systemDefault()));
    }

    public String of(Logbook.Detail detail) {
        head(detail.run());
        if (detail.brief() != null) {
            heading("The host's brief");
            quote(detail.brief());
        }
        for (Logbook.HostResult result : detail.results()) {
            heading("The host's result, " + local(result.at()));
            quote(result.result());
            labelled("Handed back", result.problem());
        }
        if (detail.transcript() != null) {
            transcript(detail.transcript());
        } else if (detail.brief() == null) {
            lines.add(
                    "\nIts transcript is not here: it was pruned or switched off, or the work ran on another machine.");
        }
        if (!detail.delegates().isEmpty()) {
            heading("Delegated");
            detail.delegates()
                    .forEach(run -> lines.add(
                            "%s  %s: %s".formatted(run.id(), run.agent().title(), Text.line(run.work(), 100))));
        }
        if (shortened) {
            lines.add("\nFor every word: atlas log %s --full"
                    .formatted(detail.run().id()));
        }
        return String.join("\n", lines);
    }

    private void head(ModelRun run) {
        lines.add("%s  %s: %s".formatted(run.id(), run.agent().title(), run.work()));
        field("Change", run.change());
        field("Task", run.task());
        field("Asked by", run.parent() == null ? "" : run.parent());
        field(
                "Model",
                run.spentByModel().size() > 1
                        ? String.join(", then ", run.spentByModel().keySet())
                        : model(run));
        field(
                "Time",
                "%s%s, %s at work"
                        .formatted(
                                local(run.started()),
                                run.ended() == null ? "" : " to " + local(run.ended()),
                                took(run.milliseconds())));
        if (run.spent().requests() > 0) {
            field(
                    "Used",
                    "%s, %s tokens in (%d%% cached), %s out; cost: %s"
                            .formatted(
                                    Text.count(run.spent().requests(), "request"),
                                    Table.figure(run.spent().tokensIn()),
                                    run.spent().percentCached(),
                                    Table.figure(run.spent().usage().output()),
                                    run.spent().costInWords()));
        }
        field("Result", result(run) + (run.summary().isEmpty() ? "" : ": " + run.summary()));
    }

    private void transcript(Minutes minutes) {
        Minutes.Prompt prompt = minutes.prompt();
        heading("Prompt");
        labelled("System", prompt.system());
        labelled("Brief, the part that other assignments share", prompt.stable());
        labelled("Brief, its own part", prompt.rest());
        labelled("Images", String.join("\n", prompt.images()));
        labelled(
                "Tools",
                prompt.tools()
                        .valueStream()
                        .map(tool -> full ? tool.toString() : tool.path("name").asText())
                        .collect(Collectors.joining(full ? "\n" : ", ")));
        asides(minutes.opening());
        int number = 0;
        for (Minutes.Turn turn : minutes.turns()) {
            heading("Turn %d, at %s: %s tokens in, %s out"
                    .formatted(
                            ++number,
                            took(turn.milliseconds()),
                            Table.figure(turn.usage().total() - turn.usage().output()),
                            Table.figure(turn.usage().output())));
            labelled("Said", turn.text());
            labelled("Cut off", turn.cutOff());
            turn.calls().forEach(this::call);
            asides(turn.after());
        }
        if (minutes.end() != null) {
            heading("Ended: " + Text.line(minutes.end().outcome(), 40));
            quote(minutes.end().summary());
        }
    }

    private void call(Minutes.Call call) {
        lines.add("Called " + Text.line(call.tool(), 80));
        JsonNode arguments = call.arguments();
        if (arguments.isObject()) {
            arguments.forEachEntry((name, value) -> quote(name + ": " + (value.isTextual() ? value.asText() : value)));
        } else {
            quote(arguments.toString());
        }
        switch (call.fate()) {
            case ANSWERED -> labelled("Result", call.result());
            case REFUSED -> labelled("Refused", call.result());
            case HANDED_BACK -> labelled("Handed back", call.result());
            case OPEN, ACCEPTED -> {}
        }
    }

    private void asides(List<Minutes.Aside> asides) {
        asides.forEach(aside -> labelled(
                switch (aside.kind()) {
                    case NOTE -> "Your note";
                    case NUDGE -> "Atlas said";
                    case REMOVAL -> "Context";
                },
                aside.text()));
    }

    private void field(String name, String value) {
        if (!value.isEmpty()) {
            lines.add("%-10s%s".formatted(name, Text.line(value, 2 * WIDTH)));
        }
    }

    private void heading(String text) {
        lines.add("\n== " + text);
    }

    private void labelled(String label, String text) {
        if (!text.isBlank()) {
            lines.add(label);
            quote(text);
        }
    }

    private void quote(String text) {
        List<String> all = text.lines().toList();
        int shown = full ? all.size() : Math.min(LINES, all.size());
        for (String line : all.subList(0, shown)) {
            boolean cut = !full && line.codePointCount(0, line.length()) > WIDTH;
            lines.add("  │ " + (cut ? line.substring(0, line.offsetByCodePoints(0, WIDTH)) + "…" : line));
            shortened |= cut;
        }
        if (shown < all.size()) {
            lines.add("  … " + Text.count(all.size() - shown, "more line"));
            shortened = true;
        }
    }

    private static String model(ModelRun run) {
        return run.hosted() ? "the host's" : run.model();
    }

    private static String result(ModelRun run) {
        String result = switch (run.state()) {
            case RUNNING -> "running";
            case WITH_HOST -> "with the host";
            case UNFINISHED -> "unfinished";
            case ENDED ->
                run.outcome().isEmpty()
                        ? "ended"
                        : run.outcome().toLowerCase(Locale.ROOT).replace('_', ' ');
        };
        return result + (run.handBacks() == 0 ? "" : " (%d back)".formatted(run.handBacks()));
    }

    private static String took(long milliseconds) {
        long seconds = Math.round(milliseconds / 1000.0);
        return seconds < 60
                ? String.format(Locale.ROOT, "%.1fs", milliseconds / 1000.0)
                : String.format(Locale.ROOT, "%dm%02ds", seconds / 60, seconds % 60);
    }
}
