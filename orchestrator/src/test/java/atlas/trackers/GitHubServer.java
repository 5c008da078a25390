package atlas.trackers;

import atlas.platform.Json;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The issues of acme/shop on a GitHub Enterprise Server. */
final class GitHubServer extends Loopback {
    static final String TOKEN = "dummy-token-for-github";
    static final String ISSUES = "/api/v3/repos/acme/shop/issues/";

    final List<ObjectNode> comments = new ArrayList<>();
    final Map<String, Answer> other = new HashMap<>();

    private final Map<String, ObjectNode> issues = new HashMap<>();

    /** Null for an app's token. */
    String user = "tester";

    Map<String, String> variables() {
        return Map.of("GH_HOST", url(), "GH_ENTERPRISE_TOKEN", TOKEN, "GH_TOKEN", "dummy-token-for-github.com");
    }

    ObjectNode issue(int number, String title, String body) {
        ObjectNode issue = Json.object()
                .put("title", title)
                .put("body", body)
                .put("state", "open")
                .put("html_url", url() + "/acme/shop/issues/" + number);
        issues.put(ISSUES + number, issue);
        return issue;
    }

    ObjectNode comment(String login, String body) {
        ObjectNode comment =
                Json.object().put("id", comments.size()).put("body", body).putNull("minimized");
        comment.put("created_at", "2026-03-04T10:00:00Z")
                .put("author_association", login.equals("tester") ? "MEMBER" : "NONE");
        comment.putObject("user").put("login", login).put("type", login.endsWith("[bot]") ? "Bot" : "User");
        comments.add(comment);
        return comment;
    }

    @Override
    Answer answer(Asked request) {
        String path = request.path();
        Answer missing = Answer.json(404, Map.of("message", "Not Found"));
        if (!request.login().equals("Bearer " + TOKEN)) {
            return request.login().isEmpty() ? missing : Answer.json(401, Map.of("message", "Bad credentials"));
        } else if (other.containsKey(path)) {
            return other.get(path);
        } else if (issues.containsKey(path)) {
            ObjectNode issue = issues.get(path).deepCopy();
            return Answer.json(200, request.accept().contains(".full+") ? issue : issue.without("body_html"));
        } else if (path.equals("/api/v3/user")) {
            return user == null
                    ? Answer.json(403, Map.of("message", "Resource not accessible by integration"))
                    : Answer.json(200, Map.of("login", user));
        } else if (request.method().equals("PATCH") && path.startsWith(ISSUES + "comments/")) {
            return Answer.json(
                    200,
                    comments.get(Integer.parseInt(path.replaceAll(".*/", "")))
                            .set("body", request.body().get("body")));
        } else if (!issues.containsKey(path.replaceFirst("/comments$", ""))) {
            return missing;
        } else if (request.method().equals("POST")) {
            return Answer.json(
                    201,
                    comment(
                            user == null ? "github-actions[bot]" : user,
                            request.body().get("body").asText()));
        }
        int size = Math.min(100, Integer.parseInt(request.query().getOrDefault("per_page", "30")));
        int page = Integer.parseInt(request.query().getOrDefault("page", "1"));
        Answer answer = Answer.json(200, slice(comments, (page - 1) * size, size));
        String link = "<%s%s?per_page=%d&page=".formatted(url(), path, size);
        return page * size >= comments.size()
                ? answer
                : answer.with("Link", link + "1>; rel=\"first\", " + link + (page + 1) + ">; rel=\"next\"");
    }
}
