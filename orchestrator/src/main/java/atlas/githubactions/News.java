package atlas.githubactions;

import atlas.front.Stop;
import atlas.journal.Choice;
import atlas.journal.StopKind;
import atlas.platform.Problem;
import atlas.pulls.Inert;
import atlas.pulls.Writeup;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How a job ended, for its comment.
 *
 * @param offers the ways to go on, each as a command of the terminal
 */
record News(String title, List<Stop.Part> parts, List<Offer> offers) {
    record Offer(String command, String meaning) {}

    /** GitHub takes 65,536, and the footer needs a few. */
    private static final int LIMIT = 65_000;

    private static final Offer RESUME = new Offer("atlas resume", "go on from where it is");

    static News of(Stop stop) {
        var offers = stop.options().stream()
                .filter(option -> option.choice() != Choice.ALWAYS)
                .filter(option ->
                        !(stop.kind() == StopKind.SANDBOX && option.choice().approves()))
                .flatMap(option -> Stream.concat(
                        Stream.of(new Offer(option.command(), option.meaning())),
                        Stream.of(new Offer(
                                        "atlas approve --yes",
                                        "the same, and approve each routine commit and the archive"))
                                .filter(more -> option.choice() == Choice.APPROVE
                                        && (stop.kind() == StopKind.PLAN || stop.kind() == StopKind.COMMIT))));
        return new News(stop.title(), stop.parts(), offers.toList());
    }

    static News of(Problem problem) {
        String text = "Cause: %s\nNext:  %s".formatted(problem.why(), problem.next());
        return new News(problem.what(), List.of(new Stop.Part(Stop.Form.TEXT, "", text)), List.of());
    }

    static News saying(String title) {
        return new News(title, List.of(), List.of());
    }

    News warning(String text) {
        return new News(
                title,
                Stream.concat(Stream.of(new Stop.Part(Stop.Form.WARNING, "", text)), parts.stream())
                        .toList(),
                offers);
    }

    /** {@code waiting} is the commit that an answer has to name; empty where there is nothing to answer. */
    String markdown(String key, String waiting, String page, String run) {
        var writeup = new Writeup().add("", "## " + Inert.line(title));
        for (Stop.Part part : parts) {
            writeup.add(Inert.line(part.heading()), part.text(), text -> switch (part.form()) {
                case TEXT -> Inert.fenced("text", text);
                case DIFF -> Inert.fenced("diff", text);
                case WARNING -> "> [!WARNING]\n" + Inert.quoted(text);
            });
        }
        String links = "[The job's log](%s/actions/runs/%s)".formatted(page, run);
        if (!waiting.isEmpty()) {
            String name = key + "@" + waiting.substring(0, Instruction.ID_LENGTH);
            writeup.add(
                    "To answer, comment with one of these",
                    (offers.isEmpty() ? List.of(RESUME) : offers)
                            .stream()
                                    .filter(offer ->
                                            Instruction.takes(offer.command().split(" ", -1)[1]))
                                    .map(offer -> "%s:\n%s"
                                            .formatted(
                                                    Inert.line(offer.meaning()),
                                                    Inert.fenced(
                                                            "text",
                                                            offer.command()
                                                                    .replaceFirst(
                                                                            "^atlas (\\w+)", "/atlas $1 " + name))))
                                    .collect(Collectors.joining("\n")));
            links += " · [The work that is not on the branch yet](%s/commit/%s)".formatted(page, waiting);
        }
        return writeup.add("", links).within(LIMIT);
    }
}
