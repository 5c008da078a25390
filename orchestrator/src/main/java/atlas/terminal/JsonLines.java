package atlas.terminal;

import atlas.front.Failure;
import atlas.front.Progress;
import atlas.platform.Json;
import atlas.platform.Problem;

/** The front for programs: one JSON object a line, and no questions. */
public record JsonLines(Screen screen) implements Display {
    @Override
    public void show(Progress progress) {
        screen.json(progress);
    }

    @Override
    public void report(Problem problem) {
        screen.json(Failure.of(problem).in(Json.object().put("event", "Error")));
    }
}
