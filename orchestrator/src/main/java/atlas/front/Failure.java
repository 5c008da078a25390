package atlas.front;

import atlas.platform.Problem;
import com.fasterxml.jackson.databind.node.ObjectNode;

/** A {@link Problem} as it is stored and served. */
public record Failure(String what, String cause, String next) {
    public static Failure of(Problem problem) {
        return new Failure(problem.what(), problem.why(), problem.next());
    }

    /** Adds its fields to an object that says what it is. */
    public ObjectNode in(ObjectNode json) {
        return json.put("what", what).put("cause", cause).put("next", next);
    }
}
