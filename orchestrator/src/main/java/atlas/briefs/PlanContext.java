package atlas.briefs;

import atlas.openspec.Apply;
import atlas.openspec.Section;
import atlas.openspec.Sections;
import atlas.platform.Memo;
import atlas.platform.Relevance;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A change's artifacts for a brief: all of a small change, and of a large one what a task touches. */
final class PlanContext {
    /** Up to here, quoting everything once and having it cached beats choosing for each task. */
    private static final int SMALL = 24_000;

    private static final int EXCERPTS = 12_000;
    private static final int INDEX = 6_000;

    private record Excerpt(String file, Section section) {}

    /** Requirements have room of their own, since a wordy design would crowd them out. */
    private record Catalogue(String index, Relevance<Excerpt> requirements, Relevance<Excerpt> others) {}

    /** Every brief of a run is about the same plan, unless someone edits it. */
    private static final Memo<Map<String, String>, Catalogue> READ = new Memo<>(1);

    private final Map<String, String> files = new LinkedHashMap<>();
    private final List<String> unread = new ArrayList<>();

    PlanContext(Shelf shelf, Apply apply) {
        // The task file changes with every tick, which would spoil the cache.
        for (Path file : apply.contextFiles()) {
            if (!apply.taskFiles().contains(file)) {
                shelf.text(file, Shelf.LARGEST_FILE)
                        .ifPresentOrElse(text -> files.put(shelf.name(file), text), () -> unread.add(shelf.name(file)));
            }
        }
    }

    /** The same for every task. */
    String stable() {
        return upTo(SMALL);
    }

    /** Everything if it fits, else an index. */
    String upTo(int budget) {
        String text = size() > budget
                ? catalogue().index()
                : files.entrySet().stream()
                        .map(file -> Page.quoted(file.getKey(), file.getValue()))
                        .collect(Collectors.joining());
        return unread.isEmpty() ? text : text + "Not quoted: " + String.join(", ", unread);
    }

    /** The sections nearest to a task's words, where {@link #stable} gave only an index. */
    String touchedBy(String task) {
        if (size() <= SMALL) {
            return "";
        }
        var chosen = new ArrayList<Excerpt>();
        Catalogue catalogue = catalogue();
        for (Relevance<Excerpt> kind : List.of(catalogue.requirements(), catalogue.others())) {
            int room = EXCERPTS / 2;
            for (Excerpt excerpt : kind.rank(task)) {
                if (excerpt.section().text().length() <= room) {
                    room -= excerpt.section().text().length();
                    chosen.add(excerpt);
                }
            }
        }
        return chosen.stream()
                .sorted(Comparator.comparing(Excerpt::file)
                        .thenComparing(each -> each.section().line()))
                .map(each -> Page.quoted(
                        each.file() + ":" + each.section().line(),
                        each.section().text()))
                .collect(Collectors.joining());
    }

    private Catalogue catalogue() {
        return READ.get(files, () -> new Catalogue(index(), ranking(true), ranking(false)));
    }

    private Relevance<Excerpt> ranking(boolean requirements) {
        return new Relevance<>(
                files.entrySet().stream()
                        .flatMap(file -> Sections.of(file.getValue()).stream()
                                .filter(section -> section.requirement() == requirements)
                                .map(section -> new Excerpt(file.getKey(), section)))
                        .toList(),
                each -> each.section().text());
    }

    private int size() {
        return files.values().stream().mapToInt(String::length).sum();
    }

    private String index() {
        var index = new StringBuilder("The plan is too long to quote whole. Its sections, by line, for you to read:\n");
        int share = INDEX / files.size();
        files.forEach((name, text) -> {
            var line = new StringBuilder();
            for (Section section : Sections.of(text)) {
                if (line.length() > share && index.length() + line.length() > INDEX) {
                    line.append(" and more from line ").append(section.line());
                    break;
                }
                if (section.requirement() || section.level() == 2) {
                    line.append(
                            " %d %s;".formatted(section.line(), section.title().replaceFirst("^Requirement: ", "")));
                }
            }
            index.append(name).append(':').append(line).append('\n');
        });
        return index.toString();
    }
}
