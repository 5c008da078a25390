package atlas.agents.testing;

import atlas.platform.Disk;
import atlas.platform.Text;
import java.nio.file.Files;
import java.nio.file.Path;

/** A script among the tests' resources, as a program. */
final class NodeProgram {
    /** Told of more certificates, Node takes three times as long to start. */
    private static final String LAUNCHER = "#!/bin/sh\nunset NODE_EXTRA_CA_CERTS\nexec node \"$0.cjs\" \"$@\"\n";

    private NodeProgram() {}

    static Path install(String resource, Path program) {
        Disk.io(() -> {
            Files.createDirectories(program.getParent());
            Files.writeString(Path.of(program + ".cjs"), Text.resource(NodeProgram.class, resource));
            return Files.writeString(program, LAUNCHER).toFile().setExecutable(true);
        });
        return program;
    }
}
