package atlas.trackers;

import atlas.platform.Environment;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The hosted repository behind a git remote. */
public sealed interface Remote {
    /** A URL with a scheme, or the form that scp has. */
    Pattern ADDRESS = Pattern.compile(
            "(?:(?:https?|ssh|git)://(?:[^/]*@)?([\\w.-]+)(?::\\d*)?/|(?:[^/@]+@)?([\\w.-]+):/?)(.+?)/*");

    Service service(Environment environment, Consumer<String> notices);

    /** The repository's path in its {@link #service}, to which {@code /pulls} or {@code /pullrequests} is added. */
    String path();

    /** Its page. */
    String url();

    /** A repository on github.com or an enterprise's GitHub. */
    record OnGitHub(GitHubSite site, String owner, String name) implements Remote {
        @Override
        public Service service(Environment environment, Consumer<String> notices) {
            return site.service(environment, notices);
        }

        @Override
        public String path() {
            return "/repos/" + owner + "/" + name;
        }

        @Override
        public String url() {
            return site.web() + "/" + owner + "/" + name;
        }
    }

    /** A repository in Azure Repos. Requests need {@code api-version=} and {@link AzureSite#version}. */
    record OnAzure(AzureSite site, String project, String name) implements Remote {
        @Override
        public Service service(Environment environment, Consumer<String> notices) {
            return site.service(environment, notices);
        }

        @Override
        public String path() {
            return "/" + Urls.encode(project) + "/_apis/git/repositories/" + Urls.encode(name);
        }

        @Override
        public String url() {
            return site.url() + "/" + Urls.encode(project) + "/_git/" + Urls.encode(name);
        }
    }

    /**
     * Reads a remote's URL. It is empty for any host but github.com, Azure DevOps Services, and those in GH_HOST,
     * GITHUB_API_URL or AZURE_DEVOPS_ORG_URL, so that a repository cannot choose where a token goes.
     */
    static Optional<Remote> of(String url, Environment environment) {
        Matcher address = ADDRESS.matcher(url.strip());
        if (!address.matches()) {
            return Optional.empty();
        }
        String host = (address.group(1) != null ? address.group(1) : address.group(2)).toLowerCase(Locale.ROOT);
        String path = "/" + address.group(3);
        Matcher ssh = Pattern.compile("/v3(/[^/]+/[^/]+)(/[^/]+)").matcher(path);
        if (host.matches("ssh\\.dev\\.azure\\.com|vs-ssh\\.visualstudio\\.com") && ssh.matches()) {
            return onAzure("dev.azure.com", ssh.group(1) + "/_git" + ssh.group(2), environment);
        }
        Matcher names = Pattern.compile("/(\\w[\\w.-]*)/(?!\\.+$)([\\w.-]+?)(?:\\.git)?")
                .matcher(path);
        return names.matches() && !names.group(1).equals("_git")
                ? GitHubSite.at(host, environment).map(site -> new OnGitHub(site, names.group(1), names.group(2)))
                : onAzure(host, path, environment);
    }

    private static Optional<Remote> onAzure(String host, String path, Environment environment) {
        Matcher parts = Pattern.compile("(.*?)(?:/([^/]+))?/_git/(?:_(?:optimized|full)/)?([^/]+)")
                .matcher(Urls.escaped(path));
        if (!parts.matches()) {
            return Optional.empty();
        }
        String name = Urls.decode(parts.group(3));
        String last = parts.group(2) == null ? "" : parts.group(2);
        // A URL leaves out the project where that has the repository's name.
        Optional<AzureSite> whole = AzureSite.at(host, parts.group(1) + "/" + last, environment);
        Optional<AzureSite> above = AzureSite.at(host, parts.group(1), environment);
        boolean projectLeftOut = last.isEmpty()
                || last.equals("DefaultCollection")
                || above.isEmpty()
                || (!whole.equals(above) && whole.equals(AzureSite.configured(environment)));
        return projectLeftOut
                ? whole.map(site -> new OnAzure(site, name, name))
                : above.map(site -> new OnAzure(site, Urls.decode(last), name));
    }
}
