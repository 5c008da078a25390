package atlas.cli;

import atlas.platform.Problem;
import atlas.pulls.Publication;
import atlas.setup.Dialogue;

/** The approval that a write to a shared system needs. {@code command} is what gives it without a terminal. */
record Consent(Dialogue dialogue, boolean given, String command) {
    void require(String dryRun) {
        dialogue.say((given ? "Publishing:\n" : "Dry run. Publishing would do this:\n") + dryRun);
        if (!given && !dialogue.agrees("Publish?")) {
            throw Problem.waiting(
                    "Nothing was published.",
                    "Others would see it, so it takes a yes at the prompt or --publish. --yes is not enough.",
                    command);
        }
    }

    void publish(Publication publication, Runnable checkpoint) {
        if (publication.writes()) {
            require(publication.dryRun());
            publication.publish(dialogue::say, checkpoint);
        } else {
            dialogue.say(publication.dryRun() + "\nThere is nothing to publish.");
        }
    }
}
