package atlas.workflow;

import atlas.decisions.Question;
import atlas.journal.Runs;
import atlas.openspec.OpenSpec;
import atlas.project.Workspace;
import java.util.List;
import java.util.function.Consumer;

/** A change's questions, oldest first. */
public record Questions(String change, List<Item<Question>> questions) {
    /** Of each open change that has any. Finding out writes nothing. */
    public static List<Questions> in(Workspace workspace, boolean answeredToo, Consumer<String> notices) {
        OpenSpec openSpec = workspace.openSpec(notices);
        var clerk = new Clerk(workspace, openSpec, new Runs(workspace.runsFolder(), () -> {}));
        List<String> changes = openSpec.changes();
        return changes.stream()
                .map(change -> new Questions(
                        change,
                        clerk.pending(change).decisions.questions().stream()
                                .filter(question -> answeredToo || question.open())
                                .map(question -> Item.of(question).with(Item.naming(change, changes)))
                                .toList()))
                .filter(each -> !each.questions().isEmpty())
                .toList();
    }
}
