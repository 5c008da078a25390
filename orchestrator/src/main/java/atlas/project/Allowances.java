package atlas.project;

import atlas.platform.Json;
import atlas.platform.LogFile;
import java.util.HashSet;

/** What the user has allowed "always, in this project". It lies in their own config, where no clone can add to it. */
public final class Allowances {
    private record Allowance(String project, String need, String command) {}

    private final LogFile file;
    private final String project;

    public Allowances(Workspace workspace) {
        this.file = new LogFile(workspace.environment().configFolder().resolve("allowed.jsonl"));
        this.project = workspace.usersTop().toString();
    }

    public boolean allow(String need, String command) {
        var lines = new HashSet<String>();
        file.read(line -> {
            lines.add(line.strip());
            return true;
        });
        return lines.contains(line(need, command));
    }

    public void add(String need, String command) {
        file.append(line(need, command));
    }

    private String line(String need, String command) {
        return Json.write(new Allowance(project, need, command));
    }
}
