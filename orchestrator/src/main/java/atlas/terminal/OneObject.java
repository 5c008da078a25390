package atlas.terminal;

import atlas.front.Progress;
import atlas.handover.HostReply;
import atlas.platform.Problem;

/** The front for a host's shell: one JSON object when the command ends, and nothing else. */
public record OneObject(Screen screen, HostReply reply) implements Display {
    @Override
    public void show(Progress progress) {
        reply.show(progress);
    }

    @Override
    public void report(Problem problem) {
        reply.fail(problem);
        end();
    }

    @Override
    public void end() {
        screen.json(reply.json());
    }
}
