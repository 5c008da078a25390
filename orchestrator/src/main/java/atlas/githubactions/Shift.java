package atlas.githubactions;

import atlas.platform.Disk;
import atlas.platform.Json;
import atlas.platform.Secrets;
import atlas.platform.Text;
import atlas.project.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/**
 * What a job's work step hands to its last step, which also runs after a timeout.
 *
 * @param place where to reply when there is no pull request, or 0
 * @param before the waiting commit that the job found, or empty
 * @param worked false where the job changed nothing, and only has a reply
 */
record Shift(String key, int place, String before, boolean worked, News news) {
    static Optional<Shift> read(Workspace workspace) {
        return Optional.of(file(workspace)).filter(Files::exists).map(file -> Json.read(Text.read(file), Shift.class));
    }

    void write(Workspace workspace) {
        Disk.write(file(workspace), Secrets.of(workspace.environment()).mask(Json.write(this)));
    }

    private static Path file(Workspace workspace) {
        return workspace.runsFolder().resolve("shift.json");
    }
}
