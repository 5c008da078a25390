package atlas.cli;

import atlas.project.Workspace;
import atlas.setup.Dialogue;
import atlas.terminal.Screen;
import atlas.terminal.Shell;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command in a class of its own, which reaches the shared options through the top one. */
abstract class Subcommand implements Callable<Integer> {
    @Spec
    private @Nullable CommandSpec spec;

    final Commands commands() {
        return (Commands) Objects.requireNonNull(spec).root().userObject();
    }

    final String name() {
        return Objects.requireNonNull(spec).name();
    }

    final Shell shell() {
        return commands().shell();
    }

    final Workspace workspace() {
        return commands().workspace();
    }

    final Dialogue dialogue() {
        return commands().dialogue();
    }

    /** In words, or as a line of JSON. */
    final <T> void print(T result, Function<T, String> words) {
        printEach(List.of(result), words);
    }

    final <T> void printEach(List<T> results, Function<T, String> words) {
        var screen = new Screen(shell());
        for (T result : results) {
            if (commands().json()) {
                screen.json(result);
            } else {
                screen.line(Screen.Style.PLAIN, words.apply(result));
            }
        }
    }

    /** A line for people, which JSON output goes without. */
    final void say(String text) {
        if (!commands().json()) {
            print(text, Function.identity());
        }
    }

    /** Beside the output, so that JSON stays whole. */
    final void warn(String text) {
        new Screen(shell()).error(text);
    }
}
