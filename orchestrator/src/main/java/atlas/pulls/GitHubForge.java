package atlas.pulls;

import atlas.platform.Json;
import atlas.platform.Once;
import atlas.trackers.Remote;
import atlas.trackers.Reply;
import atlas.trackers.Service;
import atlas.trackers.Urls;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;

/** Pull requests on GitHub. */
final class GitHubForge implements Forge {
    private final Remote.OnGitHub remote;
    private final Service service;
    private final Once<JsonNode> target;
    private final Once<JsonNode> source;

    GitHubForge(Remote.OnGitHub from, Remote.OnGitHub remote, Service service) {
        this.remote = remote;
        this.service = service;
        this.target = new Once<>(() -> service.get(remote.path()).json());
        this.source = from.equals(remote)
                ? target
                : new Once<>(() -> service.get(from.path()).json());
    }

    @Override
    public int bodyLimit() {
        return 65_536;
    }

    @Override
    public String defaultBranch() {
        return target.get().path("default_branch").asText();
    }

    @Override
    public boolean isDefault(String branch) {
        return branch.equals(defaultBranch())
                || branch.equals(source.get().path("default_branch").asText());
    }

    @Override
    public Optional<Pull> find(String branch) {
        return service.get(remote.path() + "/pulls?state=all&per_page=100&head=" + Urls.encode(head(branch)))
                .json()
                .valueStream()
                .filter(pull -> pull.at("/head/ref").asText().equals(branch)
                        && pull.at("/head/repo/id").equals(source.get().path("id")))
                .map(GitHubForge::pull)
                .max(Pull.RANK);
    }

    @Override
    public List<String> commits(Pull pull) {
        return service.list(remote.path() + "/pulls/" + pull.number() + "/commits").stream()
                .map(commit -> commit.path("sha").asText())
                .toList();
    }

    @Override
    public Pull open(String branch, String base, String title, String body, boolean draft) {
        ObjectNode request = Json.object()
                .put("head", head(branch))
                .put("base", base)
                .put("title", title)
                .put("body", body)
                .put("draft", draft);
        if (!source.get().equals(target.get())) {
            // The owner alone does not tell where one organization has both.
            request.set("head_repo", source.get().path("full_name"));
        }
        return pull(service.send("POST", remote.path() + "/pulls", request).json());
    }

    @Override
    public void describe(Pull pull, String body) {
        service.send(
                        "PATCH",
                        remote.path() + "/pulls/" + pull.number(),
                        Json.object().put("body", body))
                .require();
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
            throw pull.stillADraft(reply.message());
        }
    }

    /** After a transfer the remote's URL still works, but this needs the new owner. */
    private String head(String branch) {
        return source.get().at("/owner/login").asText() + ":" + branch;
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
