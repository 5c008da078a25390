package atlas.journal;

import java.util.function.UnaryOperator;

/** A person's answer to a stop. */
public record Answer(Choice choice, String text) {
    public static Answer of(Choice choice) {
        return new Answer(choice, "");
    }

    /** As it may be written down. */
    public Answer masked(UnaryOperator<String> mask) {
        return new Answer(choice, mask.apply(text));
    }
}
