package atlas.agents.models;

import atlas.platform.Text;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import java.util.List;

/**
 * What a model answered.
 *
 * @param model the name of the one that answered
 * @param cutOff why the reply was stopped short, or empty; such a reply has no calls
 * @param reasoning in the provider's own form, which goes back only to the same model; a JSON null if there is none
 */
public record ModelReply(
        String model, String text, List<ToolCall> calls, String cutOff, JsonNode reasoning, Usage usage) {
    private static final int RECALLED_OF_A_CUT_OFF = 200;

    public ModelReply {
        calls = List.copyOf(calls);
    }

    /** The text as the model is shown it later. All of a runaway reply would fill the context, and set it off again. */
    public String recalled() {
        return cutOff.isEmpty() ? text : Text.line(text, RECALLED_OF_A_CUT_OFF);
    }

    /** A reply of calls alone, that cost nothing. */
    public static ModelReply of(Model model, List<ToolCall> calls) {
        return new ModelReply(model.name(), "", calls, "", NullNode.instance, Usage.NONE);
    }
}
