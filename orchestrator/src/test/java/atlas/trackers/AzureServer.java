package atlas.trackers;

import static java.nio.charset.StandardCharsets.UTF_8;

import atlas.platform.Json;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The work items of the project "Web Shop" on an Azure DevOps Server. It gives two comments a page. */
final class AzureServer extends Loopback {
    static final String TOKEN = "dummy-token-for-azure";

    final List<ObjectNode> comments = new ArrayList<>();

    private final Map<String, ObjectNode> items = new HashMap<>();
    private final Map<String, Object> definitions = new HashMap<>();

    String collection() {
        return url() + "/tfs/Main";
    }

    Map<String, String> variables() {
        return Map.of("AZURE_DEVOPS_ORG_URL", collection(), "AZURE_DEVOPS_EXT_PAT", TOKEN);
    }

    ObjectNode item(int id, String title, String html) {
        ObjectNode item = Json.object().put("id", id);
        item.withObject("/fields")
                .put("System.Title", title)
                .put("System.TeamProject", "Web Shop")
                .put("System.Rev", 41);
        items.put(String.valueOf(id), item);
        field(item, "System.Description", "Description", "html", html);
        return item;
    }

    void field(ObjectNode item, String id, String name, String type, String value) {
        item.withObject("/fields").put(id, value);
        definitions.put(id, Map.of("referenceName", id, "name", name, "type", type));
    }

    void relate(ObjectNode item, String kind, String name, String path) {
        item.withArray("/relations")
                .addObject()
                .put("rel", kind)
                .put("url", collection() + path)
                .putObject("attributes")
                .put("name", name);
    }

    ObjectNode comment(String html) {
        ObjectNode comment =
                Json.object().put("id", comments.size()).put("text", html).put("createdDate", "2026-03-04T10:00:00Z");
        comment.putObject("createdBy").put("displayName", "Reporter");
        comments.add(comment);
        return comment;
    }

    @Override
    Answer answer(Asked request) {
        if (!request.login().equals("Basic " + Base64.getEncoder().encodeToString((":" + TOKEN).getBytes(UTF_8)))) {
            return Answer.page(203);
        }
        String path = request.path().replaceFirst("^/tfs/Main", "");
        String last = path.replaceAll(".*/", "");
        boolean comment = path.matches("/Web Shop/_apis/wit/workItems/\\d+/comments(/\\d+)?");
        if (!request.query().getOrDefault("api-version", "").equals(comment ? "6.0-preview.3" : "6.0")) {
            return Answer.json(
                    400, Map.of("message", "The requested REST API version is out of range for this server."));
        } else if (path.startsWith("/_apis/wit/attachments/")) {
            return Answer.file(("The file " + last).getBytes(UTF_8));
        } else if (path.equals("/Web Shop/_apis/wit/fields")) {
            return Answer.json(200, Map.of("value", definitions.values()));
        } else if (path.startsWith("/_apis/wit/workitems/") && items.containsKey(last)) {
            ObjectNode item = items.get(last).deepCopy();
            return Answer.json(200, request.query().containsKey("$expand") ? item : item.without("relations"));
        } else if (!comment) {
            return Answer.json(
                    404,
                    Map.of(
                            "message",
                            "TF401232: Work item " + last
                                    + " does not exist, or you do not have permissions to read it."));
        } else if (request.method().equals("POST")) {
            return Answer.json(200, comment(request.body().get("text").asText()));
        } else if (request.method().equals("PATCH")) {
            return Answer.json(
                    200,
                    comments.get(Integer.parseInt(last))
                            .set("text", request.body().get("text")));
        }
        int from = Integer.parseInt(
                request.query().getOrDefault("continuationToken", "+/=0").replace("+/=", ""));
        ObjectNode page =
                Json.object().put("continuationToken", from + 2 < comments.size() ? "+/=" + (from + 2) : null);
        page.putArray("comments").addAll(slice(comments, from, 2));
        return Answer.json(200, page);
    }
}
