package atlas.agents.sandbox;

import java.nio.file.Path;
import java.util.List;

/** An operating system's way to hold a command to rules. */
sealed interface Jail permits Bubblewrap, Seatbelt {
    String name();

    /** Whether a rule's source can stand in for its path. */
    boolean substitutes();

    /**
     * What goes before the command's own words.
     *
     * @param temporary the command's folder for temporary files
     * @param work for the overlays' own files
     * @param needed paths that must stay visible even if they lie where the jail hides other programs' files
     */
    List<String> prefix(List<Rule> rules, boolean network, Path temporary, Path work, List<Path> needed);
}
