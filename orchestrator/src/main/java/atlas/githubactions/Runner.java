package atlas.githubactions;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import atlas.git.Upstream;
import atlas.platform.Disk;
import atlas.platform.Environment;
import atlas.platform.Json;
import atlas.platform.Problem;
import atlas.platform.Text;
import atlas.trackers.Remote;
import atlas.trackers.Reply;
import atlas.trackers.Service;
import atlas.trackers.Source;
import atlas.trackers.Urls;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** The job that Atlas runs in, as GitHub's variables describe it. */
public record Runner(Environment environment, Consumer<String> notices) {
    private static final String STATE_KEY = "ATLAS_STATE_KEY";
    private static final int SHORTEST_KEY = 32;
    private static final String HMAC = "HmacSHA256";

    /** Tells the workflow which tickets get a job. */
    public void admit() {
        List<String> keys = errands().stream().map(Errand::key).distinct().toList();
        Path output = Path.of(variable("GITHUB_OUTPUT"));
        Disk.io(() -> Files.writeString(output, "tickets=" + Json.write(keys) + "\n", CREATE, APPEND));
        notices.accept("Admitted: " + String.join(", ", keys));
    }

    /** What the event asks for, once the API has said that its sender may write. The event's own word is too coarse. */
    List<Errand> errands() {
        JsonNode event = Json.read(Text.read(Path.of(variable("GITHUB_EVENT_PATH"))));
        String sender = event.at("/sender/login").asText();
        Remote remote = remote();
        Service service = remote.service(environment, notices);
        service.requireToken();
        Reply reply = service.get(remote.path() + "/collaborators/" + Urls.encode(sender) + "/permission");
        // A maintainer counts as "write" here, and a triager, who may label, as "read".
        if (reply.status() == 404 || !reply.json().path("permission").asText().matches("admin|write")) {
            throw Problem.failed(
                    "%s may not start or answer a run.".formatted(sender),
                    "That takes write access to %s.".formatted(repository()),
                    "ask someone who has it");
        }
        return Errand.in(variable("GITHUB_EVENT_NAME"), event, repository());
    }

    Upstream signIn(Upstream upstream) {
        return upstream.signedIn(server(), variable("GH_TOKEN"));
    }

    /** A seal holds for one ticket of one repository. */
    UnaryOperator<String> seal(String key) {
        String secret = environment
                .get(STATE_KEY)
                .filter(value -> value.length() >= SHORTEST_KEY)
                .orElseThrow(() -> Problem.usage(
                        "Atlas cannot sign the state that it leaves for the next job.",
                        "The secret %s is not set, or has fewer than %d characters.".formatted(STATE_KEY, SHORTEST_KEY),
                        "openssl rand -hex 32 | gh secret set " + STATE_KEY));
        return text -> {
            try {
                Mac mac = Mac.getInstance(HMAC);
                mac.init(new SecretKeySpec(secret.getBytes(UTF_8), HMAC));
                String sealed = String.join(" ", variable("GITHUB_REPOSITORY_ID"), key, text);
                return HexFormat.of().formatHex(mac.doFinal(sealed.getBytes(UTF_8)));
            } catch (GeneralSecurityException e) {
                throw new IllegalStateException(e);
            }
        };
    }

    Remote remote() {
        return Remote.of(page(), environment).orElseThrow();
    }

    /** To the API, a pull request is an issue too. */
    Source issue(int number) {
        return new Source(repository() + "#" + number, page() + "/issues/" + number);
    }

    String page() {
        return server() + "/" + repository();
    }

    String run() {
        return variable("GITHUB_RUN_ID");
    }

    private String repository() {
        return variable("GITHUB_REPOSITORY");
    }

    private String server() {
        return variable("GITHUB_SERVER_URL");
    }

    private String variable(String name) {
        return environment
                .get(name)
                .orElseThrow(() -> Problem.usage(
                        "This command is for a job of GitHub Actions.",
                        name + " is not set.",
                        "atlas init --github-actions"));
    }
}
