package atlas.hosts;

import atlas.agents.Agent;
import atlas.agents.AgentFiles;
import atlas.agents.FrontMatter;
import atlas.platform.Json;
import atlas.platform.Text;
import java.util.List;
import java.util.stream.Stream;

/** A bundled agent file taken apart, for a host that wants it in another format. */
record Role(Agent agent, FrontMatter file) {
    static Stream<Role> all() {
        return Stream.of(Agent.values())
                .map(agent -> new Role(agent, FrontMatter.of(Text.of(AgentFiles.bundled(agent)), agent.id())));
    }

    String description() {
        return list("description").get(0);
    }

    List<String> list(String key) {
        return file.texts(key);
    }

    /** As Markdown with a name, a description and these further lines of front matter. */
    String markdown(String moreKeys) {
        // A JSON string is also a YAML one.
        return "---\nname: %s\ndescription: %s\n%s---\n%s\n"
                .formatted(agent.id(), Json.write(description()), moreKeys, file.body());
    }
}
