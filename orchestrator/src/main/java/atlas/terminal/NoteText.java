package atlas.terminal;

import atlas.logbook.Steering;
import java.util.stream.Collectors;

/** A note to an agent and what became of it, in words. */
public final class NoteText {
    private NoteText() {}

    public static String of(Steering.Delivery delivery) {
        String fate = delivery.heardBy().isEmpty()
                ? delivery.missed() ? "came too late for any agent" : "waits for an agent's next turn"
                : delivery.heardBy().stream()
                        .map(hearing -> "%s (%s)".formatted(hearing.agent().title(), hearing.id()))
                        .collect(Collectors.joining(", ", "reached ", ""));
        return "%s  %s: %s\n%s"
                .formatted(
                        ModelRunText.local(delivery.note().at()),
                        delivery.note().about(),
                        fate,
                        delivery.note().text().indent(2).stripTrailing());
    }
}
