package atlas.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import atlas.platform.Disk;
import atlas.platform.Environment;
import atlas.platform.Json;
import atlas.platform.Program;
import atlas.platform.Text;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A GitHub and an Azure DevOps on loopback, over bare repositories that real git serves. It refuses what they refuse:
 * a second open pull request, one with no commits, and a description that is too long.
 */
public final class Hub implements AutoCloseable {
    public static final String TOKEN = "dummy-token-of-the-hub";

    /** A pull request of either kind. */
    public static final class Request {
        public String repository = "";
        public int number;
        public String branch = "";
        public String base = "";
        public String title = "";
        public String body = "";
        public String state = "open";
        public boolean draft;
        /** The repository that has the branch, where that is a fork. */
        public String fork = "";

        String head = "";
    }

    private record Answer(int status, JsonNode json) {}

    private static final Pattern GIT = Pattern.compile("/(?:acme/([\\w-]+)\\.git|Main/Shop/_git/([\\w-]+))(/.*)");
    private static final Pattern GITHUB = Pattern.compile("/api/v3/repos/acme/([\\w-]+)(.*)");
    private static final Pattern AZURE = Pattern.compile("/Main/Shop/_apis/git/repositories/([\\w-]+)(.*)");

    public final List<Request> pulls = new CopyOnWriteArrayList<>();
    /** Each write to the API and each push, in order. */
    public final List<String> writes = new CopyOnWriteArrayList<>();

    public final Map<String, String> permissions = new HashMap<>();
    /** Whether git, too, needs the token. */
    public boolean closed;

    public boolean refusesPulls;
    public boolean keepsDrafts;

    private final Map<Integer, ObjectNode> issues = new HashMap<>();
    private final List<ObjectNode> comments = new CopyOnWriteArrayList<>();
    private final Map<String, String> urls = new HashMap<>();
    private final HttpServer server;
    private final Path folder;
    private final Environment environment;

