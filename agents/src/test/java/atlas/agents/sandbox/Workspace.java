package atlas.agents.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import atlas.platform.Disk;
import atlas.platform.Environment;
import atlas.platform.Program;
import atlas.platform.Text;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A small repository with a plan in it, and a home beside it. */
public final class Workspace {
    public static final String SECRET = "dummy-secret-0123456789";

    /** Without the sample hooks and the upkeep after a commit, a repository is made in half the time. */
    private static final String GIT_CONFIG = """
            [user]
            name = Test
            email = test@example.invalid
            [init]
            templateDir =
            [maintenance]
            auto = false
            """;

    private static final Map<Path, byte[]> GIT_FILES = new HashMap<>();

    public final Path root;
    public final Path top;
    public final Path home;
    public final List<Path> repositories = new ArrayList<>();
    public Environment environment;

    public Workspace(Path folder) {
        root = Disk.real(folder);
        top = root.resolve("my project");
        home = root.resolve("home");
        environment = new Environment(Map.of("PATH", System.getenv("PATH"), "HOME", home.toString()));
        write(home.resolve(".gitconfig"), GIT_CONFIG.getBytes(UTF_8));
        write(".gitignore", ".env\n*.db\ntarget/\nnode_modules/\ndata/\n");
        write("src/app.js", "one\ntwo\n");
        write("openspec/changes/login/tasks.md", "- [ ] 1.1 Log in\n");
        commit();
        repositories.add(top);
    }

    /** Every workspace starts with the same commit, so git makes it once. */
    private void commit() {
        synchronized (GIT_FILES) {
            if (GIT_FILES.isEmpty()) {
                shell("git init -q && git add . && git commit -qm Start");
                Disk.filesUnder(top.resolve(".git"))
                        .forEach(file -> GIT_FILES.put(top.relativize(file), Disk.read(file)));
                return;
            }
        }
        GIT_FILES.forEach((name, bytes) -> write(top.resolve(name), bytes));
    }

    /** Unlike {@link Disk#write}, it does not wait for the disk. */
    private static Path write(Path file, byte[] bytes) {
        Disk.io(() -> Files.createDirectories(file.getParent()));
        return Disk.io(() -> Files.write(file, bytes));
    }

    /** Makes a repository of a folder inside, with what has been written there. */
    public void repository(String name) {
        shell("cd '" + name + "' && git init -q && git add . && git commit -qm Start");
        repositories.add(top.resolve(name));
    }

    /** Leaves the top folder in no repository. */
    public void forgetGit() {
        Disk.delete(top.resolve(".git"));
        Disk.delete(top.resolve(".gitignore"));
        repositories.remove(top);
    }

    public Path write(String name, String text) {
        return write(top.resolve(name), text.getBytes(UTF_8));
    }

    public String read(String name) {
        return Text.read(top.resolve(name));
    }

    /** As the user. */
    public void shell(String command) {
        var exit = new Program(List.of("sh", "-c", command), top, environment).run();
        assertThat(exit.ok()).as(exit.err()).isTrue();
    }

    public Confines confines() {
        return new Confines(
                top, top, repositories, List.of(), List.of(top.resolve("openspec/changes/login")), environment);
    }

    public Sandbox sandbox() {
        return new Sandbox(confines(), top.resolve("node_modules/scratch"));
    }

    public Sandbox noSandbox() {
        environment = environment.with("ATLAS_SANDBOX", "off");
        return sandbox();
    }
}
