package atlas.trackers;

import atlas.platform.Environment;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * One GitHub, named as {@code gh} and GitHub Actions name it.
 *
 * @param web where its pages are, such as {@code https://github.com}
 * @param tokenVariables those that may hold its token
 */
public record GitHubSite(String web, String api, List<String> tokenVariables) {
    private static final String PUBLIC = "https://github.com";
    private static final List<String> USUAL = List.of("GH_TOKEN", "GITHUB_TOKEN");
    private static final List<String> ENTERPRISE = List.of("GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN");

    /** The sites that the environment names. The first is meant where no host is given. */
    static List<GitHubSite> all(Environment environment) {
        Optional<String> named = Urls.from(environment, "GH_HOST");
        Optional<String> api = Urls.from(environment, "GITHUB_API_URL");
        var sites = new ArrayList<GitHubSite>();
        api.ifPresent(url -> sites.add(new GitHubSite(
                Urls.from(environment, "GITHUB_SERVER_URL")
                        .or(() -> Optional.of(url.replaceFirst("/api/v3$|(?<=://)api\\.", ""))
                                .filter(web -> !web.equals(url)))
                        .or(() -> named)
                        .orElse(PUBLIC),
                url,
                USUAL)));
        named.ifPresent(web -> sites.add(
                web.equals(PUBLIC) || web.endsWith(".ghe.com")
                        ? new GitHubSite(web, web.replace("://", "://api."), USUAL)
                        : new GitHubSite(web, web + "/api/v3", ENTERPRISE)));
        // Where the usual variables are another site's, github.com gets no token.
        boolean taken = sites.stream().anyMatch(site -> site.tokenVariables.equals(USUAL));
        sites.add(new GitHubSite(PUBLIC, "https://api.github.com", taken ? List.of() : USUAL));
        return sites;
    }

    static Optional<GitHubSite> at(String host, Environment environment) {
        String plain = host.replaceFirst("^(www|ssh)\\.(?=github\\.com$)", "");
        return all(environment).stream()
                .filter(site -> Urls.host(site.web).equals(plain))
                .findFirst();
    }

    /** Paths start at the API's root, as in {@code /repos/acme/shop/pulls}. */
    public Service service(Environment environment, Consumer<String> notices) {
        return new Service(
                "GitHub",
                List.of(api, web),
                tokenVariables.isEmpty()
                        ? Login.missing("GH_TOKEN (with GH_HOST and GITHUB_API_URL unset)")
                        : Login.bearer(environment, tokenVariables.toArray(String[]::new)),
                // The full form adds each body as HTML, where private images have addresses that open.
                Map.of("Accept", "application/vnd.github.full+json"),
                environment,
                notices);
    }
}
