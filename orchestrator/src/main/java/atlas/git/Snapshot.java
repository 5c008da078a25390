package atlas.git;

import atlas.platform.Json;
import atlas.platform.Text;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * A workspace at one moment: the id of a tree, or of a commit, in each of its repositories.
 *
 * @param ids by the repository's name
 */
public record Snapshot(Map<String, String> ids) {
    public Snapshot {
        ids = Collections.unmodifiableMap(new TreeMap<>(Map.copyOf(ids)));
    }

    /** Of a workspace that is one repository. It is stored as the bare id. */
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    private static Snapshot read(JsonNode stored) {
        return stored.isTextual()
                ? of(stored.asText())
                : new Snapshot(Json.MAPPER.convertValue(stored, new TypeReference<>() {}));
    }

    /** Of a workspace that is one repository. */
    public static Snapshot of(String id) {
        return new Snapshot(Map.of(Repositories.TOP, id));
    }

    @JsonValue
    private Object stored() {
        return ids.keySet().equals(Set.of(Repositories.TOP)) ? in(Repositories.TOP) : ids;
    }

    public String in(String repository) {
        return Objects.requireNonNull(ids.get(repository), repository);
    }

    public boolean has(String repository) {
        return ids.containsKey(repository);
    }

    public Snapshot only(Predicate<String> repositories) {
        var kept = new TreeMap<>(ids);
        kept.keySet().removeIf(repositories.negate());
        return new Snapshot(kept);
    }

    /** This, but as {@code other} in the repositories that it has. */
    public Snapshot with(Snapshot other) {
        var merged = new TreeMap<>(ids);
        merged.putAll(other.ids);
        return new Snapshot(merged);
    }

    /** The repositories that both have, and differ in. */
    public List<String> differsFrom(Snapshot other) {
        return ids.keySet().stream()
                .filter(name -> other.has(name) && !other.in(name).equals(in(name)))
                .toList();
    }

    /** One word that is the same for the same snapshot. */
    public String name() {
        return stored() instanceof String id ? id : Text.digest(ids.toString());
    }
}
