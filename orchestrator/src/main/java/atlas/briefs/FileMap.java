package atlas.briefs;

import atlas.platform.Relevance;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A project's files at a glance, within a budget. It spares a planner its first round of searching, so the files
 * whose names fit the ticket come first, then the source's folders, and tests and examples last.
 */
final class FileMap {
    /** About a thousand tokens. */
    private static final int BUDGET = 4_000;

    private static final int NEAREST = 20;
    private static final int MOST_RANKED = 5_000;
    private static final int LONGEST_LINE = 900;
    private static final Pattern ASIDE = Pattern.compile(
            "(?i)(?:^|/)(?:\\.[^/]+|_*(?:tests?|specs?|fixtures?|snapshots?)_*"
                    + "|testdata|e2e|examples?|samples?|playgrounds?|docs?|benchmarks?|assets|resources|vendor|third[_-]party)/");

    /** Each folder's entries, with how many files each holds. A folder's name ends in a slash. */
    private final Map<String, Map<String, Integer>> folders = new HashMap<>();

    private FileMap(List<String> files) {
        for (String file : files) {
            for (int start = 0, end; start < file.length(); start = end) {
                end = file.indexOf('/', start) < 0 ? file.length() : file.indexOf('/', start) + 1;
                folders.computeIfAbsent(file.substring(0, start), folder -> new TreeMap<>())
                        .merge(file.substring(start, end), 1, Integer::sum);
            }
        }
    }

    static String of(List<String> files, String about) {
        List<String> code = files.stream()
                .filter(file -> !file.startsWith("openspec/changes/"))
                .toList();
        return code.isEmpty() ? "" : new FileMap(code).draw(nearest(code, about));
    }

    private static List<String> nearest(List<String> files, String about) {
        List<String> stems = Stream.of(about.toLowerCase(Locale.ROOT).split("\\P{L}+"))
                .filter(word -> word.length() > 3)
                .map(word -> word.substring(0, 4))
                .distinct()
                .limit(200)
                .toList();
        // Ranking every path of a large repository would take long, and most share nothing with the ticket.
        List<String> likely = files.stream()
                .filter(file -> stems.stream().anyMatch(file.toLowerCase(Locale.ROOT)::contains))
                .limit(MOST_RANKED)
                .toList();
        return Stream.of(false, true)
                .flatMap(aside ->
                        Relevance.rank(
                                        about,
                                        likely.stream()
                                                .filter(file -> isAside(file) == aside)
                                                .toList(),
                                        file -> file)
                                .stream()
                                .limit(aside ? NEAREST / 4 : NEAREST))
                .toList();
    }

    private String draw(List<String> nearest) {
        Map<String, String> lines = new TreeMap<>();
        nearest.stream()
                .collect(Collectors.groupingBy(file -> file.substring(0, file.lastIndexOf('/') + 1)))
                .forEach((folder, files) -> lines.put(folder, line(folder, name -> files.contains(folder + name))));
        int room = BUDGET - lines.values().stream().mapToInt(String::length).sum();
        Set<String> near = Set.copyOf(lines.keySet());
        var waiting = new PriorityQueue<>(Comparator.comparing(FileMap::isAside)
                .thenComparing(folder -> near.stream().noneMatch(each -> each.startsWith(folder)))
                .thenComparing(folder -> folder.split("/", -1).length)
                .thenComparing(Comparator.naturalOrder()));
        waiting.add("");
        while (!waiting.isEmpty()) {
            String folder = waiting.remove();
            List<String> inside = entries(folder).keySet().stream()
                    .filter(name -> name.endsWith("/"))
                    .map(folder::concat)
                    .toList();
            String whole = line(folder, name -> true);
            String line = whole.length() <= LONGEST_LINE
                    ? whole
                    : line(folder, name -> name.endsWith("/") || nearest.contains(folder + name));
            int more = line.length() - lines.getOrDefault(folder, "").length();
            if (entries(folder).size() == 1 && inside.size() == 1) {
                // The next line's path says as much.
                waiting.addAll(inside);
            } else if (more <= room) {
                room -= more;
                lines.put(folder, line);
                waiting.addAll(inside);
            }
        }
        return String.join("", lines.values());
    }

    /** The chosen entries of a folder, and a count of the rest. */
    private String line(String folder, Predicate<String> chosen) {
        var words = new ArrayList<String>();
        entries(folder).forEach((name, files) -> {
            if (chosen.test(name)) {
                words.add(name.endsWith("/") ? name + "(" + files + ")" : name);
            }
        });
        int rest = entries(folder).size() - words.size();
        if (rest > 0) {
            words.add("(" + rest + " more)");
        }
        return (folder.isEmpty() ? "./" : folder) + ": " + String.join(" ", words) + "\n";
    }

    private Map<String, Integer> entries(String folder) {
        return folders.getOrDefault(folder, Map.of());
    }

    private static boolean isAside(String path) {
        return ASIDE.matcher(path).find();
    }
}
