package atlas.agents.sandbox;

import atlas.agents.sandbox.Rule.Access;
import atlas.agents.sandbox.Sandbox.Mode;
import atlas.platform.Disk;
import atlas.platform.Environment;
import atlas.platform.Text;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Decides what a command may read and write. */
record Confinement(Boundary boundary, Path scratch) {
    /** The secret files of the surveys, and the credentials that a variable or a home puts in the workspace. */
    Set<Path> hidden(List<Survey> surveys, Mode mode) {
        return Stream.concat(
                        surveys.stream()
                                .flatMap(survey -> survey.secrets(mode.isCheck()))
                                .filter(Files::isRegularFile),
                        boundary.credentials().stream()
                                .filter(path ->
                                        path.startsWith(boundary.workspace()) && !path.equals(boundary.workspace())))
                .collect(Collectors.toSet());
    }

    List<Rule> rules(Jail jail, Mode mode, Path folder, Set<Path> hidden, IgnoredFiles ignored) {
        Environment environment = boundary.environment();
        Path workspace = boundary.workspace();
        var home = new Home(environment);
        // Were it missing, a command could make it and fill it.
        boundary.hooks().stream()
                .filter(hooks -> hooks.startsWith(workspace) && !Files.exists(hooks))
                .forEach(hooks -> hooks.toFile().mkdirs());
        List<Path> caches = home.caches(program -> environment.has(program)
                || Files.exists(folder.resolve(program))
                || Files.exists(workspace.resolve(program)));
        List<Path> settings = boundary.settings();
        var policy = new Policy()
                .set(Access.WRITE, caches)
                .set(Access.READ, home.runLater())
                .set(
                        Access.READ,
                        settings.stream()
                                .filter(file -> !file.startsWith(workspace))
                                .toList())
                .set(Access.HIDE, boundary.credentials())
                .set(Access.READ, List.of(environment.cacheFolder()))
                .set(Access.HIDE, othersTrees())
                .set(
                        Access.READ,
                        boundary.roots().stream()
                                .filter(root -> !root.startsWith(workspace))
                                .toList())
                .set(Access.WRITE, List.of(workspace))
                .set(Access.READ, ignored.uncopied());
        if (jail.substitutes()) {
            ignored.copies().forEach((file, copy) -> policy.show(file, Access.WRITE, copy));
        }
        List<Path> fixed = Stream.concat(boundary.readOnly().stream(), boundary.gitFolders().stream())
                .toList();
        // A clone may lie in an ignored folder that is too large to copy.
        policy.set(
                Access.WRITE,
                boundary.repositories().stream()
                        .filter(top -> fixed.stream().noneMatch(top::startsWith))
                        .toList());
        policy.pin(fixed, workspace).set(Access.HIDE, hidden).set(Access.HIDE, List.of(boundary.privateFolder()));
        if (mode == Mode.AGENT) {
            // An offline build still needs its settings: Maven trusts a cached jar only under its mirror's id.
            settings.stream()
                    .filter(file -> !SecretValues.credentials(file).isEmpty())
                    .forEach(file -> policy.show(Disk.real(file), Access.READ, withoutCredentials(file)));
        }
        overlayRules().forEach(rule -> policy.show(rule.path(), rule.access(), rule.source()));
        if (jail.substitutes()) {
            // What was installed outside the workspace, such as a Poetry environment, still names the user's paths.
            boundary.move().ifPresent(move -> policy.redirect(move.from(), move.to()));
        }
        return policy.rules();
    }

    /** What a job is kept from: the user's workspace, and the folder of the cache that holds the other jobs. */
    private List<Path> othersTrees() {
        Path cache = Disk.real(boundary.environment().cacheFolder());
        return boundary.move().stream()
                .flatMap(move -> Stream.concat(
                        Stream.of(move.from()), Disk.list(cache).stream().filter(move.to()::startsWith)))
                .toList();
    }

    List<Rule> overlayRules() {
        Loans loans = boundary.loans();
        return loans.folders().stream()
                .map(folder -> new Rule(folder, Access.OVERLAY, loans.source(folder)))
                .toList();
    }

    private Path withoutCredentials(Path settings) {
        String text = SecretValues.withoutCredentials(settings);
        Path copy = Disk.real(scratch).resolve("settings").resolve(Text.digest(text));
        synchronized (Confinement.class) {
            if (!Files.exists(copy)) {
                Disk.write(copy, text);
            }
        }
        return copy;
    }
}
