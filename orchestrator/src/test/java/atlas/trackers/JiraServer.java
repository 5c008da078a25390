package atlas.trackers;

import static java.nio.charset.StandardCharsets.UTF_8;

import atlas.platform.Json;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Jira's REST API 2, as Cloud or as Data Center under a context path. It gives two comments a page. */
public final class JiraServer extends Loopback {
    public static final String TOKEN = "dummy-token-for-jira";

    public final Map<String, ObjectNode> issues = new HashMap<>();
    public final List<ObjectNode> comments = new ArrayList<>();

    private final Map<String, Answer> files = new HashMap<>();
    private final boolean cloud;
    private final String context;

    public JiraServer(boolean cloud) {
        this(cloud, cloud ? "" : "/jira");
    }

    JiraServer(boolean cloud, String context) {
        this.cloud = cloud;
        this.context = context;
    }

    public Map<String, String> variables() {
        return cloud
                ? Map.of("JIRA_URL", url() + context, "JIRA_USERNAME", "test@example.com", "JIRA_API_TOKEN", TOKEN)
                : Map.of("JIRA_URL", url() + context + "/", "JIRA_PERSONAL_TOKEN", TOKEN);
    }

    public ObjectNode issue(String key, String summary, String html) {
        ObjectNode issue = Json.object().put("key", key);
        issue.withObject("/fields").put("summary", summary).put("description", "h2. Wiki markup");
        issue.withObject("/fields/issuetype").put("name", "Story");
        issue.withObject("/renderedFields").put("description", html);
        issues.put(key, issue);
        return issue;
    }

    /** {@code html} is null for the types that Jira does not render. */
    public void custom(String key, String name, String type, Object value, String html) {
        ObjectNode issue = issues.get(key);
        String id = "customfield_" + (10000 + issue.path("names").size());
        issue.withObject("/fields").set(id, Json.MAPPER.valueToTree(value));
        issue.withObject("/renderedFields").put(id, html);
        issue.withObject("/names").put(id, name);
        issue.withObject("/schema/" + id).put("custom", type);
    }

    public void comment(String text) {
        ObjectNode comment = Json.object().put("id", String.valueOf(comments.size()));
        comment.put("created", "2026-03-04T10:00:00.000+0000")
                .putObject("author")
                .put("displayName", "Reporter");
        comments.add(written(comment, text));
    }

    public void attach(String key, String name, Answer content) {
        String path = cloud
                ? "/rest/api/2/attachment/content/" + files.size()
                : "/secure/attachment/" + files.size() + "/file";
        files.put(path, content);
        // A site gives its canonical host here, whichever one it was asked by.
        issues.get(key)
                .withArray("/fields/attachment")
                .addObject()
                .put("filename", name)
                .put("content", "http://127.0.0.1:1" + context + path);
    }

    @Override
    Answer answer(Asked request) {
        String expected = cloud
                ? "Basic " + Base64.getEncoder().encodeToString(("test@example.com:" + TOKEN).getBytes(UTF_8))
                : "Bearer " + TOKEN;
        boolean known = request.login().equals(expected);
        if (!request.path().startsWith(context + "/")) {
            return Answer.page(404);
        }
        String path = request.path().substring(context.length());
        if (path.endsWith("/myself")) {
            return known ? Answer.json(200, Map.of("displayName", "Test")) : Answer.page(401);
        }
        if (path.endsWith("/serverInfo")) {
            return Answer.json(200, Map.of("baseUrl", "https://acme.atlassian.net"));
        }
        if (known && files.containsKey(path)) {
            return files.get(path);
        }
        if (known && path.equals(cloud ? "/rest/api/2/search/jql" : "/rest/api/2/search")) {
            boolean understood = request.query().get("jql").startsWith(cloud ? "parent = " : "\"Epic Link\" = ");
            return Answer.json(understood ? 200 : 400, Map.of("issues", List.of(Map.of("key", "SHOP-1"))));
        }
        String[] parts = (path.replace("/rest/api/2/issue/", "") + "//").split("/", -1);
        if (!known || !issues.containsKey(parts[0])) {
            Answer hidden = Answer.json(
                    404,
                    Map.of("errorMessages", List.of("Issue does not exist or you do not have permission to see it.")));
            return known || cloud || request.login().isEmpty()
                    ? hidden
                    : hidden.with("X-Seraph-LoginReason", "AUTHENTICATED_FAILED");
        }
        return switch (request.method() + " " + parts[1]) {
            case "GET " ->
                Answer.json(200, expanded(issues.get(parts[0]), request, "renderedFields", "names", "schema"));
            case "GET remotelink" -> Answer.json(200, issues.get(parts[0]).withArray("/remote"));
            case "GET comment" ->
                Answer.json(
                        200,
                        Map.of(
                                "total",
                                comments.size(),
                                "comments",
                                slice(comments, Integer.parseInt(request.query().get("startAt")), 2).stream()
                                        .map(comment -> expanded(comment, request, "renderedBody"))
                                        .toList()));
            case "POST comment" -> {
                comment(request.body().path("body").asText());
                yield Answer.json(201, Map.of());
            }
            case "PUT comment" ->
                Answer.json(
                        200,
                        written(
                                comments.get(Integer.parseInt(parts[2])),
                                request.body().path("body").asText()));
            default -> Answer.page(405);
        };
    }

    private static ObjectNode written(ObjectNode comment, String wiki) {
        return comment.put("body", wiki)
                .put("renderedBody", "<p>" + wiki.replace("\\", "").replace("\n\n", "</p><p>") + "</p>");
    }

    private static ObjectNode expanded(ObjectNode whole, Asked request, String... parts) {
        ObjectNode copy = whole.deepCopy();
        for (String part : parts) {
            if (!request.query().getOrDefault("expand", "").contains(part)) {
                copy.remove(part);
            }
        }
        return copy;
    }
}
