package atlas.git;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Carries the changes between two trees into a third, file by file. */
record Grafter(Trees trees, Hunks.Clash clash) {
    /** As {@link Forest.Graft}, in one repository. */
    record Graft(String tree, List<String> clashes, List<String> met) {}

    private record Merged(Entry entry, boolean clean, boolean met) {}

    Graft carry(String from, String to, String onto, Predicate<String> chosen) {
        List<Delta> carried = trees.between(from, to).stream()
                .filter(delta -> chosen.test(delta.path()))
                .toList();
        NavigableMap<String, Entry> targets = new TreeMap<>();
        if (!carried.isEmpty()) {
            trees.between(from, onto).forEach(delta -> targets.put(delta.rawPath(), delta.after()));
        }
        var changes = new ArrayList<Delta>();
        var clashes = new ArrayList<String>();
        var met = new ArrayList<String>();
        for (Delta delta : carried) {
            Entry target = targets.getOrDefault(delta.rawPath(), delta.before());
            var whole = new Merged(clash == Hunks.Clash.KEEP ? target : delta.after(), false, false);
            Merged merged = !delta.after().absent() && blocked(delta.rawPath(), targets)
                    ? whole
                    : merge(delta, target).orElse(whole);
            if (!merged.clean()) {
                clashes.add(delta.path());
            }
            if (merged.met()) {
                met.add(delta.path());
            }
            if (!merged.entry().equals(target)) {
                changes.add(new Delta(delta.rawPath(), target, merged.entry()));
            }
        }
        return new Graft(trees.with(onto, changes), clashes, met);
    }

    /** Whether the other side has put a folder in this file's place, or a file in the place of one of its folders. */
    private static boolean blocked(String path, NavigableMap<String, Entry> targets) {
        var inTheWay = new ArrayList<>(
                targets.subMap(path + "/", path + (char) ('/' + 1)).values());
        for (int slash = path.indexOf('/'); slash >= 0; slash = path.indexOf('/', slash + 1)) {
            Optional.ofNullable(targets.get(path.substring(0, slash))).ifPresent(inTheWay::add);
        }
        return inTheWay.stream().anyMatch(entry -> !entry.absent());
    }

    /** Empty where the file can only be taken whole, from one side or the other. */
    private Optional<Merged> merge(Delta delta, Entry target) {
        Entry before = delta.before();
        Entry after = delta.after();
        if (target.equals(before) || target.equals(after)) {
            return Optional.of(new Merged(after, true, target.equals(after)));
        }
        if (!before.regular() || !after.regular() || !target.regular()) {
            return Optional.empty();
        }
        String mode = settled(before.mode(), after.mode(), target.mode()).orElse(after.mode());
        Optional<String> id = settled(before.id(), after.id(), target.id());
        if (id.isPresent()) {
            boolean met = after.id().equals(target.id()) && !after.id().equals(before.id());
            return Optional.of(new Merged(new Entry(mode, id.get()), true, met));
        }
        List<byte[]> sides =
                Stream.of(before, after, target).map(trees::content).toList();
        if (sides.stream().anyMatch(side -> side.length > Trees.LARGEST_MERGE)) {
            return Optional.empty();
        }
        Hunks.Merged lines = Hunks.carry(sides.get(0), sides.get(1), sides.get(2), clash);
        return Optional.of(new Merged(
                new Entry(mode, trees.store(lines.content().array(), "--no-filters")), lines.clean(), lines.met()));
    }

    /** The merged value, where at most one side changed it. */
    private static Optional<String> settled(String before, String after, String target) {
        if (after.equals(before)) {
            return Optional.of(target);
        }
        return target.equals(before) || target.equals(after) ? Optional.of(after) : Optional.empty();
    }
}
