package atlas.agents.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import atlas.platform.Disk;
import atlas.platform.Environment;
import atlas.platform.Program;
import atlas.platform.Text;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A small repository with a plan in it, and a home beside it. */
public final class Workspace {
    public static final String SECRET = "dummy-secret-0123456789";

    public final Path root;
    public final Path top;
    public final Path home;
    public final List<Path> repositories = new ArrayList<>();
    public Environment environment;

    public Workspace(Path folder) {
        root = Boundary.real(folder);
        top = root.resolve("my project");
        home = root.resolve("home");
        environment = new Environment(Map.of("PATH", System.getenv("PATH"), "HOME", home.toString()));
        Disk.write(home.resolve(".gitconfig"), "[user]\nname = Test\nemail = test@example.invalid\n");
        write(".gitignore", ".env\n*.db\ntarget/\nnode_modules/\ndata/\n");
        write("src/app.js", "one\ntwo\n");
        write("openspec/changes/login/tasks.md", "- [ ] 1.1 Log in\n");
        shell("git init -q && git add . && git commit -qm Start");
        repositories.add(top);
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
        Disk.write(top.resolve(name), text);
        return top.resolve(name);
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
