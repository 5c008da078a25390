package atlas.agents.sandbox;

import atlas.platform.Disk;
import atlas.platform.Text;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** Linux. The command has a process namespace of its own, so even its daemons end with it. */
record Bubblewrap(Path program) implements Jail {
    private static final Path TMP = Path.of("/tmp");
    private static final Path RUN = Path.of("/run");

    @Override
    public String name() {
        return "bubblewrap";
    }

    @Override
    public boolean substitutes() {
        return true;
    }

    @Override
    public List<String> prefix(List<Rule> rules, boolean network, Path temporary, Path work, List<Path> needed) {
        var words = new ArrayList<>(List.of(program.toString(), "--die-with-parent", "--cap-drop", "ALL"));
        Collections.addAll(words, "--unshare-pid", "--unshare-ipc", "--ro-bind", "/", "/");
        Collections.addAll(words, "--dev", "/dev", "--proc", "/proc", "--setenv", "TMPDIR", "/tmp");
        if (!network) {
            words.add("--unshare-net");
        }
        if (System.getProperty("user.name").equals("root")) {
            // Root in a container often works on files that belong to someone else. Mounts still bind it.
            Stream.of("CAP_DAC_OVERRIDE", "CAP_FOWNER", "CAP_CHOWN")
                    .forEach(capability -> Collections.addAll(words, "--cap-add", capability));
        }
        // A read-only mount does not close a socket, and these hold Docker's, the ssh agent's and the desktop's.
        Collections.addAll(words, "--bind", temporary.toString(), TMP.toString());
        if (Files.isDirectory(RUN)) {
            Collections.addAll(words, "--tmpfs", RUN.toString());
        }
        Stream.concat(needed.stream(), Stream.of(Disk.real(Path.of("/etc/resolv.conf"))))
                .flatMap(Bubblewrap::toReveal)
                .distinct()
                .filter(Files::exists)
                .forEach(path -> Collections.addAll(words, "--ro-bind", path.toString(), path.toString()));
        Path empty = temporary.resolveSibling("empty");
        if (!Files.exists(empty)) {
            Disk.io(() -> Files.write(empty, new byte[0]));
        }
        rules.forEach(rule -> words.addAll(mount(rule, empty, work)));
        words.add("--");
        return words;
    }

    private static List<String> mount(Rule rule, Path empty, Path work) {
        String path = rule.path().toString();
        return switch (rule.access()) {
            case WRITE -> List.of("--bind", rule.source().toString(), path);
            case READ -> List.of("--ro-bind", rule.source().toString(), path);
            case LINK -> List.of("--symlink", rule.source().toString(), path);
            case OVERLAY -> {
                Path own = Disk.io(() -> Files.createDirectories(work.resolve(Text.digest(path))));
                yield List.of("--overlay-src", rule.source().toString(), "--overlay", path, own.toString(), path);
            }
            case HIDE ->
                Files.isDirectory(rule.path())
                        ? List.of("--tmpfs", path)
                        : List.of("--ro-bind", empty.toString(), path);
        };
    }

    /** In /tmp the whole entry, as a program needs what lies beside its bin folder. */
    private static Stream<Path> toReveal(Path path) {
        if (path.getNameCount() < 2) {
            return Stream.empty();
        }
        if (path.startsWith(TMP)) {
            return Stream.of(TMP.resolve(path.getName(1)));
        }
        return path.startsWith(RUN) ? Stream.of(path) : Stream.empty();
    }
}
