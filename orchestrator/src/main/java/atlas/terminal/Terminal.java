package atlas.terminal;

import atlas.front.Progress;
import atlas.front.Stop;
import atlas.journal.Answer;
import atlas.journal.StopKind;
import atlas.platform.Problem;
import atlas.platform.Text;
import atlas.terminal.Screen.Style;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** The front for people. */
public final class Terminal implements Display {
    private static final int SUMMARY_WIDTH = 200;

    private final Shell shell;
    private final Screen screen;
    private final Prompt prompt;
    private String task = "";
    private String agent = "";
    private volatile boolean asking;

    public Terminal(Shell shell) {
        this.shell = shell;
        this.screen = new Screen(shell);
        this.prompt = new Prompt(shell, screen);
    }

    @Override
    public synchronized void show(Progress progress) {
        if (progress instanceof Progress.Notice notice) {
            screen.paragraph(Style.YELLOW, notice.text());
        } else if (progress instanceof Progress.InJob job) {
            show(job);
        } else if (progress instanceof Progress.TaskStarted started) {
            task = "%d/%d · ".formatted(started.number(), started.total());
            screen.paragraph(
                    Style.BOLD, "\nTask %d of %d: %s".formatted(started.number(), started.total(), started.title()));
        } else if (progress instanceof Progress.AgentStarted started) {
            screen.paragraph(
                    Style.PLAIN,
                    "  %s (%s) %s"
                            .formatted(
                                    started.agent().title(),
                                    started.model(),
                                    Text.line(started.work(), SUMMARY_WIDTH)));
        } else if (progress instanceof Progress.Asking asking) {
            agent = String.format(
                    Locale.ROOT,
                    "%s · %s · context %.0f%% · $%.2f",
                    asking.agent().title(),
                    asking.model(),
                    100 * asking.contextUsed(),
                    asking.dollars());
            activity(task + agent + " · thinking", "");
        } else if (progress instanceof Progress.ToolStarted tool) {
            String call = tool.tool() + " " + Text.line(tool.subject(), 120);
            activity(task + agent + " · " + call, tool.tool().equals("finish") ? "" : "    " + call);
        } else if (progress instanceof Progress.AgentFinished finished) {

            screen.paragraph(
                    finished.well() ? Style.DIM : Style.YELLOW,
                    "    %s: %s".formatted(finished.outcome(), Text.words(finished.summary(), SUMMARY_WIDTH)));
        } else if (progress instanceof Progress.CheckStarted check) {
            screen.paragraph(Style.PLAIN, (check.baseline() ? "  Baseline: " : "  Checks: ") + check.command());
            activity(task + "running the checks", "");
        } else if (progress instanceof Progress.CheckFinished check) {
            screen.paragraph(check.passed() ? Style.DIM : Style.YELLOW, "    " + check.summary());
        } else if (progress instanceof Progress.Committed commit) {
            task = "";
            screen.paragraph(
                    Style.GREEN,
                    "  Committed %s%s %s"
                            .formatted(
                                    commit.commit().substring(0, 7),
                                    commit.repository().isEmpty() ? "" : " in " + commit.repository() + ":",
                                    commit.subject()));
        } else if (progress instanceof Progress.Assigned assigned) {
            screen.paragraph(Style.YELLOW, assigned.handedBack());
            screen.line(
                    Style.PLAIN,
                    "%s %s.\nBrief:  %s\nReport: atlas submit %s '<the result, as JSON>'"
                            .formatted(assigned.agent().title(), assigned.work(), assigned.briefFile(), assigned.id()));
        } else if (progress instanceof Progress.Stopped stopped) {
            asking = !stopped.approved();
            show(stopped.stop(), stopped.approved());
        } else if (progress instanceof Progress.Spent spent) {
            screen.line(Style.DIM, "\n" + UsageText.ofRun(spent.rows()));
        } else if (progress instanceof Progress.Finished finished) {
            screen.paragraph(Style.BOLD, "\n" + finished.message());
        }
    }

