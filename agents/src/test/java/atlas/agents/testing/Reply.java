package atlas.agents.testing;

import java.util.List;
import java.util.Map;

/** What a {@link ModelServer} answers, in whichever wire format it was asked. */
public sealed interface Reply {
    /** How a stream ends. All but the first come in the middle of the last call. */
    enum End {
        WHOLE,
        /** The limit on output tokens strikes. */
        CUT_OFF,
        /** A filter stops the reply. Ollama has none. */
        DECLINED,
        /** The stream closes cleanly, without its last events. */
        EARLY,
        DROPPED,
        STALLED,
        /** Nothing but comments follows, for ever. Ollama has none. */
        ENDLESS,
        /** An error event says that the provider is overloaded. */
        OVERLOADED
    }

    /** Errors that each provider words in its own way. */
    enum Refused implements Reply {
        BAD_KEY,
        NO_QUOTA,
        CONTEXT_FULL
    }

    /**
     * A reply that comes as a stream.
     *
     * @param reasoning sent in the format's own way, unless it is empty
     */
    record Streamed(String reasoning, String text, List<Call> calls, End end) implements Reply {
        public Streamed after(String reasoning) {
            return new Streamed(reasoning, text, calls, end);
        }

        public Streamed ending(End end) {
            return new Streamed(reasoning, text, calls, end);
        }
    }

    record Failed(int status, String message, Map<String, String> headers) implements Reply {}

    static Streamed calls(Call... calls) {
        return new Streamed("", "", List.of(calls), End.WHOLE);
    }

    static Streamed text(String text) {
        return new Streamed("", text, List.of(), End.WHOLE);
    }

    static Reply error(int status) {
        return error(status, "Scripted error");
    }

    static Reply error(int status, String message) {
        return new Failed(status, message, Map.of());
    }

    static Reply rateLimited(String retryAfter) {
        return new Failed(429, "Slow down", Map.of("Retry-After", retryAfter));
    }
}
