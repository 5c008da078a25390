package atlas.terminal;

import atlas.platform.Json;
import atlas.platform.Secrets;
import atlas.platform.Text;
import java.util.regex.Pattern;

/** Lines that scroll, and on a terminal one live line under them. All text passes through here, and stays text. */
public final class Screen {
    /** How a line looks, where there is colour. */
    public enum Style {
        PLAIN("0"),
        BOLD("1"),
        DIM("2"),
        RED("31"),
        GREEN("32"),
        YELLOW("33"),
        CYAN("36");

        private final String code;

        Style(String code) {
            this.code = code;
        }
    }

    /** Escapes, and the marks that reverse text, with which a diff could show other code than it holds. */
    private static final Pattern UNSAFE = Pattern.compile("[\\p{Cc}\\x{202A}-\\x{202E}\\x{2066}-\\x{2069}&&[^\\n\\t]]");

    private static final String CLEAR_LINE = "\r\033[K";

    private final Shell shell;
    private final Secrets secrets;
    private boolean live;

    public Screen(Shell shell) {
        this.shell = shell;
        this.secrets = Secrets.of(shell.environment());
    }

    public static boolean coloured(Shell shell) {
        return redraws(shell) && shell.environment().get("NO_COLOR").isEmpty();
    }

    static boolean redraws(Shell shell) {
        return shell.interactive()
                && !shell.environment()
                        .get("TERM")
                        .or(() -> shell.environment().get("WT_SESSION"))
                        .orElse("dumb")
                        .equals("dumb");
    }

    public static String plain(String text) {
        return UNSAFE.matcher(text.replace("\r\n", "\n")).replaceAll("\uFFFD");
    }

    /** JSON that means the same, and that {@link #plain} has no reason to alter. */
    private static String escaped(String json) {
        return UNSAFE.matcher(json)
                .replaceAll(unsafe -> "\\\\u%04x".formatted((int) unsafe.group().charAt(0)));
    }

    public void json(Object value) {
        line(Style.PLAIN, escaped(Json.write(value)));
    }

    public synchronized void line(Style style, String text) {
        clear();
        shell.out().println(styled(style, text));
    }

    /** Prose, broken between words to fit a terminal. A log keeps its long lines, and so does a command to paste. */
    synchronized void paragraph(Style style, String text) {
        for (String line : text.split("\n", -1)) {
            String rest = line;
            String hanging =
                    " ".repeat(Math.min(line.length() - line.stripLeading().length(), 8) + 4);
            while (shell.interactive()
                    && !line.stripLeading().startsWith("git ")
                    && rest.length() > shell.columns()
                    && rest.lastIndexOf(' ', shell.columns()) > hanging.length()) {
                int end = rest.lastIndexOf(' ', shell.columns());
                line(style, rest.substring(0, end));
                rest = hanging + rest.substring(end + 1);
            }
            line(style, rest);
        }
    }

    synchronized void prompt(String text) {
        clear();
        shell.out().print(styled(Style.BOLD, text));
        shell.out().flush();
    }

    public synchronized void error(String text) {
        clear();
        shell.err().println(plain(secrets.mask(text)));
    }

    /** Replaces the live line. Wrapping is off while it is written, since wide characters would overrun it. */
    synchronized void live(String text) {
        shell.out()
                .print(CLEAR_LINE + "\033[?7l"
                        + styled(Style.DIM, Text.line(secrets.mask(text), Math.max(2, shell.columns() - 1)))
                        + "\033[?7h");
        shell.out().flush();
        live = true;
    }

    private void clear() {
        if (live) {
            shell.out().print(CLEAR_LINE);
            shell.out().flush();
            live = false;
        }
    }

    private String styled(Style style, String text) {
        String safe = plain(secrets.mask(text));
        return style == Style.PLAIN || !coloured(shell) ? safe : "\033[" + style.code + "m" + safe + "\033[0m";
    }
}
