package atlas.journal;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunsTest {
    @Test
    void aJournalStaysInMemoryOnlyUntilItsRunEnds(@TempDir Path folder) {
        var runs = new Runs(folder, () -> {});
        Journal writer = runs.start(new Event.Opened("Greet", "greet", ""), Settings.NONE);
        Journal kept = runs.of("greet").get(0);
        assertThat(runs.unfinished(run -> true)).singleElement().isSameAs(kept);

        writer.append(new Event.Ended("Declined."));

        assertThat(runs.unfinished(run -> true)).isEmpty();
        Journal ended = runs.of("greet").get(0);
        assertThat(ended).isNotSameAs(kept).isNotSameAs(runs.of("greet").get(0));
    }
}
