package atlas.agents.loop;

import java.nio.file.Path;
import java.util.List;

/**
 * What an agent is asked to do.
 *
 * @param stable what its other assignments will repeat byte for byte, so that providers can cache it
 * @param images shown after the text to a model that can see them; any other is told that they are left out
 */
public record Brief(String stable, String rest, List<Path> images) {
    public Brief(String stable, String rest) {
        this(stable, rest, List.of());
    }
}
