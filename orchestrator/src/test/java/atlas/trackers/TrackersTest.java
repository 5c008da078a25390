package atlas.trackers;

import static org.assertj.core.api.Assertions.assertThat;

import atlas.platform.Secrets;
import org.junit.jupiter.api.Test;

class TrackersTest extends WithTrackers {
    @Test
    void noTrackersTokenReachesAnAgentsCommandsThoughAUsersServerMayHaveIt() {
        assertThat(trackers().variables())
                .filteredOn(Secrets::looksSecret)
                .contains("JIRA_API_TOKEN")
                .allMatch(name -> Secrets.isAtlasKey(name) && !Secrets.isModelKey(name));
    }

    @Test
    void anAddressThatNoTrackerKnowsIsToldWhichThereAre() {
        assertThat(refusal("https://example.com/7"))
                .contains("no ticket of ", "Jira, ", "Azure DevOps", "JIRA_URL, ", "AZURE_DEVOPS_ORG_URL", "GH_HOST");
    }
}
