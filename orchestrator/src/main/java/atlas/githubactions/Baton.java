package atlas.githubactions;

import static java.nio.charset.StandardCharsets.UTF_8;

import atlas.git.Branches;
import atlas.git.History;
import atlas.git.Parcels;
import atlas.git.Repository;
import atlas.git.Throwaway;
import atlas.git.Upstream;
import atlas.journal.Journal;
import atlas.platform.Disk;
import atlas.platform.Json;
import atlas.platform.Problem;
import atlas.platform.Text;
import atlas.project.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * What one job leaves for the next: the unlanded work and the journal, as a commit under a ref that is no branch, so
 * that no merge takes it in. Whoever may push can set that ref, so only a commit with this workflow's seal is read.
 */
final class Baton {
    /** {@code pushed} is false where the branch's last commits exist only under the ref. */
    record Label(String change, String run, boolean pushed) {}

    /** {@code moved} says that the branch has had other commits since. */
    record Taken(String change, boolean moved) {}

    private static final String LABEL = "label.json";
    /** Of a run's folder, only what the journal counts on. Transcripts and the ticket's text stay behind. */
    private static final Pattern CARRIED = Pattern.compile("heartbeat|plan-before-(?:draft-\\d+|command)/.+");

    private static final Pattern OBJECT_ID = Pattern.compile("(?<=\")(?:[0-9a-f]{40}|[0-9a-f]{64})(?=\")");

    final Repository repository;
    final Throwaway clone;

    private final Workspace workspace;
    private final Upstream upstream;
    private final Parcels parcels;
    private final Path scratch;
    private final String ref;

    Baton(Workspace workspace, Runner runner, String key) {
        this.workspace = workspace;
        this.repository = workspace
                .nearest()
                .filter(only -> workspace.repositories().names().size() == 1)
                .orElseThrow(() -> Problem.usage(
                        "A job works in one repository.",
                        "%s holds %s."
                                .formatted(
                                        workspace.top(),
                                        Text.count(
                                                workspace.repositories().own().size(), "checkout")),
                        "check out only the project there, or list the others as read-only in .atlas/config.yaml"));
        this.scratch = workspace.runsFolder().resolve("job");
        Disk.io(() -> Files.createDirectories(scratch));
        this.clone = new Throwaway(repository, scratch);
        this.upstream = runner.signIn(Upstream.of(repository, "").orElseThrow());
        this.parcels = new Parcels(repository, scratch, runner.seal(key));
        this.ref = "refs/atlas/waiting/" + key;
    }

    /** The waiting commit, or empty. */
    String find() {
        return upstream.fetch(ref).orElse("");
    }

    /** Makes this clone what the last job's was. Empty where the branch has since been deleted, which ends a run. */
    Optional<Taken> take(String commit) {
        Parcels.Parcel parcel = parcels.open(commit)
                .orElseThrow(() -> Problem.failed(
                        "Atlas does not trust the state in %s.".formatted(ref),
                        "This workflow did not sign it, or ATLAS_STATE_KEY has changed since.",
                        startOver()));
        parcels.unpackPapers(parcel, LABEL::equals, scratch);
        Label label = Json.read(Text.read(scratch.resolve(LABEL)), Label.class);
        String branch = Branches.of(label.change());
        Optional<String> there = upstream.fetch("refs/heads/" + branch);
        if (there.isEmpty() && label.pushed()) {
            return Optional.empty();
        }
        clone.checkOut(branch, label.pushed() ? there.orElseThrow() : parcel.tip());
        if (!label.pushed() && there.isPresent() && !clone.rebase(there.get())) {
            throw Problem.failed(
                    "The last job's commits do not fit on %s.".formatted(branch),
                    "Someone changed the same lines while it ran. Its commits lead up to %s.".formatted(parcel.tip()),
                    startOver());
        }
        clone.unpack(parcel);
        // After the files, so that by the heartbeat's time they changed while the last job was alive.
        parcels.unpackPapers(
                parcel, name -> !name.equals(LABEL), workspace.runsFolder().resolve(label.run()));
        return Optional.of(new Taken(label.change(), !repository.head().commit().equals(parcel.tip())));
    }

    /** Pushes the run as it stands, in place of {@code before}, and returns the waiting commit. */
    String leave(Journal journal, String before) {
        String change = journal.run().change();
        String tip = repository.head().commit();
        String files = withoutSecrets(clone.with(List.of(".")));
        boolean pushed = upstream.fetch("refs/heads/" + Branches.of(change))
                .filter(there -> new History(repository).contains(there, tip))
                .isPresent();
        Map<String, byte[]> papers = new TreeMap<>();
        for (Path file : Disk.filesUnder(journal.folder())) {
            String name = Disk.slashed(journal.folder().relativize(file));
            if (CARRIED.matcher(name).matches()) {
                papers.put(name, Disk.read(file));
            }
        }
        String events = workspace.secrets().mask(Text.read(Journal.fileIn(journal.folder())));
        papers.put(Journal.fileIn(Path.of("")).toString(), events.getBytes(UTF_8));
        papers.put(LABEL, Json.write(new Label(change, journal.id(), pushed)).getBytes(UTF_8));
        List<String> named = OBJECT_ID
                .matcher(events)
                .results()
                .map(MatchResult::group)
                .distinct()
                .toList();
        String commit =
                parcels.pack("Work on %s that is not committed yet".formatted(change), tip, files, papers, named);
        upstream.replace(ref, before, commit);
        return commit;
    }

    void drop(String before) {
        if (!before.isEmpty()) {
            upstream.replace(ref, before, "");
        }
    }

    /** A commit stop warns of a secret before it goes anywhere. This work goes out before that stop is answered. */
    String withoutSecrets(String tree) {
        if (workspace.secrets().addedBy(clone.patch(tree))) {
            throw Problem.failed(
                    "Atlas will not push the work that is not committed yet.",
                    "One of the job's secrets is in it.",
                    "keep the checks from writing it to a file that git does not ignore, then run the job again");
        }
        return tree;
    }

    private String startOver() {
        return "git push origin :%s, then start the ticket again; it goes on from its branch".formatted(ref);
    }
}
