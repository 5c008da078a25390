package atlas.git;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import atlas.platform.Environment;
import atlas.platform.Problem;
import atlas.platform.Program;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The user's own git, which alone knows their filters, includes, sparse patterns and signing. */
record Git(Path folder, Environment environment) {
    // Set by hooks, aliases and editors. They would aim every call at another repository, or change how it reads.
    private static final Set<String> REDIRECTS = Set.of(
            "GIT_DIR",
            "GIT_WORK_TREE",
            "GIT_INDEX_FILE",
            "GIT_PREFIX",
            "GIT_DIFF_OPTS",
            "GIT_LITERAL_PATHSPECS",
            "GIT_GLOB_PATHSPECS",
            "GIT_NOGLOB_PATHSPECS",
            "GIT_ICASE_PATHSPECS");

    /** What git starts by name where it is merely installed and set up. */
    private static final List<String> HELPERS =
            List.of("git-lfs", "ssh", "ssh-keygen", "gpg", "gh", "git-credential-manager");

    static Git in(Path folder, Environment environment) {
        return new Git(folder, environment.without(REDIRECTS::contains).distrustingProjectsAround(folder));
    }

    Git withIndex(Path index) {
        return new Git(folder, environment.with("GIT_INDEX_FILE", index.toString()));
    }

    /** A command with no settings of Atlas's, since hooks would inherit them. */
    Program porcelain(String... arguments) {
        return program(List.of("git"), arguments);
    }

    Program plumbing(String... arguments) {
        return program(
                List.of(
                        "git",
                        "--literal-pathspecs",
                        "--no-optional-locks",
                        "-c",
                        "core.quotePath=false",
                        // A repository that an agent's command made could name a program here.
                        "-c",
                        "core.fsmonitor=false",
                        // A snapshot must not fail on a file that the user would be warned about.
                        "-c",
                        "core.safecrlf=false",
                        // It would mark each file that is added as never changing again.
                        "-c",
                        "core.ignoreStat=false",
                        "-c",
                        "i18n.logOutputEncoding=UTF-8",
                        // Otherwise diff takes every file of a fresh index for changed.
                        "-c",
                        "diff.autoRefreshIndex=true"),
                arguments);
    }

    String run(String... arguments) {
        return succeed(plumbing(arguments)).out().stripTrailing();
    }

    /** As {@link #run}, with these bytes for its input. */
    String feed(byte[] input, String... arguments) {
        return succeed(plumbing(arguments).input(input)).out().stripTrailing();
    }

    /** The answer to a question that git says no to by failing. */
    Optional<String> ask(String... arguments) {
        Program.Exit exit = plumbing(arguments).run();
        return exit.ok() ? Optional.of(exit.out().stripTrailing()) : Optional.empty();
    }

    boolean isSparse() {
        return ask("config", "--bool", "core.sparseCheckout").equals(Optional.of("true"));
    }

    static Program.Exit succeed(Program program) {
        Program.Exit exit = program.run();
        if (!exit.ok()) {
            throw failure(exit);
        }
        return exit;
    }

    static Problem failure(Program.Exit exit) {
        return failure(exit.timedOut() ? "It did not finish in time." : exit.err());
    }

    static Problem failure(String why) {
        return Problem.failed("Git failed.", why.strip(), "put that right, then: atlas resume");
    }

    /** The fields of output that was asked for with {@code -z}. */
    static List<String> fields(String output) {
        return output.isEmpty() ? List.of() : List.of(output.split("\0"));
    }

    /** As {@link #fields}, with a character for each byte, since a file's name need not be UTF-8. */
    List<String> rawFields(String... arguments) {
        return fields(new String(succeed(plumbing(arguments)).bytes(), ISO_8859_1));
    }

    static String raw(String path) {
        return new String(path.getBytes(UTF_8), ISO_8859_1);
    }

    static String readable(String rawPath) {
        return new String(rawPath.getBytes(ISO_8859_1), UTF_8);
    }

    /** Input for {@code -z --stdin}, from raw fields. */
    static byte[] input(Stream<String> rawFields) {
        return rawFields
                .map(field -> field + "\0")
                .collect(Collectors.joining())
                .getBytes(ISO_8859_1);
    }

    private Program program(List<String> start, String... arguments) {
        var command = new ArrayList<>(start);
        command.addAll(List.of(arguments));
        return new Program(command, folder, environment.uncovering(HELPERS));
    }
}
