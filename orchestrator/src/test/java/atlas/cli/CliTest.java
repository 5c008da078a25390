package atlas.cli;

import static atlas.testing.Project.CHANGE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import atlas.platform.Json;
import atlas.terminal.Shell;
import atlas.testing.Console;
import atlas.testing.Journey;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class CliTest extends Journey {
    @Test
    void wrongUsageNamesTheCauseAndTheNextCommand() {
        project.started().planned("1.1 Greet");

        project.atlas("stauts").exits(2).says("The nearest is status");
        project.atlas("run", CHANGE, "--yse").exits(2).says("The nearest is --yes");
        project.atlas("run").exits(2).says("TICKET", "atlas run --help");
        project.atlas("run", "add-greting").exits(2).says("Next:  atlas run add-greeting");
        project.atlas("run", "build the feature from AILAB-1373").exits(2).says("cannot read AILAB-1373");
        project.atlas("run", CHANGE, "--model", "cerebus=anthropic/x").exits(2).says("The nearest is cerberus");
        project.atlas("run", "Greet every visitor", "--name", "Bad Name")
                .exits(2)
                .says("cannot name a change");
        project.atlas("run", "Greet every visitor", "--name", CHANGE).exits(2).says("is taken");
        project.atlas("resume", "add-greting").exits(2).says("The nearest is add-greeting");
        project.atlas("-C", "nowhere", "status").exits(2).says("-C names no folder");
        project.write(".atlas/config.yaml", "\uFEFFcheck: true\r\nbudgte: 5\r\n")
                .atlas("run", CHANGE)
                .exits(2)
                .says("line 2", "\"budget\"");

        assertThat(model.asked()).isEmpty();
    }

    @Test
    void withNoModelTheErrorListsTheWaysToGetOneAndNoRunIsLeft() {
        project.started().with("ANTHROPIC_API_KEY", "").with("ANTHROPIC_BASE_URL", "");

        project.atlas("run", "Greet every visitor")
                .says("ANTHROPIC_API_KEY", "OPENAI_API_KEY", "OLLAMA_HOST")
                .exits(1);

        project.atlas("resume").finishes().says("nothing to resume");
        assertThat(project.status()).isEmpty();
    }

    @Test
    void anInterruptedCommandNamesItsOwnWayOn() throws InterruptedException {
        var out = new PrintStream(OutputStream.nullOutputStream(), true, UTF_8);
        var shell = new Shell(project.path(""), project.environment(), InputStream.nullInputStream(), out, out, 0);
        var cli = new Cli(shell, () -> {});

        cli.execute("usage");
        assertThat(cli.farewell()).isEqualTo("Interrupted. Nothing is lost.");

        var ui = new Thread(() -> cli.execute("ui", "--no-open"));
        ui.start();
        Console.eventually(
                () -> Optional.of(cli.farewell()).filter(words -> words.endsWith("To carry on: atlas ui")),
                cli::farewell);
        ui.interrupt();
        ui.join();
    }

    @Test
    void jsonIsOneEventALine() {
        project.started().planned("1.1 Greet");

        var events = project.run(CHANGE, "--json")
                .exits(3)
                .output()
                .lines()
                .map(Json::read)
                .toList();

        var stop = events.stream()
                .filter(event -> event.path("event").asText().equals("Stopped"))
                .findFirst()
                .orElseThrow()
                .get("stop");
        assertThat(stop.get("kind").asText()).isEqualTo("PLAN");
        assertThat(stop.at("/options/0/command").asText()).isEqualTo("atlas approve");
        assertThat(Json.read(project.atlas("skip", "--json").exits(2).output())
                        .get("event")
                        .asText())
                .isEqualTo("Error");
    }
}
