package atlas.agents.models;

import java.util.Locale;
import java.util.Set;

/** The reasons that providers give for the end of a reply. Any other means that it was cut off. */
public final class StopReasons {
    private static final Set<String> NATURAL =
            Set.of("end_turn", "tool_use", "stop_sequence", "completed", "stop", "tool_calls", "eos", "eos_token");
    private static final Set<String> BROKEN = Set.of("error", "malformed_response");
    private static final Set<String> DECLINED =
            Set.of("refusal", "content_filter", "safety", "recitation", "blocklist", "prohibited_content", "spii");

    private StopReasons() {}

    public static boolean natural(String stop) {
        return NATURAL.contains(stop.toLowerCase(Locale.ROOT));
    }

    /** Whether the provider failed, so that the same request may work. */
    public static boolean broken(String stop) {
        return BROKEN.contains(stop.toLowerCase(Locale.ROOT));
    }

    /** Whether a filter stopped it. */
    public static boolean declined(String stop) {
        return DECLINED.contains(stop.toLowerCase(Locale.ROOT));
    }
}
