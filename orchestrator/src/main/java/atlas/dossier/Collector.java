package atlas.dossier;

import static java.util.stream.Collectors.joining;

import atlas.agents.sandbox.SecretFiles;
import atlas.platform.Disk;
import atlas.platform.Problem;
import atlas.platform.Secrets;
import atlas.platform.Text;
import atlas.project.Workspace;
import atlas.trackers.Issue;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** Puts tickets and files in a dossier, and tells the user what went in and what did not. */
public record Collector(Dossier dossier, Workspace workspace, Consumer<String> notices) {
    private static final int MOST_ATTACHMENTS = 30;
    private static final int LONGEST_TICKET = Document.LARGEST_TEXT / 3;
    private static final String SECRET = "A file of that name may hold secrets.";

    /** Replaces any earlier copy. An attachment that cannot be had is named, and holds nothing up. */
    public void add(Issue issue) {
        add(issue.source().key(), issue);
    }

    /** Under the key that the plan cites it by, though the ticket may have moved since. */
    public void add(String key, Issue issue) {
        Dossier.Batch batch = dossier.replacing(key);
        batch.missing.addAll(issue.leftOut());
        String markdown = issue.markdown();
        if (markdown.length() > LONGEST_TICKET) {
            markdown = markdown.substring(0, markdown.offsetByCodePoints(LONGEST_TICKET, -1));
            batch.missing.add("all after the first million characters");
        }
        batch.add(key, Document.ticket(markdown, workspace));
        List<Issue.Attachment> attachments = issue.attachments();
        attachments.stream().limit(MOST_ATTACHMENTS).forEach(attachment -> {
            try {
                if (SecretFiles.named(attachment.name())) {
                    throw new Document.Unusable(SECRET);
                }
                batch.add(attachment.name(), Document.of(attachment.download(Document.LARGEST), workspace));
            } catch (Document.Unusable unusable) {
                batch.missing.add(attachment.name() + ": " + unusable.getMessage());
            } catch (Problem problem) {
                batch.missing.add(attachment.name() + ": " + problem.why());
            }
        });
        if (attachments.size() > MOST_ATTACHMENTS) {
            batch.missing.add("the attachments after the first %d: %s"
                    .formatted(
                            MOST_ATTACHMENTS,
                            attachments.stream()
                                    .skip(MOST_ATTACHMENTS)
                                    .map(Issue.Attachment::name)
                                    .collect(joining(", "))));
        }
        keep(
                batch,
                "Read %s, \"%s\", with %s and %s."
                        .formatted(
                                key,
                                issue.title(),
                                Text.count(issue.comments(), "comment"),
                                Text.count(batch.added.size() - 1, "attachment")));
    }

    /** The same path again replaces the earlier copy. A file that cannot be used is a {@link Problem}. */
    public Dossier.Entry add(Path file) {
        String name = String.valueOf(file.getFileName());
        try {
            if (!Files.isRegularFile(file)) {
                throw new Document.Unusable(Files.exists(file) ? "It is no plain file." : "It does not exist.");
            }
            if (SecretFiles.named(Disk.slashed(file))) {
                throw new Document.Unusable(SECRET);
            }
            if (Disk.io(() -> Files.size(file)) > Document.LARGEST) {
                throw new Document.Unusable("An attachment may have 20 MB.");
            }
            Document document = Document.of(Disk.read(file), workspace);
            Dossier.Batch batch =
                    dossier.replacing(Text.digest(Disk.io(file::toRealPath).toString()));
            batch.add(name, document);
            keep(batch, "Attached %s.".formatted(name));
            return batch.added.get(0);
        } catch (Document.Unusable unusable) {
            throw Problem.usage(
                    "Atlas cannot attach %s.".formatted(file),
                    String.valueOf(unusable.getMessage()),
                    "give a text file, a PDF or an image, and run the same command");
        }
    }

    /** So that agents know what they have not seen. */
    public void leaveOut(String origin, String what) {
        Dossier.Batch batch = dossier.replacing(origin);
        batch.missing.add(what);
        keep(batch, "");
    }

    private void keep(Dossier.Batch batch, String done) {
        Secrets secrets = workspace.secrets();
        batch.missing.replaceAll(what -> Text.line(secrets.mask(what), 500));
        batch.keep();
        notices.accept((secrets.mask(done)
                        + batch.missing.stream().map("\nLeft out: "::concat).collect(joining()))
                .strip());
    }
}
