package atlas.engine.pending;

import atlas.decisions.Question;
import atlas.front.Item;
import atlas.journal.Runs;
import atlas.openspec.OpenSpec;
import atlas.project.Workspace;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A change's questions, oldest first. */
public record Questions(String change, List<Item<Question>> questions) {
    /** Of each open change that has any. Finding out writes nothing. */
    public static List<Questions> in(Workspace workspace, boolean answeredToo, Consumer<String> notices) {
        OpenSpec openSpec = workspace.openSpec(notices);
        var clerk = new Clerk(workspace, openSpec, new Runs(workspace.runsFolder(), () -> {}));
        List<String> changes = openSpec.changes();
        List<Elsewhere> elsewhere = clerk.elsewhere();
        Stream<Questions> here = Elsewhere.here(changes, elsewhere)
                .map(change -> new Questions(
                        change,
                        clerk.pending(change).decisions.questions().stream()
                                .filter(question -> answeredToo || question.open())
                                .map(question -> Item.of(question).with(Item.naming(change, changes)))
                                .toList()));
        return Stream.concat(
                        here, elsewhere.stream().map(away -> new Questions(away.change(), away.questions(answeredToo))))
                .filter(each -> !each.questions().isEmpty())
                .toList();
    }
}
