package atlas.interruption;

import atlas.platform.Text;
import atlas.testing.Project;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Names the checkpoints that a command passes. Model requests and the events that happen once however often it is
 * resumed cut it into legs, and a point is a leg and a place in it. One run can so be crashed once in every leg,
 * which covers all points in as many runs as the longest leg has.
 */
final class Points {
    private static final Pattern ONCE = Pattern.compile(
            "\"event\":\"(Opened|Named|Created|Drafted|Routed|Committing"
                    + "|Committed|Began|Implemented|Checked|Reviewed|Revising|Leaving|Left|Undoing|Archiving|Archived|Inspected|Kept|Recalled)\"");

    record Leg(long events, long requests) {}

    private final Project project;
    private final Map<Leg, Integer> passed = new LinkedHashMap<>();

    Points(Project project) {
        this.project = project;
    }

    /** Counts a checkpoint, and says whether it is the chosen one of its leg. */
    synchronized boolean reaches(Map<Leg, Integer> chosen) {
        var leg = new Leg(
                Story.journals(project).stream()
                        .flatMap(journal -> ONCE.matcher(Text.read(journal)).results())
                        .count(),
                Story.requests(project).stream()
                        .map(request -> request.body())
                        .distinct()
                        .count());
        return passed.merge(leg, 1, Integer::sum).equals(chosen.get(leg));
    }

    int count() {
        return passed.values().stream().mapToInt(Integer::intValue).sum();
    }

    /** Choices that between them hold every point. */
    List<Map<Leg, Integer>> all() {
        int longest = passed.values().stream().mapToInt(Integer::intValue).max().orElseThrow();
        return IntStream.rangeClosed(1, longest)
                .mapToObj(place -> {
                    Map<Leg, Integer> chosen = new LinkedHashMap<>(passed);
                    chosen.values().removeIf(length -> length < place);
                    chosen.replaceAll((leg, length) -> place);
                    return chosen;
                })
                .toList();
    }

    /** One point of each leg. */
    Map<Leg, Integer> sample(Random random) {
        Map<Leg, Integer> chosen = new LinkedHashMap<>(passed);
        chosen.replaceAll((leg, length) -> 1 + random.nextInt(length));
        return chosen;
    }
}
