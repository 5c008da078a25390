package atlas.setup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import atlas.agents.Agent;
import atlas.agents.AgentFiles;
import atlas.journal.WorkspaceLock;
import atlas.openspec.OpenSpec;
import atlas.platform.Disk;
import atlas.platform.Problem;
import atlas.platform.Text;
import atlas.project.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** Adds to a repository the files that a team may want to share and edit. It replaces nothing that they wrote. */
public record Init(Workspace workspace, Dialogue dialogue) {
    /** {@code actions} adds the workflow for GitHub Actions; {@code yes} takes the drafted context without asking. */
    public void run(String tools, boolean actions, boolean yes) {
        if (!workspace.root().startsWith(workspace.top())) {
            throw Problem.usage(
                    "The OpenSpec root %s is outside the workspace.".formatted(workspace.root()),
                    "Atlas could not keep the files that `openspec init` changes there.",
                    "atlas init -C ., for a root of this repository's own");
        }
        Optional<ActionsWorkflow> workflow = actions ? Optional.of(ActionsWorkflow.of(workspace)) : Optional.empty();
        new Doctor(workspace.environment(), dialogue::say).requirePrograms();
        try (var unused = WorkspaceLock.take(workspace.runsFolder(), "atlas init")) {
            openSpec(tools);
            Stream.of(Agent.values()).forEach(this::agentFile);
            add(workspace.configFile(), Text.resource(Init.class, "config.yaml"));
            workflow.ifPresent(wanted -> add(wanted.file(), wanted.text()));
            new ContextOffer(workspace, dialogue).make(yes);
        }
        workflow.ifPresent(wanted -> dialogue.say(ActionsWorkflow.SETUP));
        dialogue.say("\nNothing was committed; git status shows what is new. Next:\n"
                + "  atlas doctor\n  atlas run \"<what to build>\"");
    }

    private void openSpec(String tools) {
        try (var scratch = Scratch.named("atlas-init-", workspace.environment())) {
            var keepsake = new Keepsake(workspace, scratch.folder());
            // OpenSpec also clears old prompts out of Codex's home, which no snapshot here would hold.
            var environment =
                    workspace.environment().with("CODEX_HOME", scratch.folder().toString());
            try {
                OpenSpec.locate(workspace.root(), workspace.top(), environment, dialogue::say)
                        .init(tools);
            } finally {
                keepsake.settle(dialogue);
            }
        }
        dialogue.say("Ran openspec init --tools %s.".formatted(tools));
    }

    private void agentFile(Agent agent) {
        String current = Stamp.on(Text.of(AgentFiles.bundled(agent)));
        // A file in the root would hide the user's own at the repository's top, so both are looked at.
        Path file = AgentFiles.find(agent, workspace.root())
                .or(() -> AgentFiles.find(agent, workspace.top()))
                .orElse(workspace.root().resolve(AgentFiles.FOLDER).resolve(agent.id() + ".md"));
        if (Files.exists(file, NOFOLLOW_LINKS)) {
            tell(update(file, current) ? "Updated" : "Kept", file);
        } else {
            Disk.write(file, current);
            tell("Added", file);
        }
    }

    private boolean update(Path file, String current) {
        // What a link leads to may be another repository's file.
        if (!Files.isRegularFile(file, NOFOLLOW_LINKS)
                || !Disk.io(file::toRealPath).startsWith(workspace.top())) {
            return false;
        }
        byte[] bytes = Disk.read(file);
        String text = Text.of(bytes);
        if (!Stamp.isUnbroken(text) || text.equals(current)) {
            return false;
        }
        Disk.write(file, new String(bytes, UTF_8).contains("\r\n") ? current.replace("\n", "\r\n") : current);
        return true;
    }

    private void add(Path file, String text) {
        boolean there = Files.exists(file, NOFOLLOW_LINKS);
        if (!there) {
            Disk.write(file, text);
        }
        tell(there ? "Kept" : "Added", file);
    }

    private void tell(String verb, Path file) {
        dialogue.say("%-5s %s".formatted(verb, workspace.shown(file)));
    }
}
