package atlas.git;

import atlas.platform.Json;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/**
 * Where HEAD stands in each repository.
 *
 * @param heads by the repository's name
 */
public record Position(Map<String, Head> heads) {
    public Position {
        heads = Collections.unmodifiableMap(new TreeMap<>(Map.copyOf(heads)));
    }

    /** Of a workspace that is one repository. It is stored as the bare head. */
    public static Position of(Head head) {
        return new Position(Map.of(Repositories.TOP, head));
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    private static Position read(JsonNode stored) {
        return stored.path("commit").isTextual()
                ? of(Json.MAPPER.convertValue(stored, Head.class))
                : new Position(Json.MAPPER.convertValue(stored, new TypeReference<>() {}));
    }

    @JsonValue
    private Object stored() {
        return heads.keySet().equals(Set.of(Repositories.TOP)) ? in(Repositories.TOP) : heads;
    }

    public Head in(String repository) {
        return Objects.requireNonNull(heads.get(repository), repository);
    }

    public Snapshot commit() {
        var commits = new TreeMap<String, String>();
        heads.forEach((name, head) -> commits.put(name, head.commit()));
        return new Snapshot(commits);
    }
}
