package atlas.terminal;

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
        screen.json(Json.object()
                .put("event", "Error")
                .put("what", problem.what())
                .put("cause", problem.why())
                .put("next", problem.next()));
    }
}
