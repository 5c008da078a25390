package atlas.trackers;

import static java.util.stream.Collectors.joining;

import atlas.platform.Environment;
import atlas.platform.Json;
import atlas.platform.Once;
import atlas.platform.Problem;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Jira Cloud and Data Center. Both have version 2 of the API, and render their rich text to HTML on request. */
record Jira(Environment environment, Consumer<String> notices) implements Tracker {
    private static final String API = "/rest/api/2";
    private static final String KEY = "[A-Z][A-Z0-9_]+-\\d+";
    private static final Pattern PAGE = Pattern.compile(
            "(?i)(https?://[^?#]+?)/(?:(?:browse/|(?:jira/|projects/)(?!browse/)[^?#]*/)(%1$s)/?(?:[?#].*)?|(?:jira|secure|projects|issues)/.*[?&]selectedIssue=(%1$s).*)"
                    .formatted(KEY));

    /** The domains of Atlassian's own clouds, its government one and its oldest included. */
    private static final Pattern CLOUD =
            Pattern.compile(".*\\.(?:atlassian\\.(?:net|com)|atlassian-us-gov(?:-mod)?\\.net|jira\\.com)");

    /** Scoped tokens work only here, where no page lies. */
    private static final String GATEWAY = "/ex/jira/";

    /** The types of Jira Software's own bookkeeping, such as rank and sprint. */
    private static final Pattern BOOKKEEPING = Pattern.compile(".*(?:greenhopper|devsummary|charting|\\.jpo:).*");

    @Override
    public String name() {
        return "Jira";
    }

    @Override
    public List<String> variables() {
        return List.of("JIRA_URL", "JIRA_USERNAME", "JIRA_API_TOKEN", "JIRA_PERSONAL_TOKEN");
    }

    @Override
    public String keys() {
        return KEY;
    }

    @Override
    public Optional<Item> item(String mention) {
        if (mention.matches("(?i)" + KEY)) {
            return Optional.of(new Ticket(mention, ""));
        }
        Matcher page = PAGE.matcher(mention);
        if (!page.matches()) {
            return Optional.empty();
        }
        return Urls.parse(page.group(1)).map(uri -> {
            String site = Urls.origin(uri) + uri.getRawPath();
            return new Ticket(
                    page.group(2) != null ? page.group(2) : page.group(3),
                    base().filter(base -> (base + "/").startsWith(site + "/")).orElse(site));
        });
    }

    @Override
    public Optional<String> setUp() {
        return base().map(base -> "Jira at %s, %s".formatted(base, login().inWords()));
    }

    /** People paste whatever page they had open. */
    private Optional<String> base() {
        return Urls.from(environment, "JIRA_URL")
                .map(url -> inTheCloud(url) && !url.contains(GATEWAY)
                        ? Urls.origin(url)
                        : url.replaceFirst("/(browse|secure|rest)/.*", ""));
    }

    private static boolean inTheCloud(String url) {
        return CLOUD.matcher(Urls.host(url)).matches();
    }

    /** With both tokens set, each kind of site gets its own. */
    private Login login() {
        boolean cloud = base().filter(Jira::inTheCloud).isPresent();
        if (environment.get("JIRA_PERSONAL_TOKEN").isPresent() && !cloud) {
            return Login.bearer(environment, "JIRA_PERSONAL_TOKEN");
        }
        if (environment.get("JIRA_API_TOKEN").isEmpty()) {
            return Login.missing(cloud ? "JIRA_API_TOKEN" : "JIRA_PERSONAL_TOKEN (or JIRA_API_TOKEN)");
        }
        return environment
                .get("JIRA_USERNAME")
                .map(user -> Login.basic(environment, user.strip(), "JIRA_API_TOKEN"))
                .orElse(Login.missing("JIRA_USERNAME"));
    }

    private final class Ticket extends Item {
        private final String key;
        private final String site;
        private final Once<Service> service = new Once<>(this::connect);
        private final Once<String> pages = new Once<>(this::findPages);

        /** {@code site} is the one in the URL that named it, or empty. */
        Ticket(String key, String site) {
            this.key = key.toUpperCase(Locale.ROOT);
            this.site = site;
        }

        @Override
        public Source source() {
            String known = site.isEmpty()
                    ? base().filter(url -> !url.contains(GATEWAY)).orElse("")
                    : site;
            return new Source(key, known.isEmpty() ? "" : known + "/browse/" + key);
        }