    public Hub(Project project) {
        folder = Disk.io(() -> Files.createDirectories(project.path("../hub").normalize()));
        environment = project.environment();
        server = Disk.io(() -> HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0));
        server.createContext("/", this::serve);
        server.start();
        project.with("GITHUB_API_URL", url() + "/api/v3")
                .with("GH_TOKEN", TOKEN)
                .with("AZURE_DEVOPS_ORG_URL", url() + "/Main")
                .with("AZURE_DEVOPS_EXT_PAT", TOKEN);
    }

    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    /** Makes the repository in a folder a clone of acme/{@code name}. */
    public Hub hosts(Path clone, String name) {
        return hosts(clone, name, url() + "/acme/" + name + ".git");
    }

    public Hub hostsOnAzure(Path clone, String name) {
        return hosts(clone, name, url() + "/Main/Shop/_git/" + name);
    }

    /** A copy of a hosted repository on the same forge, and its address. */
    public String fork(String name, String fork) {
        copy(folder.resolve(name), fork, urlOf(name).replace("/" + name, "/" + fork));
        return urlOf(fork);
    }

    public Hub issue(int number, String title, String body) {
        issues.put(
                number,
                Json.object()
                        .put("number", number)
                        .put("title", title)
                        .put("body", body)
                        .put("state", "open"));
        return this;
    }

    public List<String> commentsOn(int number) {
        return comments.stream()
                .filter(comment -> comment.path("on").asInt() == number)
                .map(comment -> comment.path("body").asText())
                .toList();
    }

    /** Squashes, and deletes the branch. */
    public void merge(Request pull) {
        pull.head = git(pull.repository, "rev-parse", pull.branch);
        String squashed =
                git(pull.repository, "commit-tree", "-p", pull.base, "-m", pull.title, pull.branch + "^{tree}");
        git(pull.repository, "update-ref", "refs/heads/" + pull.base, squashed);
        git(pull.repository, "update-ref", "-d", "refs/heads/" + pull.branch);
        pull.state = "merged";
    }

    /** Runs git in a hosted repository. */
    public String git(String name, String... arguments) {
        return git(folder.resolve(name), arguments);
    }

    public String git(Path in, String... arguments) {
        Program.Exit exit = new Program(
                        Stream.concat(Stream.of("git"), Stream.of(arguments)).toList(), in, environment)
                .run();
        assertThat(exit.ok()).as(Arrays.toString(arguments) + ": " + exit.err()).isTrue();
        return exit.out().stripTrailing();
    }

    /** A fresh clone, beside the project. */
    public Path cloneOf(String name, Path into) {
        git(folder, "clone", "-q", name, into.toString());
        git(into, "remote", "set-url", "origin", urlOf(name));
        shortCut(into, name);
        return into;
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private Hub hosts(Path clone, String name, String url) {
        copy(clone, name, url);
        shortCut(clone, name);
        git(clone, "remote", "add", "-f", "origin", url);
        return this;
    }

    private void copy(Path repository, String name, String url) {
        git(folder, "clone", "-q", "--bare", "--template=", repository.toString(), name);
        append(folder.resolve(name + "/config"), "[http]\nreceivepack = true\n[receive]\nautogc = false\n");
        urls.put(name, url);
    }

    /** A read over HTTP takes eight processes. Where it needs no token, only pushes go that way. */
    private void shortCut(Path clone, String name) {
        if (!closed) {
            append(
                    clone.resolve(".git/config"),
                    "[url \"%s\"]\ninsteadOf = %s\n[url \"%2$s\"]\npushInsteadOf = %2$s\n"
                            .formatted(Disk.slashed(folder.resolve(name)), urlOf(name)));
        }
    }

    private String urlOf(String name) {
        return Objects.requireNonNull(urls.get(name));
    }

    private static void append(Path file, String text) {
        Disk.write(file, Text.read(file) + text);
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            String path = exchange.getRequestURI().getPath();
            String method = exchange.getRequestMethod();
            byte[] body = exchange.getRequestBody().readAllBytes();
            Matcher git = GIT.matcher(path);
            if (git.matches()) {
                serveGit(exchange, Objects.requireNonNullElse(git.group(1), git.group(2)), git.group(3), body);
                return;
            }
            JsonNode json = Json.MAPPER.readTree(body);
            Map<String, String> query = new HashMap<>();
            for (String pair :
                    Objects.toString(exchange.getRequestURI().getRawQuery(), "").split("&", -1)) {
                query.put(pair.replaceFirst("=.*", ""), URLDecoder.decode(pair.replaceFirst("[^=]*=?", ""), UTF_8));
            }
            Matcher github = GITHUB.matcher(path);
            Matcher azure = AZURE.matcher(path);
            Answer answer;
            if (azure.matches()) {
                answer = signedIn(exchange, basic("")) && query.containsKey("api-version")
                        ? azure(azure.group(1), method + " " + azure.group(2), query, json)
                        : refusal(401, "");
            } else if (!signedIn(exchange, "Bearer " + TOKEN)) {
                answer = refusal(401, "Bad credentials");
            } else if (github.matches()) {
                answer = github(github.group(1), method + " " + github.group(2), query, json);
            } else if (path.equals("/api/graphql")
                    && json.path("query").asText().contains("markPullRequestReadyForReview")) {
                pulls.get(Integer.parseInt(json.at("/variables/id").asText().substring("PR_".length()))).draft = false;
                answer = new Answer(200, Json.object().set("data", Json.object()));
            } else {
                answer = refusal(403, "Resource not accessible by integration");
            }
            if (!method.equals("GET") && answer.status() < 300) {
                writes.add(method + " " + path.replaceFirst(".*/(acme|repositories|api)/", ""));
            }
            byte[] bytes = Json.write(answer.json()).getBytes(UTF_8);
            exchange.getResponseHeaders().add("Content-Type", "application/json");
            exchange.sendResponseHeaders(answer.status(), bytes.length);
            exchange.getResponseBody().write(bytes);
        }
    }

    private Answer github(String name, String call, Map<String, String> query, JsonNode json) {
        int number = Integer.parseInt("0" + call.replaceAll("\\D", ""));
        if (call.startsWith("GET /collaborators/")) {
            String permission = permissions.get(call.split("/", -1)[2]);
            return permission == null
                    ? refusal(404, "Not Found")
                    : new Answer(200, Json.object().put("permission", permission));
        }
        return switch (call.replaceAll("\\d+", "N")) {
            case "GET " ->
                new Answer(
                        200,
                        Json.object()
                                .put("id", name.hashCode())
                                .put("full_name", "acme/" + name)
                                .put("default_branch", "main")
                                .set("owner", Json.object().put("login", "acme")));
            case "GET /pulls" ->
                list(pullsOf(name)
                        .filter(pull -> query.get("head").equals("acme:" + pull.branch))
                        .filter(pull -> pull.state.equals("open") || "all".equals(query.get("state")))
                        .map(this::onGitHub));
            case "POST /pulls" -> {
                String refusal = open(
                        name,
                        json.path("head_repo").asText().replace("acme/", ""),
                        json.path("head").asText().replace("acme:", ""),
                        json.path("base").asText(),
                        json.path("title").asText(),
                        json.path("body").asText(),
                        json.path("draft").asBoolean(),
                        65_536);
                yield refusal.isEmpty()
                        ? new Answer(201, onGitHub(pulls.get(pulls.size() - 1)))
                        : refusal(refusesPulls ? 403 : 422, refusal);
            }
            case "GET /pulls/N/commits" -> commits(pull(name, number), "sha");
            case "PATCH /pulls/N" -> {
                Request pull = pull(name, number);
                pull.body = json.path("body").asText();
                yield new Answer(200, onGitHub(pull));
            }
            case "GET /issues/N" ->
                issues.containsKey(number)
                        ? new Answer(
                                200,
                                issues.get(number)
                                        .put("html_url", "%s/acme/%s/issues/%d".formatted(url(), name, number)))
                        : refusal(404, "Not Found");
            case "GET /issues/N/comments" ->
                list(comments.stream().filter(comment -> comment.path("on").asInt() == number));
            case "POST /issues/N/comments" -> {
                ObjectNode comment = Json.object()
                        .put("id", comments.size())
                        .put("on", number)
                        .put("body", json.path("body").asText());
                comment.putObject("user").put("login", "github-actions[bot]").put("type", "Bot");
                comments.add(comment);
                yield new Answer(201, comment);
            }
            case "PATCH /issues/comments/N" ->
                new Answer(
                        200, comments.get(number).put("body", json.path("body").asText()));
            default -> refusal(404, "Not Found");
        };
    }

    private Answer azure(String name, String call, Map<String, String> query, JsonNode json) {
        int number = Integer.parseInt("0" + call.replaceAll("\\D", ""));
        if (json.path("description").asText().length() > 4_000) {
            return refusal(400, "A description for a pull request must not be longer than 4000 characters.");
        }
        return switch (call.replaceAll("\\d+", "N")) {
            case "GET " -> new Answer(200, Json.object().put("id", name).put("defaultBranch", "refs/heads/main"));
            case "GET /pullrequests" ->
                new Answer(
                        200,
                        Json.object()
                                .set(
                                        "value",
                                        list(pullsOf(name)
                                                        .filter(pull -> ("refs/heads/" + pull.branch)
                                                                        .equals(query.get(
                                                                                "searchCriteria.sourceRefName"))
                                                                || pull.fork.equals(
                                                                        query.get("searchCriteria.sourceRepositoryId")))
                                                        .map(pull -> onAzure(pull)
                                                                .put(
                                                                        "description",
                                                                        pull.body.substring(
                                                                                0, Math.min(400, pull.body.length())))))
                                                .json()));
            case "GET /pullrequests/N" -> new Answer(200, onAzure(pull(name, number)));
            case "GET /pullrequests/N/commits" ->
                new Answer(
                        200,
                        Json.object()
                                .set(
                                        "value",
                                        commits(pull(name, number), "commitId").json()));
            case "POST /pullrequests" -> {
                String refusal = open(
                        name,
                        json.at("/forkSource/repository/id").asText(),
                        json.path("sourceRefName").asText().substring("refs/heads/".length()),
                        json.path("targetRefName").asText().substring("refs/heads/".length()),
                        json.path("title").asText(),
                        json.path("description").asText(),
                        json.path("isDraft").asBoolean(),
                        4_000);
                yield refusal.isEmpty() ? new Answer(201, onAzure(pulls.get(pulls.size() - 1))) : refusal(409, refusal);
            }
            case "PATCH /pullrequests/N" -> {
                Request pull = pull(name, number);
                pull.body = json.path("description").asText(pull.body);
                pull.draft = keepsDrafts || json.path("isDraft").asBoolean(pull.draft);
                yield new Answer(200, onAzure(pull));
            }
            default -> refusal(404, "");
        };
    }

    /** Returns why not, or nothing. */
    private String open(
            String name, String fork, String branch, String base, String title, String body, boolean draft, int limit) {
        if (refusesPulls) {
            return "GitHub Actions is not permitted to create or approve pull requests.";
        } else if (pullsOf(name)
                .anyMatch(pull -> pull.branch.equals(branch) && pull.state.equals("open") && pull.fork.equals(fork))) {
            return "A pull request already exists.";
        } else if (git(fork.isEmpty() ? name : fork, "rev-list", base + ".." + branch, "--")
                .isEmpty()) {
            return "No commits between them.";
        } else if (body.length() > limit) {
            return "The body is too long.";
        }
        var pull = new Request();
        pull.repository = name;
        pull.fork = fork;
        pull.number = 101 + pulls.size();
        pull.branch = branch;
        pull.base = base;
        pull.title = title;
        pull.body = body;
        pull.draft = draft;
        pulls.add(pull);
        return "";
    }

    private Answer commits(Request merged, String field) {
        return list(git(merged.repository, "rev-list", merged.base + ".." + merged.head)
                .lines()
                .map(id -> Json.object().put(field, id)));
    }

    private ObjectNode onGitHub(Request pull) {
        ObjectNode json = Json.object()
                .put("number", pull.number)
                .put("node_id", "PR_" + pulls.indexOf(pull))
                .put("html_url", "%s/acme/%s/pull/%d".formatted(url(), pull.repository, pull.number))
                .put("state", pull.state.equals("open") ? "open" : "closed")
                .put("merged_at", pull.state.equals("merged") ? "2026-01-01T00:00:00Z" : null)
                .put("draft", pull.draft)
                .put("body", pull.body.isEmpty() ? null : pull.body);
        json.putObject("base").put("ref", pull.base);
        json.putObject("head")
                .put("ref", pull.branch)
                .put("sha", pull.head)
                .putObject("repo")
                .put("id", (pull.fork.isEmpty() ? pull.repository : pull.fork).hashCode());
        return json;
    }

    private ObjectNode onAzure(Request pull) {
        return Json.object()
                .put("pullRequestId", pull.number)
                .put("status", pull.state.equals("open") ? "active" : "completed")
                .put("isDraft", pull.draft)
                .put("targetRefName", "refs/heads/" + pull.base)
                .put("description", pull.body)
                .<ObjectNode>set(
                        "forkSource",
                        pull.fork.isEmpty() ? null : Json.object().put("name", "refs/heads/" + pull.branch))
                .set("lastMergeSourceCommit", Json.object().put("commitId", pull.head));
    }

    private void serveGit(HttpExchange exchange, String name, String rest, byte[] body) throws IOException {
        if (closed && !signedIn(exchange, basic("x-access-token"))) {
            exchange.sendResponseHeaders(403, -1);
            return;
        }
        if (rest.equals("/git-receive-pack")) {
            writes.add("push " + name);
        }
        Environment cgi = environment
                .with("GIT_PROJECT_ROOT", folder.toString())
                .with("GIT_HTTP_EXPORT_ALL", "1")
                .with("PATH_INFO", "/" + name + rest)
                .with("REQUEST_METHOD", exchange.getRequestMethod())
                .with("QUERY_STRING", Objects.toString(exchange.getRequestURI().getRawQuery(), ""))
                .with("CONTENT_TYPE", header(exchange, "Content-Type"))
                .with("HTTP_CONTENT_ENCODING", header(exchange, "Content-Encoding"))
                .with("GIT_PROTOCOL", header(exchange, "Git-Protocol"));
        String[] reply = new String(
                        new Program(List.of("git", "http-backend"), folder, cgi)
                                .input(body)
                                .run()
                                .bytes(),
                        ISO_8859_1)
                .split("\r\n\r\n", 2);
        reply[0].lines()
                .map(line -> line.split(": ", 2))
                .forEach(header -> exchange.getResponseHeaders().add(header[0], header[1]));
        exchange.sendResponseHeaders(200, 0);
        exchange.getResponseBody().write(reply[1].getBytes(ISO_8859_1));
    }

    private Stream<Request> pullsOf(String name) {
        return pulls.stream().filter(pull -> pull.repository.equals(name));
    }

    private Request pull(String name, int number) {
        return pullsOf(name).filter(pull -> pull.number == number).findFirst().orElseThrow();
    }

    private static boolean signedIn(HttpExchange exchange, String login) {
        return header(exchange, "Authorization").equals(login);
    }

    private static String header(HttpExchange exchange, String name) {
        return Objects.toString(exchange.getRequestHeaders().getFirst(name), "");
    }

    private static String basic(String user) {
        return "Basic " + Base64.getEncoder().encodeToString((user + ":" + TOKEN).getBytes(UTF_8));
    }

    private static Answer list(Stream<ObjectNode> items) {
        ArrayNode array = Json.MAPPER.createArrayNode();
        items.forEach(array::add);
        return new Answer(200, array);
    }

    private static Answer refusal(int status, String message) {
        return new Answer(status, Json.object().put("message", message));
    }
}
