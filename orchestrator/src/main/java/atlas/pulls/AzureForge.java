package atlas.pulls;

import atlas.platform.Json;
import atlas.platform.Once;
import atlas.trackers.Remote;
import atlas.trackers.Service;
import atlas.trackers.Urls;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;

/** Pull requests in Azure Repos. */
final class AzureForge implements Forge {
    private static final String HEADS = "refs/heads/";

    private final Remote.OnAzure remote;
    private final Service service;
    private final Once<JsonNode> target;
    private final Once<JsonNode> source;

    AzureForge(Remote.OnAzure from, Remote.OnAzure remote, Service service) {
        this.remote = remote;
        this.service = service;
        this.target = new Once<>(() -> service.get(path("")).json());
        this.source = from.equals(remote)
                ? target
                : new Once<>(() -> service.get(from.path() + version()).json());
    }

    @Override
    public int bodyLimit() {
        return 4_000;
    }

    @Override
    public String defaultBranch() {
        return branch(target.get().path("defaultBranch"));
    }

    @Override
    public boolean isDefault(String branch) {
        return branch.equals(defaultBranch())
                || branch.equals(branch(source.get().path("defaultBranch")));
    }

    /** A fork's branch is named in {@code forkSource}, which no search takes. */
    @Override
    public Optional<Pull> find(String branch) {
        String search = fork().map(id -> "sourceRepositoryId=" + Urls.encode(id) + "&$top=1000")
                .orElse("sourceRefName=" + Urls.encode(HEADS + branch));
        return service.get(path("/pullrequests") + "&searchCriteria.status=all&searchCriteria." + search)
                .json()
                .path("value")
                .valueStream()
                .filter(pull -> fork().isPresent()
                        ? pull.at("/forkSource/name").asText().equals(HEADS + branch)
                        : !pull.hasNonNull("forkSource"))
                .map(this::pull)
                .max(Pull.RANK)
                // A list cuts each description at 400 characters.
                .map(listed -> pull(service.get(path(listed)).json()));
    }

    @Override
    public List<String> commits(Pull pull) {
        return service.get(path("/pullrequests/" + pull.number() + "/commits") + "&$top=500")
                .json()
                .path("value")
                .valueStream()
                .map(commit -> commit.path("commitId").asText())
                .toList();
    }

    @Override
    public Pull open(String branch, String base, String title, String body, boolean draft) {
        ObjectNode request = Json.object()
                .put("sourceRefName", HEADS + branch)
                .put("targetRefName", HEADS + base)
                .put("title", title)
                .put("description", body)
                .put("isDraft", draft);
        fork().ifPresent(id -> request.withObject("/forkSource/repository").put("id", id));
        return pull(service.send("POST", path("/pullrequests"), request).json());
    }

    @Override
    public void describe(Pull pull, String body) {
        service.send("PATCH", path(pull), Json.object().put("description", body))
                .require();
    }

    /** Microsoft's own clients do it this way, but the API's description allows a server to ignore it silently. */
    @Override
    public void markReady(Pull pull) {
        Pull after = pull(service.send("PATCH", path(pull), Json.object().put("isDraft", false))
                .json());
        if (after.draft()) {
            throw pull.stillADraft("Azure DevOps accepted the request and changed nothing.");
        }
    }

    /** The id of the repository that has the branches, where that is another one. */
    private Optional<String> fork() {
        return Optional.of(source.get().path("id").asText())
                .filter(id -> !id.equals(target.get().path("id").asText()));
    }

    private static String branch(JsonNode ref) {
        return ref.asText().replaceFirst("^" + HEADS, "");
    }

    private String path(Pull pull) {
        return path("/pullrequests/" + pull.number());
    }

    private String path(String rest) {
        return remote.path() + rest + version();
    }

    private String version() {
        return "?api-version=" + remote.site().version();
    }

    private Pull pull(JsonNode json) {
        int number = json.path("pullRequestId").asInt();
        return new Pull(
                number,
                "",
                remote.url() + "/pullrequest/" + number,
                switch (json.path("status").asText()) {
                    case "completed" -> Pull.State.MERGED;
                    case "abandoned" -> Pull.State.CLOSED;
                    default -> Pull.State.OPEN;
                },
                json.path("isDraft").asBoolean(),
                branch(json.path("targetRefName")),
                json.at("/lastMergeSourceCommit/commitId").asText(),
                json.path("description").asText(""));
    }
}
