package atlas.terminal;

import atlas.platform.Text;
import atlas.setup.Finding;
import atlas.terminal.Screen.Style;
import java.util.List;
import java.util.Locale;

/** The doctor's findings, for people or as one JSON object. */
public record DoctorReport(boolean ready, List<Finding> findings) {
    public static DoctorReport of(List<Finding> findings) {
        return new DoctorReport(findings.stream().noneMatch(Finding::blocks), findings);
    }

    public void print(Screen screen) {
        for (Finding finding : findings) {
            Style style = switch (finding.level()) {
                case OK -> Style.PLAIN;
                case WARNING -> Style.YELLOW;
                case FAULT -> Style.RED;
            };
            String level = finding.level().name().toLowerCase(Locale.ROOT);
            screen.line(style, "%-8s%-12s%s".formatted(level, finding.subject(), finding.detail()));
            if (!finding.fix().isEmpty()) {
                screen.line(Style.PLAIN, "%20s%s".formatted("Fix: ", finding.fix()));
            }
        }
        long faults = findings.stream().filter(Finding::blocks).count();
        screen.line(
                Style.BOLD,
                ready ? "\nAtlas is ready." : "\nA run would not work: %s.".formatted(Text.count(faults, "fault")));
    }
}