    @Override
    public boolean attended() {
        return shell.interactive();
    }

    @Override
    public Optional<Answer> answer(Stop stop, BooleanSupplier answeredElsewhere) {
        Optional<Answer> answer = shell.interactive() ? prompt.choose(stop, answeredElsewhere) : Optional.empty();
        asking = answer.isEmpty() && !(shell.interactive() && answeredElsewhere.getAsBoolean());
        if (asking) {
            screen.paragraph(Style.BOLD, "\nWaiting for you. Next:");
            int width = stop.options().stream()
                    .mapToInt(option -> option.command().length())
                    .max()
                    .orElseThrow();
            stop.options()
                    .forEach(option -> screen.paragraph(
                            Style.PLAIN,
                            "  " + option.command()
                                    + " ".repeat(width + 2 - option.command().length()) + option.meaning()));
        }
        return answer;
    }

    @Override
    public void report(Problem problem) {
        screen.error("%s %s\nCause: %s\nNext:  %s"
                .formatted(
                        problem.kind() == Problem.Kind.WAITING ? "Paused:" : "Error:",
                        problem.what(),
                        problem.why(),
                        problem.next()));
    }

    /** A line for each turn that a job takes, and none over a stop. */
    private void show(Progress.InJob job) {
        if (asking) {
            return;
        }
        String name = "  [%s] ".formatted(Text.line(job.title(), 28));
        if (job.progress() instanceof Progress.AgentStarted started) {
            screen.paragraph(Style.DIM, name + started.agent().title() + " " + started.work());
        } else if (job.progress() instanceof Progress.AgentFinished finished) {
            screen.paragraph(
                    Style.DIM, name + finished.outcome() + ": " + Text.words(finished.summary(), SUMMARY_WIDTH));
        } else if (job.progress() instanceof Progress.CheckFinished check) {
            screen.paragraph(check.passed() ? Style.DIM : Style.YELLOW, name + "Checks: " + check.summary());
        } else if (job.progress() instanceof Progress.Notice notice) {
            screen.paragraph(Style.YELLOW, name + notice.text());
        } else if (job.progress() instanceof Progress.ToolStarted tool) {
            activity(name.stripLeading() + tool.tool() + " " + Text.line(tool.subject(), 120), "");
        }
    }

    /** Without a live line, only what is worth a line of a log is printed. */
    private void activity(String live, String logged) {
        if (Screen.redraws(shell)) {
            screen.live(live);
        } else if (!logged.isEmpty()) {
            screen.paragraph(Style.PLAIN, logged);
        }
    }

    /** Of a commit or an archive that needs no answer, only the warnings are news. */
    private void show(Stop stop, boolean approved) {
        boolean brief = approved && (stop.kind() == StopKind.COMMIT || stop.kind() == StopKind.ARCHIVE);
        if (!brief) {
            screen.paragraph(Style.BOLD, "\n== " + stop.title());
        }
        for (Stop.Part part : stop.parts()) {
            if (part.form() == Stop.Form.WARNING) {
                screen.paragraph(
                        Style.YELLOW,
                        (brief ? "  ! " : "\n! ") + part.text().indent(2).strip());
            } else if (!brief) {
                screen.paragraph(Style.BOLD, part.heading().isEmpty() ? "" : "\n" + part.heading());
                if (part.form() == Stop.Form.DIFF) {
                    Screen.plain(part.text()).lines().forEach(line -> screen.line(styleOf(line), line));
                } else if (!part.text().isEmpty()) {
                    screen.paragraph(Style.PLAIN, part.text().indent(2).stripTrailing());
                }
            }
        }
        if (approved && !brief) {
            screen.paragraph(Style.DIM, "\nApproved by --yes.");
        }
    }

    private static Style styleOf(String line) {
        if (line.startsWith("diff --git ")) {
            return Style.BOLD;
        }
        return line.startsWith("+")
                ? Style.GREEN
                : line.startsWith("-") ? Style.RED : line.startsWith("@@") ? Style.CYAN : Style.PLAIN;
    }
}
