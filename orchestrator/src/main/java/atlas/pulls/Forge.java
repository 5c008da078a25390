package atlas.pulls;

import atlas.platform.Environment;
import atlas.trackers.Remote;
import atlas.trackers.Service;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** The pull requests of one hosted repository. */
public interface Forge {
    static Forge of(Remote remote, Environment environment, Consumer<String> notices) {
        Service service = remote.service(environment, notices);
        service.requireToken();
        return remote instanceof Remote.OnAzure azure
                ? new AzureForge(azure, service)
                : new GitHubForge((Remote.OnGitHub) remote, service);
    }

    /** The most characters that a description may have. */
    int bodyLimit();

    /** Empty in a repository with no commit. */
    String defaultBranch();

    /** The open pull request from a branch of this very repository, or else the latest. A fork's never counts. */
    Optional<Pull> find(String branch);

    /** Their ids, also after its branch is gone. A forge lists a few hundred at most. */
    List<String> commits(Pull pull);

    Pull open(String branch, String base, String title, String body, boolean draft);

    void describe(Pull pull, String body);

    void markReady(Pull pull);
}
