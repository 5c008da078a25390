package atlas.agents.sandbox;

import atlas.agents.sandbox.Rule.Access;
import atlas.platform.Disk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The rules for one command. What no rule covers is read-only. The deepest rule wins, and at one path the last. */
final class Policy {
    private final Map<Path, Rule> rules = new LinkedHashMap<>();

    /** Paths that do not exist are left out. */
    Policy set(Access access, Collection<Path> paths) {
        paths.stream().filter(Files::exists).map(Disk::real).forEach(path -> show(path, access, path));
        return this;
    }

    void show(Path path, Access access, Path source) {
        rules.put(path, new Rule(path, access, source));
    }

    /** Makes paths read-only where they are: a folder with a rule of its own cannot be renamed. */
    Policy pin(Collection<Path> paths, Path workspace) {
        for (Path path : paths) {
            for (Path above = path.getParent();
                    above != null && above.startsWith(workspace);
                    above = above.getParent()) {
                if (Files.exists(path) && paths.stream().noneMatch(above::startsWith)) {
                    rules.putIfAbsent(above, new Rule(above, access(above), above));
                }
            }
        }
        return set(Access.READ, paths);
    }

    /** Fills a hidden folder with links to what its copy holds, around the paths that have rules of their own. */
    void redirect(Path hidden, Path copy) {
        for (Path entry : Disk.list(copy)) {
            Path path = hidden.resolve(entry.getFileName());
            if (rules.keySet().stream().noneMatch(ruled -> ruled.startsWith(path))) {
                show(path, Access.LINK, entry);
            } else if (!rules.containsKey(path)) {
                redirect(path, entry);
            }
        }
    }

    private Access access(Path path) {
        Path ruled = path;
        while (ruled != null && !rules.containsKey(ruled)) {
            ruled = ruled.getParent();
        }
        Rule rule = rules.get(ruled);
        return rule == null ? Access.READ : rule.access();
    }

    /** From the outside in. */
    List<Rule> rules() {
        return rules.values().stream()
                .sorted(Comparator.comparingInt(rule -> rule.path().getNameCount()))
                .toList();
    }
}
