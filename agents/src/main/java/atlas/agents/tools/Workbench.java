package atlas.agents.tools;

import atlas.agents.sandbox.Boundary;
import atlas.agents.sandbox.Sandbox;
import atlas.platform.Disk;
import atlas.platform.Text;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Hands out the tools of one conversation. What an agent may do is decided by which of them it gets. */
public final class Workbench {
    private final Boundary boundary;
    private final Notebook notebook;
    private final Desk desk;

    public Workbench(Boundary boundary, Notebook notebook) {
        this.boundary = boundary;
        this.notebook = notebook;
        this.desk = new Desk(boundary, notebook);
    }

    public List<Tool> reading() {
        return List.of(new ReadTool(desk), new SearchTool(desk), new ListTool(desk));
    }

    /** {@code within} is writable even when it lies in a read-only folder, as the planner's does. */
    public List<Tool> editing(Path within, Watch watch) {
        var changes = new Changes(desk, notebook, within, watch);
        return List.of(new EditTool(changes), new WriteTool(changes), new DeleteTool(changes));
    }

    public Tool running(Sandbox sandbox, List<String> approvedChecks, Permits permits, Watch watch) {
        return new RunTool(sandbox, new Unasked(desk, approvedChecks), boundary, notebook, permits, watch);
    }

    public boolean mayRead(Path file) {
        return desk.mayRead(Disk.real(file));
    }

    /** A file's whole text for a brief. It then counts as read. Empty if it is too large, binary or forbidden. */
    public Optional<String> show(Path file, int maxBytes) {
        try {
            Path real = desk.readable(file.toString());
            if (real.toFile().length() > maxBytes) {
                return Optional.empty();
            }
            // A file in UTF-16 is quoted too. The version seen is not the one on disk, so it cannot be overwritten.
            byte[] bytes = Text.narrowed(desk.load(real));
            String text = desk.mask(desk.text(real, bytes).text());
            // A brief that is built again after a kill is not sent again, so the first version stands.
            if (desk.seen(real).isEmpty()) {
                desk.saw(real, Desk.version(bytes));
            }
            return Optional.of(text);
        } catch (Tool.Refusal e) {
            return Optional.empty();
        }
    }
}
