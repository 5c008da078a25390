package atlas.terminal;

import atlas.front.Progress;
import atlas.setup.Dialogue;
import atlas.terminal.Screen.Style;

/** The set-up commands' words and questions. With {@code --json} the words are notices, and nothing is asked. */
public final class ShellDialogue implements Dialogue {
    private final Shell shell;
    private final boolean json;
    private final Screen screen;

    public ShellDialogue(Shell shell, boolean json) {
        this.shell = shell;
        this.json = json;
        this.screen = new Screen(shell);
    }

    @Override
    public void say(String text) {
        if (json) {
            screen.json(new Progress.Notice(text.strip()));
        } else {
            screen.line(Style.PLAIN, text);
        }
    }

    @Override
    public boolean attended() {
        return shell.interactive() && !json;
    }

    @Override
    public boolean agrees(String question) {
        return attended()
                && new Prompt(shell, screen)
                        .ask(question + " [y/N] ")
                        .orElse("")
                        .matches("(?i)y|yes");
    }
}
