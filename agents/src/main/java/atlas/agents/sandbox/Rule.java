package atlas.agents.sandbox;

import java.nio.file.Path;

/**
 * What a command may do at and below one path.
 *
 * @param source what the command finds there, where the sandbox can show one thing in place of another
 */
record Rule(Path path, Access access, Path source) {
    enum Access {
        WRITE,
        READ,
        HIDE,
        /** The source shows through the path's own files, and is never changed. */
        OVERLAY,
        /** The path is a link to the source, whose rules hold. */
        LINK
    }
}
