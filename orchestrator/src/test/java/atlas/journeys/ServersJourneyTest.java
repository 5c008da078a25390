package atlas.journeys;

import static atlas.agents.Agent.*;
import static atlas.testing.Project.*;
import static atlas.testing.Script.*;
import static org.assertj.core.api.Assertions.assertThat;

import atlas.agents.testing.Call;
import atlas.agents.testing.Wiki;
import atlas.testing.Journey;
import org.junit.jupiter.api.Test;

class ServersJourneyTest extends Journey {
    private static final String TOKEN = "dummy-token-of-the-wiki";

    @Test
    void anAgentReadsTheWikiUnaskedButItsCommentWaitsForTheUserEvenUnderYes() {
        project.with("WIKI_TOKEN", TOKEN).started().planned("1.1 Greet in `src/a.txt`", "1.2 Wave in `src/b.txt`");
        var wiki = new Wiki(project.environment());
        wiki.configure("'agents': ['sisyphus', 'cerberus'], 'tools': ['page', 'comment'],"
                + " 'env': {'TOKEN': '${WIKI_TOKEN}'}");
        model.next(SISYPHUS, Call.of("wiki__page", "title", TOKEN), Call.of("wiki__comment", "text", "Started."));
        model.next(SISYPHUS, write("src/a.txt", "hello\n"), done());

        project.run(CHANGE, "--yes", "--check", "! env | grep of-the-wiki")
                .waitsAt("Sisyphus wants to write through an MCP server")
                .says("wiki for Sisyphus, Cerberus: page, comment", "\"text\" : \"Started.\"");
        assertThat(wiki.comments()).isEmpty();
        project.atlas("approve").waitsAt("Commit 1.1");
        project.atlas("approve").waitsAt("Commit 1.2");

        assertThat(wiki.comments()).containsExactly("Started.");
        assertThat(model.requestsOf(SISYPHUS).get(1).results().get(0)).endsWith("{\"title\":\"[secret]\"}");
        assertThat(model.last(SISYPHUS).body().get("tools").toString())
                .isEqualTo(model.requestsOf(SISYPHUS).get(0).body().get("tools").toString());
        assertThat(model.last(CERBERUS).tools()).contains("wiki__page").doesNotContain("wiki__comment");
        assertThat(model.last(ATLAS).tools()).doesNotContain("wiki__page");
        project.atlas("doctor").says("comment (writes; asks you), page");
    }
}
