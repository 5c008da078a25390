package atlas.pulls;

import atlas.platform.Json;
import atlas.platform.Problem;
import atlas.trackers.Remote;
import atlas.trackers.Reply;
import atlas.trackers.Service;
import atlas.trackers.Urls;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Pull requests on GitHub. */
final class GitHubForge implements Forge {
    private final Remote.OnGitHub remote;
    private final Service service;
    private @Nullable JsonNode repository;

    GitHubForge(Remote.OnGitHub remote, Service service) {
        this.remote = remote;
        this.service = service;
    }

    @Override
    public int bodyLimit() {
        return 65_536;
    }

    @Override
    public String defaultBranch() {
        return repository().path("default_branch").asText();
    }

    @Override
    public Optional<Pull> find(String branch) {
        // After a transfer the remote's URL still works, but the filter needs the new owner.
        String head = repository().at("/owner/login").asText() + ":" + branch;
        return service.get(remote.path() + "/pulls?state=all&per_page=100&head=" + Urls.encode(head))
                .json()
                .valueStream()
                .filter(pull -> pull.at("/head/ref").asText().equals(branch)
                        && pull.at("/head/repo/id").equals(repository().path("id")))
                .map(GitHubForge::pull)
                .max(Comparator.comparing((Pull pull) -> pull.state() == Pull.State.OPEN)
                        .thenComparing(Pull::number));
    }

    @Override
    public List<String> commits(Pull pull) {
        return service.list(remote.path() + "/pulls/" + pull.number() + "/commits").stream()
                .map(commit -> commit.path("sha").asText())
                .toList();
    }

    @Override
    public Pull open(String branch, String base, String title, String body, boolean draft) {
        return pull(service.send(
                        "POST",
                        remote.path() + "/pulls",
                        Json.object()
                                .put("head", branch)
                                .put("base", base)
                                .put("title", title)
                                .put("body", body)
                                .put("draft", draft))
                .json());
    }

    @Override
    public void describe(Pull pull, String body) {
        var unused = service.send(
                        "PATCH",
                        remote.path() + "/pulls/" + pull.number(),
                        Json.object().put("body", body))
                .json();
    }

    /** Only GraphQL can do this. It reports a refusal with status 200. */
    @Override
    public void markReady(Pull pull) {
        ObjectNode request = Json.object()
                .put(
                        "query",
                        "mutation($id:ID!){markPullRequestReadyForReview(input:{pullRequestId:$id}){clientMutationId}}");
        request.putObject("variables").put("id", pull.node());
        Reply reply = service.send("POST", remote.site().api().replaceFirst("/v3$", "") + "/graphql", request);
        if (reply.json().has("errors")) {
            throw Problem.failed(
                    "GitHub would not mark %s as ready for review.".formatted(pull.url()),
                    reply.message(),
                    "mark it as ready there, then run the same command");
        }
    }

    private JsonNode repository() {
        if (repository == null) {
            repository = service.get(remote.path()).json();
        }
        return repository;
    }

    private static Pull pull(JsonNode json) {
        return new Pull(
                json.path("number").asInt(),
                json.path("node_id").asText(),
                json.path("html_url").asText(),
                json.path("state").asText().equals("open")
                        ? Pull.State.OPEN
                        : json.hasNonNull("merged_at") ? Pull.State.MERGED : Pull.State.CLOSED,
                json.path("draft").asBoolean(),
                json.at("/base/ref").asText(),
                json.at("/head/sha").asText(),
                json.path("body").asText(""));
    }
}
