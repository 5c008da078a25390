package atlas.pulls;

import atlas.platform.Json;
import atlas.trackers.Remote;
import atlas.trackers.Service;
import atlas.trackers.Urls;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Pull requests in Azure Repos. */
record AzureForge(Remote.OnAzure remote, Service service) implements Forge {
    private static final String HEADS = "refs/heads/";

    @Override
    public int bodyLimit() {
        return 4_000;
    }

    @Override
    public String defaultBranch() {
        return branch(service.get(path("")).json().path("defaultBranch"));
    }

    @Override
    public Optional<Pull> find(String branch) {
        return service.get(path("/pullrequests") + "&searchCriteria.status=all&searchCriteria.sourceRefName="
                        + Urls.encode(HEADS + branch))
                .json()
                .path("value")
                .valueStream()
                .filter(pull -> !pull.hasNonNull("forkSource"))
                .map(this::pull)
                .max(Comparator.comparing((Pull pull) -> pull.state() == Pull.State.OPEN)
                        .thenComparing(Pull::number))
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
        return pull(service.send(
                        "POST",
                        path("/pullrequests"),
                        Json.object()
                                .put("sourceRefName", HEADS + branch)
                                .put("targetRefName", HEADS + base)
                                .put("title", title)
                                .put("description", body)
                                .put("isDraft", draft))
                .json());
    }

    @Override
    public void describe(Pull pull, String body) {
        var unused = service.send("PATCH", path(pull), Json.object().put("description", body))
                .json();
    }

    @Override
    public void markReady(Pull pull) {
        var unused = service.send("PATCH", path(pull), Json.object().put("isDraft", false))
                .json();
    }

    private static String branch(JsonNode ref) {
        return ref.asText().replaceFirst("^" + HEADS, "");
    }

    private String path(Pull pull) {
        return path("/pullrequests/" + pull.number());
    }

    private String path(String rest) {
        return remote.path() + rest + "?api-version=" + remote.site().version();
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
