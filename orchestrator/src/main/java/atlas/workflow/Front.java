package atlas.workflow;

import atlas.journal.Answer;
import java.util.Optional;

/** Where a person follows a run. A front renders and answers; it holds no workflow logic. */
public interface Front {
    /** May be called from several threads. */
    void show(Progress progress);

    /** Whether a person is there to answer at once. */
    default boolean attended() {
        return false;
    }

    /** The answer to the stop that was just shown; empty for later, or when nobody is there. */
    Optional<Answer> answer(Stop stop);
}
