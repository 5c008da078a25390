package atlas.trackers;

import atlas.platform.Environment;
import atlas.platform.Json;
import atlas.platform.Once;
import atlas.platform.Problem;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.text.StringEscapeUtils;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Entities;

/** The work items of Azure DevOps Services and Server. */
record AzureBoards(Environment environment, Supplier<List<Remote>> remotes, Consumer<String> notices)
        implements Tracker {
    private static final Pattern PAGE = Pattern.compile(
            "(?i)(https?://[^?#]+?)/_(?:workitems/edit/(\\d+)|(?:workitems|boards|backlogs|sprints|queries)\\b.*[?&](?:workitem|id)=(\\d+))(?:[/?#&].*)?");
    private static final Pattern ATTACHMENT =
            Pattern.compile("(?i)/_apis/wit/attachments/([0-9a-f-]{36})(?:\\?fileName=([^\\s\"'&)<>]+))?");

    /** The short fields that say what is wanted; the rest of the built-in ones are bookkeeping. */
    private static final Pattern FACTS = Pattern.compile(
            "System\\.(?:WorkItemType|State|Tags|AreaPath)|Microsoft\\.VSTS\\.Common\\.(?:Priority|Severity)|(?!System\\.|Microsoft\\.|WEF_).*");

    /** What a field is called and how it is stored. */
    private record Field(String name, String type) {}

    @Override
    public String name() {
        return "Azure DevOps";
    }

    @Override
    public List<String> variables() {
        return List.of(AzureSite.VARIABLE, AzureSite.TOKEN, "SYSTEM_COLLECTIONURI", "SYSTEM_ACCESSTOKEN");
    }

    @Override
    public String keys() {
        return "AB#\\d+";
    }

    @Override
    public Optional<Item> item(String mention) {
        if (mention.matches("(?i)AB#\\d+")) {
            return Optional.of(
                    new Ticket(AzureSite.configured(environment).or(this::ofTheRemotes), mention.substring(3)));
        }
        if (mention.matches("#\\d+") && environment.get("GH_REPO").isEmpty()) {
            // In Azure Repos, #123 means a work item.
            boolean allHere = remotes.get().stream().allMatch(Remote.OnAzure.class::isInstance);
            return ofTheRemotes()
                    .filter(site -> allHere)
                    .map(site -> new Ticket(Optional.of(site), mention.substring(1)));
        }
        Matcher page = PAGE.matcher(mention);
        if (!page.matches()) {
            return Optional.empty();
        }
        return Urls.parse(page.group(1))
                .flatMap(uri -> AzureSite.above(uri, environment))
                .map(site -> new Ticket(Optional.of(site), page.group(2) != null ? page.group(2) : page.group(3)));
    }

    @Override
    public Optional<String> setUp() {
        return AzureSite.configured(environment)
                .map(site -> "Azure DevOps at %s, %s"
                        .formatted(
                                site.url(),
                                site.service(environment, notices).login.inWords()))
                .or(() -> environment
                        .get(AzureSite.TOKEN)
                        .map(unused -> "Azure DevOps at the git remote's organization, with " + AzureSite.TOKEN));
    }

    private Optional<AzureSite> ofTheRemotes() {
        List<AzureSite> sites = remotes.get().stream()
                .filter(Remote.OnAzure.class::isInstance)
                .map(remote -> ((Remote.OnAzure) remote).site())
                .distinct()
                .toList();
        return sites.stream().filter(site -> sites.size() == 1).findFirst();
    }

    private final class Ticket extends Item {
        private final Optional<AzureSite> site;
        private final String id;
        private final Once<Service> service = new Once<>(() -> site().service(environment, notices));
        private final Once<JsonNode> own = new Once<>(this::fetchOwn);
        private final Once<Map<String, Field>> fields = new Once<>(this::fetchFields);

        Ticket(Optional<AzureSite> site, String id) {
            this.site = site;
            this.id = id;
        }

        @Override
        public Source source() {
            return source(id);
        }

        private Source source(String number) {
            return new Source(
                    "AB#" + number,
                    site.map(known -> known.url() + "/_workitems/edit/" + number)
                            .orElse(""));
        }

        @Override
        Service service() {
            return service.get();
        }

        private AzureSite site() {
            return site.orElseThrow(() -> Problem.usage(
                    "Atlas does not know its organization.",
                    AzureSite.VARIABLE + " is not set, and the git remotes do not tell.",
                    "set %s=https://dev.azure.com/<organization>, or give the work item's URL"
                            .formatted(AzureSite.VARIABLE)));
        }

        @Override
        Issue read() {
            JsonNode json = own.get();
            Issue issue = described(json);
            List<Comment> comments = candidates();
            issue.discussed(comments);
            json.path("relations")
                    .valueStream()
                    // The parent must not be crowded out by the children.
                    .sorted(Comparator.comparing(
                            relation -> !relation.path("rel").asText().endsWith("Hierarchy-Reverse")))
                    .forEach(relation -> related(issue, relation));
            // A pasted image is no relation: only the text refers to it.
            json.path("fields").forEach(value -> attach(issue, value.asText(""), ""));
            comments.forEach(comment -> attach(issue, comment.markdown(), ""));
            return issue;
        }

        private void related(Issue issue, JsonNode relation) {
            String kind = relation.path("rel").asText();
            String url = relation.path("url").asText();
            String name = relation.at("/attributes/name").asText(kind);
            if (kind.equals("AttachedFile")) {
                attach(issue, url, name);
            } else if (kind.equals("Hyperlink") || kind.contains(".Remote.")) {
                issue.page(relation.at("/attributes/comment").asText(name), url);
            } else if (url.matches("(?i).*/_apis/wit/workItems/\\d+")) {
                String linked = url.replaceFirst(".*/", "");
                issue.link(name.toLowerCase(Locale.ROOT), "AB#" + linked, () -> described(fetch(linked)));
            } else {
                issue.leaveOut("its link of the kind \"%s\"".formatted(name));
            }
        }

        /** Only the id is taken from the text, so that a ticket cannot send Atlas to another address. */
        private void attach(Issue issue, String text, String name) {
            ATTACHMENT
                    .matcher(text)
                    .results()
                    .forEach(found -> issue.attach(
                            !name.isEmpty()
                                    ? name
                                    : found.group(1).substring(0, 8)
                                            + (found.group(2) == null ? "" : "-" + Urls.decode(found.group(2))),
                            "/_apis/wit/attachments/" + found.group(1) + "?api-version=" + site().version(),
                            service()));
        }

        private JsonNode fetchOwn() {
            return fetch(id);
        }

        private JsonNode fetch(String number) {
            return service()
                    .get("/_apis/wit/workitems/" + number + "?$expand=relations&api-version=" + site().version())
                    .json();
        }

        /** A field that a team adds has a generated id, and only this list has its name. */
        private Map<String, Field> fetchFields() {
            var byId = new HashMap<String, Field>();
            service()
                    .get(project() + "/_apis/wit/fields?api-version=" + site().version())
                    .json()
                    .path("value")
                    .forEach(field -> byId.put(
                            field.path("referenceName").asText(),
                            new Field(
                                    field.path("name").asText(),
                                    field.path("type").asText())));
            return byId;
        }

        private Issue described(JsonNode json) {
            var issue = new Issue(
                    source(json.path("id").asText()),
                    json.at("/fields/System.Title").asText());
            json.path("fields").forEachEntry((key, value) -> {
                Field field = fields.get().getOrDefault(key, new Field(key, "string"));
                if (key.equals("Microsoft.VSTS.TCM.Steps")) {
                    // XML, with each step's HTML inside it as text.
                    issue.text(
                            field.name(),
                            RichText.markdown(Jsoup.parse(value.asText()).text()));
                } else if (field.type().equals("html")) {
                    issue.text(
                            field.name(),
                            markdown(value, json.path("multilineFieldsFormat").path(key)));
                } else if (field.type().equals("plainText")) {
                    issue.text(field.name(), value.asText());
                } else if (FACTS.matcher(key).matches()) {
                    issue.fact(field.name(), value.path("displayName").asText(value.asText()));
                }
            });
            return issue;
        }

        @Override
        List<Comment> candidates() {
            var comments = new ArrayList<Comment>();
            String token = "";
            do {
                JsonNode page = service()
                        .get(comments("", site().commentsVersion()) + "&$top=200&order=asc"
                                + (token.isEmpty() ? "" : "&continuationToken=" + Urls.encode(token)))
                        .json();
                // The description of the API says id, and its examples commentId.
                page.path("comments")
                        .forEach(comment -> comments.add(new Comment(
                                comment.path("id")
                                        .asText(comment.path("commentId").asText()),
                                comment.at("/createdBy/displayName").asText("Someone"),
                                comment.path("createdDate").asText(),
                                markdown(comment.path("text"), comment.path("format")))));
                token = page.path("comments").isEmpty()
                        ? ""
                        : page.path("continuationToken").asText("");
            } while (!token.isEmpty() && comments.size() < MOST_COMMENTS);
            return comments;
        }

        @Override
        Reply add(String text) {
            return write("POST", "", text);
        }

        @Override
        Reply update(String comment, String text) {
            return write("PATCH", "/" + Urls.encode(comment), text);
        }

        /** Preview 3 takes nothing but HTML. */
        private Reply write(String method, String one, String text) {
            return service().send(method, comments(one, site().version() + "-preview.3"), html(text));
        }

        private String comments(String one, String version) {
            return "%s/_apis/wit/workItems/%s/comments%s?api-version=%s".formatted(project(), id, one, version);
        }

        private String project() {
            return "/" + Urls.encode(own.get().at("/fields/System.TeamProject").asText());
        }
    }

    /** Markdown comes with its angle brackets and ampersands escaped. */
    private static String markdown(JsonNode text, JsonNode format) {
        return format.asText().equalsIgnoreCase("markdown")
                ? StringEscapeUtils.unescapeHtml4(text.asText())
                : RichText.markdown(text.asText());
    }

    private static JsonNode html(String text) {
        return Json.object()
                .put(
                        "text",
                        Entities.escape(text)
                                .replaceAll("https?://[^\\s\"']*[\\w/]", "<a href=\"$0\">$0</a>")
                                .replace("\n", "<br>"));
    }
}