        @Override
        Service service() {
            if (!site.isEmpty() && !site.equalsIgnoreCase(pages.get())) {
                throw Problem.usage(
                        "It is on another site than JIRA_URL names.",
                        "Your token is for %s, and goes nowhere else.".formatted(pages.get()),
                        "if you trust %s, set JIRA_URL and the token for it".formatted(site));
            }
            return service.get();
        }

        private Service connect() {
            String base = base().orElseThrow(() -> Problem.usage(
                    "It looks like a Jira key.",
                    "JIRA_URL is not set.",
                    "set JIRA_URL, and JIRA_USERNAME with JIRA_API_TOKEN (Cloud) or JIRA_PERSONAL_TOKEN (Data Center);"
                            + " or save the ticket's text to a file, then: atlas run <file>"));
            return new Service(
                    "Jira", List.of(base), login(), Map.of("Accept", "application/json, */*"), environment, notices);
        }

        private String findPages() {
            Service jira = service.get();
            String base = base().orElseThrow();
            return base.contains(GATEWAY)
                    ? jira.get(API + "/serverInfo").json().path("baseUrl").asText()
                    : base;
        }

        @Override
        Issue read() {
            JsonNode json = fetch(key);
            JsonNode fields = json.path("fields");
            Issue issue = described(json);
            issue.discussed(candidates());
            Stream.concat(Stream.of(fields.at("/parent/key")), custom(json, "gh-epic-link"))
                    .filter(JsonNode::isTextual)
                    .distinct()
                    .forEach(parent -> link(issue, "parent", parent));
            fields.path("subtasks").forEach(subtask -> link(issue, "subtask", subtask.path("key")));
            for (JsonNode link : fields.path("issuelinks")) {
                String way = link.has("outwardIssue") ? "outward" : "inward";
                link(
                        issue,
                        link.path("type").path(way).asText(),
                        link.path(way + "Issue").path("key"));
            }
            issue.optional("the epic's issues", () -> children(issue, fields.path("issuetype")));
            issue.optional(
                    "its links to pages",
                    () -> service()
                            .get(path() + "/remotelink")
                            .json()
                            .forEach(link -> issue.page(
                                    link.at("/object/title").asText(),
                                    link.at("/object/url").asText())));
            for (JsonNode file : fields.path("attachment")) {
                // Jira gives the address under its own idea of its host, which may be an alias.
                issue.attach(
                        file.path("filename").asText(),
                        file.path("content").asText().replaceFirst("^.*?(?=/secure/attachment/|/rest/api/)", ""),
                        service());
            }
            return issue;
        }

        private JsonNode fetch(String wanted) {
            Reply reply = service().get(API + "/issue/" + Urls.encode(wanted) + "?expand=renderedFields,names,schema");
            if (reply.status() == 404
                    && wanted.equals(key)
                    && service().login.header().isPresent()) {
                // Jira treats a bad login as none, and hides the issue. Only this call tells the two apart.
                Reply self = service().get(API + "/myself");
                // A scoped token that may not ask this is a good one.
                if (self.loginFailed() && !self.message().contains("scope")) {
                    throw self.problem();
                }
            }
            return reply.json();
        }

        private Issue described(JsonNode json) {
            JsonNode fields = json.path("fields");
            String now = json.path("key").asText(key);
            Issue issue = new Issue(
                            new Source(now, pages.get() + "/browse/" + now),
                            fields.path("summary").asText())
                    .fact("Type", plain(fields.path("issuetype")))
                    .fact("Status", plain(fields.path("status")))
                    .fact("Priority", plain(fields.path("priority")))
                    .fact("Labels", plain(fields.path("labels")))
                    .fact("Components", plain(fields.path("components")))
                    .text("Description", rich(json, "description"))
                    .text("Environment", rich(json, "environment"));
            // Each site has its own field for acceptance criteria, so every custom field is kept.
            fields.forEachEntry((id, value) -> {
                String type = json.path("schema").path(id).path("custom").asText();
                String name = json.path("names").path(id).asText(id);
                if (!id.startsWith("customfield_") || BOOKKEEPING.matcher(type).matches()) {
                    return;
                }
                if (type.endsWith(":textarea")) {
                    issue.text(name, rich(json, id));
                } else if (!plain(value).isEmpty()) {
                    issue.fact(name, plain(value));
                } else if (!value.isEmpty()) {
                    issue.leaveOut("the field \"%s\", whose form Atlas does not know".formatted(name));
                }
            });
            return issue;
        }

