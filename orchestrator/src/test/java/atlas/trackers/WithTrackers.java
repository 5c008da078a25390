package atlas.trackers;

import static org.assertj.core.api.Assertions.catchThrowableOfType;

import atlas.platform.Environment;
import atlas.platform.Problem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A user's variables, and the trackers as they then stand. */
abstract class WithTrackers {
    final Map<String, String> variables = new HashMap<>();
    final List<String> notices = new ArrayList<>();

    Trackers trackers() {
        return new Trackers(new Environment(variables), List::of, notices::add);
    }

    Issue read(String mention) {
        return trackers().read(trackers().item(mention));
    }

    String refusal(String mention) {
        Problem problem = catchThrowableOfType(Problem.class, () -> read(mention));
        return problem.getMessage() + " Next: " + problem.next();
    }

    void comment(String mention, String topic, String text) {
        Trackers.comment(trackers().item(mention).source(), topic, text, new Environment(variables), notices::add);
    }
}
