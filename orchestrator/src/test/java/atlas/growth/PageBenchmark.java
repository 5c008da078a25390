package atlas.growth;

import static atlas.agents.Agent.SISYPHUS;
import static atlas.testing.Project.CHANGE;
import static atlas.testing.Script.done;
import static atlas.testing.Script.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import atlas.platform.Program;
import atlas.platform.Text;
import atlas.testing.Project;
import atlas.testing.Script;
import atlas.testing.Tab;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How fast the page opens and scrolls. Its name keeps it out of the suite; see docs/design.md to run it. */
class PageBenchmark {
    private static final int TASKS = 253;
    private static final int LINES = 5_000;

    /** The milliseconds from the start of the navigation until the frame after the selector has so many elements. */
    private static final String OPENED = """
            const [selector, wanted] = arguments;
            return new Promise((resolve) => {
              const look = () => document.querySelectorAll(selector).length >= wanted
                ? requestAnimationFrame(() => resolve(Math.round(performance.now())))
                : requestAnimationFrame(look);
              look();
            });
            """;
    /** From top to bottom at 120 pixels a frame, which is a fast wheel. */
    private static final String SCROLLED = """
            const frames = [];
            return new Promise((resolve) => {
              const step = (now) => {
                frames.push(now);
                scrollBy(0, 120);
                if (scrollY + innerHeight < document.documentElement.scrollHeight - 1) return requestAnimationFrame(step);
                const gaps = frames.slice(1).map((at, index) => at - frames[index]).sort((a, b) => a - b);
                const at = (share) => gaps[Math.floor(share * (gaps.length - 1))].toFixed(1);
                resolve(`${gaps.length} frames: median ${at(0.5)} ms, 95% ${at(0.95)} ms, 99% ${at(0.99)} ms, longest ${at(1)} ms`);
              };
              requestAnimationFrame(step);
            });
            """;

    @Test
    void aLongChangeAndALongDiff(@TempDir Path scratch, @TempDir Path home) {
        try (var project = new Project(scratch).withOpenSpecAsInstalled();
                var tab = new Tab(home)) {
            project.model.next(SISYPHUS, Script::usual).next(SISYPHUS, write("src/long.js", code()), done());
            Workload workload = new Workload(project)
                    .plan(TASKS, 8)
                    .begun(GrowthBenchmark.EVENTS / GrowthBenchmark.LINES_A_TASK, 0);
            // So that the stop is one of the lengthened journal.
            workload.atlas(3, "resume");
            System.out.printf(
                    "| Events in the journal | %d |%n",
                    Text.read(workload.journal()).lines().count());

            Program.Running server = workload.program(List.of(Workload.LAUNCHER, "ui", "--no-open"))
                    .start();
            try {
                String change = address(server) + "#/changes/" + CHANGE;
                for (String visit : List.of("first visit", "second visit", "third visit")) {
                    tab.open("about:blank").open(change + "/tasks");
                    System.out.printf("| %d tasks, %s | %s ms |%n", TASKS, visit, tab.script(OPENED, ".task", TASKS));
                }
                tab.click("Review").find(".line.added");
                tab.open("about:blank").open(change);
                System.out.printf("| A diff of %d lines | %s ms |%n", LINES, tab.script(OPENED, ".line.added", LINES));
                System.out.printf("| Scrolling it | %s |%n", tab.script(SCROLLED));
                assertThat(tab.count(".syntax-keyword")).isGreaterThan(LINES / 5);
            } finally {
                server.end();
            }
        }
    }

    private static String code() {
        return IntStream.range(0, LINES / 5)
                .mapToObj(number -> """
                        // Greets visitor %1$d in the style that they chose.
                        export function greet%1$d(name, style = "plain") {
                          return `${styles[style] ?? "Hello"}, ${name.trim()}`.slice(0, %1$d);
                        }

                        """.formatted(number))
                .collect(Collectors.joining());
    }

    private static String address(Program.Running server) {
        return new BufferedReader(new InputStreamReader(server.output(), UTF_8))
                .lines()
                .filter(line -> line.contains("token="))
                .findFirst()
                .orElseThrow()
                .replaceFirst(".*(http://\\S+).*", "$1");
    }
}