        private void link(Issue issue, String relation, JsonNode linked) {
            issue.link(relation, linked.asText(), () -> described(fetch(linked.asText())));
        }

        /** Only Cloud has levels, and it has dropped the search that Data Center has. */
        private void children(Issue issue, JsonNode type) {
            boolean cloud = type.has("hierarchyLevel");
            if (cloud ? type.path("hierarchyLevel").asInt() > 0 : plain(type).equals("Epic")) {
                String query = (cloud ? "parent" : "\"Epic Link\"") + " = \""
                        + issue.source().key() + "\" ORDER BY key";
                JsonNode found = service()
                        .get(API + (cloud ? "/search/jql" : "/search") + "?fields=summary&maxResults=100&jql="
                                + Urls.encode(query))
                        .json();
                found.path("issues").forEach(child -> link(issue, "child", child.path("key")));
                if (found.hasNonNull("nextPageToken")
                        || found.path("total").asInt() > found.path("issues").size()) {
                    issue.leaveOut("the epic's issues after the first "
                            + found.path("issues").size());
                }
            }
        }

        @Override
        List<Comment> candidates() {
            var comments = new ArrayList<Comment>();
            while (comments.size() < MOST_COMMENTS) {
                // A site may give fewer than were asked for, so only the total says when it is over.
                JsonNode page = service()
                        .get(path() + "/comment?expand=renderedBody&orderBy=created&maxResults=100&startAt="
                                + comments.size())
                        .json();
                page.path("comments")
                        .forEach(comment -> comments.add(new Comment(
                                comment.path("id").asText(),
                                comment.at("/author/displayName").asText("Someone"),
                                comment.path("created").asText(),
                                rendered(comment.path("renderedBody"), comment.path("body")))));
                if (page.path("comments").isEmpty()
                        || comments.size() >= page.path("total").asInt()) {
                    break;
                }
            }
            return comments;
        }

        @Override
        Reply add(String text) {
            return service().send("POST", path() + "/comment", wiki(text));
        }

        @Override
        Reply update(String id, String text) {
            return service().send("PUT", path() + "/comment/" + Urls.encode(id), wiki(text));
        }

        private String path() {
            return API + "/issue/" + key;
        }
    }

    private static Stream<JsonNode> custom(JsonNode issue, String type) {
        return issue.path("schema")
                .propertyStream()
                .filter(field -> field.getValue().path("custom").asText().endsWith(":" + type))
                .map(field -> issue.path("fields").path(field.getKey()));
    }

    private static String rich(JsonNode issue, String field) {
        return rendered(
                issue.path("renderedFields").path(field), issue.path("fields").path(field));
    }

    private static String rendered(JsonNode html, JsonNode raw) {
        return html.asText("").isBlank() ? plain(raw) : RichText.markdown(html.asText());
    }

    /** Options, users, versions and the items of checklists each keep their text under another name. */
    private static String plain(JsonNode value) {
        if (value.isArray()) {
            List<String> items = value.valueStream()
                    .map(Jira::plain)
                    .filter(item -> !item.isEmpty())
                    .toList();
            return String.join(items.stream().anyMatch(item -> item.length() > 30) ? "\n" : ", ", items);
        }
        if (value.isObject()) {
            return Stream.concat(
                            Stream.of("value", "displayName", "name", "text")
                                    .filter(value::hasNonNull)
                                    .limit(1),
                            Stream.of("child").filter(value::hasNonNull))
                    .map(name -> plain(value.path(name)))
                    .collect(joining(" / "));
        }
        return value.asText("");
    }

    /** Outside URLs, what wiki markup would read as a macro, a link, a mention or a style is escaped. */
    private static JsonNode wiki(String text) {
        return Json.object()
                .put(
                        "body",
                        Pattern.compile("(https?://[^\\s\\[\\]{}|!]+)|[\\[\\]{}|!*_^~+#]|(?<!\\w)-|(\\\\)")
                                .matcher(text)
                                .replaceAll(found ->
                                        found.group(1) != null ? "$0" : found.group(2) != null ? "&#92;" : "\\\\$0"));
    }
}
