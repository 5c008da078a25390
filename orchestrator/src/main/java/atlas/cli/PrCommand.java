package atlas.cli;

import atlas.platform.Text;
import atlas.pulls.Publisher;
import atlas.setup.Dialogue;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "pr",
        description = "Push a change and open its pull requests. Shows a dry run and asks first.",
        footer = {"%nExamples:", "  atlas pr", "  atlas pr add-refunds --comment --publish"})
final class PrCommand extends Subcommand {
    @Parameters(paramLabel = "CHANGE", arity = "0..1", description = "Else the one on this branch, or the latest.")
    private @Nullable String change;

    @Option(names = "--base", paramLabel = "BRANCH", description = "What a new pull request goes into.")
    private @Nullable String base;

    @Option(names = "--comment", description = "Also put the links in a comment on the ticket.")
    private boolean comment;

    @Option(names = "--publish", description = "Do it without asking.")
    private boolean publish;

    /** Scripts pass it to every command. It approves nothing here, and they are told so. */
    @Option(names = "--yes", hidden = true)
    boolean yes;

    @Override
    public Integer call() {
        hand(commands(), Optional.ofNullable(change), Optional.ofNullable(base), comment, publish);
        return Cli.FINISHED;
    }

    static void hand(
            Commands commands, Optional<String> change, Optional<String> base, boolean comment, boolean publish) {
        Dialogue dialogue = commands.dialogue();
        var publisher = new Publisher(commands.workspace(), upstream -> upstream, dialogue::say);
        String name = change.orElseGet(publisher::usualChange);
        String again = "atlas pr %s%s%s --publish"
                .formatted(
                        name, base.map(Text::quoted).map(" --base "::concat).orElse(""), comment ? " --comment" : "");
        new Consent(dialogue, publish, again).publish(publisher.prepare(name, base, comment), commands.checkpoint());
    }
}
