package atlas.setup;

import atlas.platform.Environment;
import atlas.platform.Program;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** Git in a folder that need not be a repository yet. */
record UsersGit(Path folder, Environment environment) {
    Program.Exit run(String... arguments) {
        // Started from a hook, Atlas inherits variables that would aim git at that hook's repository.
        Environment here = environment
                .without(name -> name.matches("GIT_(DIR|WORK_TREE|INDEX_FILE)"))
                .distrustingProjectsAround(folder);
        return new Program(Stream.concat(Stream.of("git"), Stream.of(arguments)).toList(), folder, here).run();
    }

    /** Whom a commit would name; empty where git would refuse to make one. */
    Optional<String> identity() {
        Program.Exit author = run("var", "GIT_AUTHOR_IDENT");
        return author.ok() && run("var", "GIT_COMMITTER_IDENT").ok()
                ? Optional.of(author.out().substring(0, author.out().lastIndexOf('>') + 1))
                : Optional.empty();
    }
}
