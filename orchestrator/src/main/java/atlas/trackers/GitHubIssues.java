package atlas.trackers;

import static java.util.stream.Collectors.joining;

import atlas.platform.Environment;
import atlas.platform.Json;
import atlas.platform.Once;
import atlas.platform.Problem;
import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.Jsoup;

/** GitHub's issues, and its pull requests as far as they are issues too. */
record GitHubIssues(Environment environment, Supplier<List<Remote>> remotes, Consumer<String> notices)
        implements Tracker {
    private static final String REPOSITORY = "\\w[\\w.-]{0,99}/[\\w.-]{1,100}";
    private static final Pattern KEY = Pattern.compile("(" + REPOSITORY + ")?#(\\d+)");
    private static final Pattern PAGE =
            Pattern.compile("(https?://[^/]+/" + REPOSITORY + ")/(?:issues|pull)/(\\d+)(?:[/?#].*)?");
    private static final Pattern UPLOAD =
            Pattern.compile("/user-attachments/.+|/storage/user/.+|/[^/]+/[^/]+/(?:assets|files)/\\d+/.+");

    @Override
    public String name() {
        return "GitHub";
    }

    @Override
    public List<String> variables() {
        return List.of(
                "GH_HOST",
                "GH_REPO",
                "GH_TOKEN",
                "GH_ENTERPRISE_TOKEN",
                "GITHUB_API_URL",
                "GITHUB_SERVER_URL",
                "GITHUB_REPOSITORY",
                "GITHUB_TOKEN",
                "GITHUB_ENTERPRISE_TOKEN");
    }

    @Override
    public String keys() {
        // With a zero first, it is a colour.
        return "(?:" + REPOSITORY + ")?#[1-9]\\d*";
    }

    @Override
    public Optional<Item> item(String mention) {
        Matcher page = PAGE.matcher(mention);
        if (page.matches()) {
            return onGitHub(page.group(1)).map(repository -> new Ticket(repository, page.group(2)));
        }
        Matcher key = KEY.matcher(mention);
        if (!key.matches()) {
            return Optional.empty();
        }
        return (key.group(1) == null ? Optional.of(meant(mention)) : named(key.group(1)))
                .map(repository -> new Ticket(repository, key.group(2)));
    }

    @Override
    public Optional<String> setUp() {
        GitHubSite site = GitHubSite.all(environment).get(0);
        Login login = site.service(environment, notices).login;
        return login.header().map(unused -> "GitHub at %s, %s".formatted(site.web(), login.inWords()));
    }

    private Optional<Remote.OnGitHub> onGitHub(String url) {
        return Remote.of(url, environment)
                .filter(Remote.OnGitHub.class::isInstance)
                .map(Remote.OnGitHub.class::cast);
    }

    private Optional<Remote.OnGitHub> named(String ownerAndName) {
        return onGitHub(GitHubSite.all(environment).get(0).web() + "/" + ownerAndName);
    }

    /** As with {@code gh}, GH_REPO outranks the remotes. A job of GitHub Actions may have none. */
    private Remote.OnGitHub meant(String number) {
        Optional<Remote.OnGitHub> chosen = environment
                .get("GH_REPO")
                .flatMap(name -> name.matches(REPOSITORY) ? named(name) : onGitHub("https://" + name));
        List<Remote.OnGitHub> found = chosen.map(List::of)
                .orElseGet(() -> remotes.get().stream()
                        .filter(Remote.OnGitHub.class::isInstance)
                        .map(Remote.OnGitHub.class::cast)
                        .toList());
        if (found.size() > 1) {
            List<String> keys = found.stream()
                    .map(each -> each.owner() + "/" + each.name() + number)
                    .toList();
            throw Problem.usage(
                    "Which %s do you mean?".formatted(number),
                    "It could be %s.".formatted(String.join(" or ", keys)),
                    "atlas run " + keys.get(0));
        }
        return found.stream()
                .findFirst()
                .or(() -> environment.get("GITHUB_REPOSITORY").flatMap(this::named))
                .orElseThrow(() -> Problem.usage(
                        Trackers.cannotRead(number),
                        "No remote here is on GitHub or Azure DevOps. A host of your own counts once GH_HOST or"
                                + " AZURE_DEVOPS_ORG_URL names it.",
                        "atlas run <owner>/<repository>" + number));
    }

    private final class Ticket extends Item {
        private final Remote.OnGitHub repository;
        private final String number;
        private final Once<Service> service;

        Ticket(Remote.OnGitHub repository, String number) {
            this.repository = repository;
            this.number = number;
            this.service = new Once<>(() -> repository.service(environment, notices));
        }

        @Override
        public Source source() {
            return new Source(
                    repository.owner() + "/" + repository.name() + "#" + number,
                    repository.url() + "/issues/" + number);
        }

        @Override
        Service service() {
            return service.get();
        }

        @Override
        Issue read() {
            JsonNode json = service().get(path()).json();
            // A transferred issue redirects, and has a new repository and number.
            Ticket now = ticket(json);
            Issue issue = described(json);
            uploads(issue, json);
            List<JsonNode> comments = service().list(now.path() + "/comments");
            List<JsonNode> shown = comments.stream()
                    .filter(comment -> !comment.hasNonNull("minimized"))
                    .toList();
            issue.discussed(shown.stream().map(GitHubIssues::comment).toList());
            shown.forEach(comment -> uploads(issue, comment));
            if (shown.size() < comments.size()) {
                issue.leaveOut("the comments that are hidden on GitHub");
            }
            if (json.has("pull_request")) {
                issue.leaveOut("the diff and the reviews of this pull request");
            }
            if (json.hasNonNull("parent_issue_url")) {
                issue.optional(
                        "its parent",
                        () -> link(
                                issue,
                                "parent",
                                service().get(now.path() + "/parent").json()));
            }
            related(issue, "sub-issue", json.at("/sub_issues_summary/total"), now.path() + "/sub_issues");
            JsonNode dependencies = json.path("issue_dependencies_summary");
            related(
                    issue,
                    "blocked by",
                    dependencies.path("total_blocked_by"),
                    now.path() + "/dependencies/blocked_by");
            related(issue, "blocks", dependencies.path("total_blocking"), now.path() + "/dependencies/blocking");
            mentioned(issue, json);
            return issue;
        }

        private Ticket ticket(JsonNode issue) {
            return (Ticket) item(issue.path("html_url").asText()).orElse(this);
        }

        private Issue described(JsonNode json) {
            Issue issue = new Issue(ticket(json).source(), json.path("title").asText())
                    .fact(
                            "Type",
                            json.has("pull_request")
                                    ? "Pull request"
                                    : json.at("/type/name").asText(""))
                    .fact("Status", json.path("state").asText())
                    .fact("Labels", names(json.path("labels")))
                    .fact("Milestone", json.at("/milestone/title").asText(""))
                    .text("Description", json.path("body").asText(""));
            for (JsonNode field : json.path("issue_field_values")) {
                issue.fact(
                        field.path("issue_field_name").asText("Field"),
                        field.hasNonNull("multi_select_options")
                                ? names(field.path("multi_select_options"))
                                : field.at("/single_select_option/name")
                                        .asText(field.path("value").asText("")));
            }
            return issue;
        }

        private void related(Issue issue, String relation, JsonNode count, String path) {
            if (count.asInt() > 0) {
                issue.optional(
                        "the list \"%s\"".formatted(relation),
                        () -> service().list(path).forEach(linked -> link(issue, relation, linked)));
            }
        }

        private void link(Issue issue, String relation, JsonNode linked) {
            issue.link(relation, ticket(linked).source().key(), () -> described(linked));
        }

        /** Anyone may write an issue, so it cannot have another repository's read with the user's token. */
        private void mentioned(Issue issue, JsonNode json) {
            String own = issue.source().url().replaceFirst("/issues/\\d+$", "/");
            Jsoup.parse(json.path("body_html").asText("")).select("a.issue-link").eachAttr("href").stream()
                    .flatMap(url -> item(url).stream())
                    .map(Ticket.class::cast)
                    .filter(other -> !other.source().sameAs(issue.source()))
                    .forEach(other -> {
                        if (other.source().url().startsWith(own)) {
                            issue.link(
                                    "mentioned",
                                    other.source().key(),
                                    () -> described(service().get(other.path()).json()));
                        } else {
                            issue.leaveOut(other.source().key() + ", which is mentioned but in another repository");
                        }
                    });
        }

        private void uploads(Issue issue, JsonNode post) {
            var html = Jsoup.parse(post.path("body_html").asText(""));
            var urls = new ArrayList<>(html.select("img, video").eachAttr("src"));
            urls.addAll(html.select("a:not(:has(img))").eachAttr("href"));
            for (URI uri :
                    urls.stream().flatMap(url -> Urls.parse(url).stream()).toList()) {
                if ((service().owns(uri)
                                && UPLOAD.matcher(uri.normalize().getPath()).matches())
                        || Urls.origin(uri).matches("https://(private-)?user-images\\.githubusercontent\\.com")) {
                    issue.attach(uri.getPath().replaceFirst(".*/", ""), uri.toString(), service());
                }
            }
            html.select("img[data-canonical-src]")
                    .eachAttr("data-canonical-src")
                    .forEach(url -> issue.leaveOut("the image " + url + ", which lies outside GitHub"));
        }

        /** Who may write to a repository may edit anyone's comment, so the author has to be checked here. */
        @Override
        List<Comment> candidates() {
            // An app's token, such as that of GitHub Actions, has no user.
            var self = new Once<>(() -> Optional.of(service().get("/user"))
                    .filter(reply -> reply.throttled() || (reply.status() != 403 && reply.status() != 404))
                    .map(reply -> reply.json().path("login")));
            return service().list(path() + "/comments").stream()
                    .filter(json -> GitHubIssues.comment(json).byAtlas())
                    .filter(json -> self.get()
                            .map(json.at("/user/login")::equals)
                            .orElse(json.at("/user/type").asText().equals("Bot")))
                    .map(GitHubIssues::comment)
                    .toList();
        }

        @Override
        Reply add(String text) {
            return service().send("POST", path() + "/comments", Json.object().put("body", text));
        }

        @Override
        Reply update(String id, String text) {
            return service()
                    .send(
                            "PATCH",
                            repository.path() + "/issues/comments/" + Urls.encode(id),
                            Json.object().put("body", text));
        }

        private String path() {
            return repository.path() + "/issues/" + number;
        }
    }

    /** The planner should know a maintainer's word from a passer-by's. */
    private static Item.Comment comment(JsonNode json) {
        boolean inside = json.path("author_association").asText().matches("OWNER|MEMBER|COLLABORATOR");
        return new Item.Comment(
                json.path("id").asText(),
                json.at("/user/login").asText("ghost") + (inside ? "" : " (not a member)"),
                json.path("created_at").asText(),
                json.path("body").asText(""));
    }

    private static String names(JsonNode list) {
        return list.valueStream()
                .map(each -> each.path("name").asText(each.asText()))
                .collect(joining(", "));
    }
}
