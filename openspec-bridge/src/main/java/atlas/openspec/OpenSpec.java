package atlas.openspec;

import atlas.platform.Disk;
import atlas.platform.Environment;
import atlas.platform.Once;
import atlas.platform.Overlap;
import atlas.platform.Problem;
import atlas.platform.Text;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One OpenSpec root, through the real CLI. Paths come back with links resolved. Safe to call from several threads. */
public final class OpenSpec {
    private static final Pattern NAME = Pattern.compile("[a-z0-9]+(?:-[a-z0-9]+)*");
    private static final int LONGEST_NAME = 200;

    private final Folders root;
    private final Cli cli;
    private final Tracking tracking;
    private final Consumer<String> notices;
    private final Once<Folders> store = new Once<>(this::askForStore);

    private OpenSpec(Path root, Path workspace, Environment environment, Consumer<String> notices) {
        this.root = new Folders(Disk.real(root));
        this.cli = new Cli(workspace, environment, notices);
        this.tracking = new Tracking(cli, environment);
        this.notices = notices;
    }

    /**
     * Starts and installs nothing until a call needs the CLI.
     *
     * @param root the folder that holds {@code openspec/}, or is to
     * @param workspace no program inside it is run
     * @param notices hears of what is installed or removed on the user's behalf
     */
    public static OpenSpec locate(Path root, Path workspace, Environment environment, Consumer<String> notices) {
        return new OpenSpec(root, workspace, environment, notices);
    }

    /** The nearest folder at or above this one whose {@code openspec/} has specs, changes or a config. */
    public static Optional<Path> findRoot(Path folder) {
        return Stream.iterate(Disk.real(folder), Objects::nonNull, Path::getParent)
                .filter(each -> new Folders(each).isRoot())
                .findFirst();
    }

    /** Whether a new change can have this name. */
    public static boolean isValidName(String name) {
        return name.length() <= LONGEST_NAME && NAME.matcher(name).matches() && !name.equals(Folders.ARCHIVE);
    }

    /** The CLI's version and where it comes from. */
    public String describe() {
        return cli.installation().describe();
    }

    /** Runs {@code openspec init} for these tools: ids between commas, "all" or "none". */
    public void init(String tools) {
        Cli.Reply reply = cli.run(root.home(), "init", "--tools=" + tools);
        if (!reply.exit().ok()) {
            throw reply.failure();
        }
        // Without a terminal, OpenSpec removes the files of its early versions unasked.
        reply.lines("✓ Removed").forEach(what -> notices.accept("OpenSpec removed " + what));
    }

    public Path changesFolder() {
        return folders().changes();
    }

    /** The names of the changes that are not archived, in order. */
    public List<String> changes() {
        return Folders.visibleIn(changesFolder()).stream()
                .map(folder -> folder.getFileName().toString())
                .filter(name -> !name.equals(Folders.ARCHIVE))
                .toList();
    }

    /** The archived changes' folders, named {@code <date>-<name>}, oldest first. */
    public List<Path> archived() {
        return Folders.visibleIn(folders().archive());
    }

    /** The change's folder, made along with the root where they are missing. */
    public Path newChange(String name) {
        if (!isValidName(name)) {
            throw Problem.usage(
                    "\"" + Text.line(name, 80) + "\" cannot name a change.",
                    "A name is at most 200 lower-case letters, digits and single hyphens, and is not \"archive\".",
                    "atlas run --name add-login <ticket>");
        }
        Path folder = folders().change(name);
        // OpenSpec makes the folder and then its metadata, and refuses a folder that a kill left in between.
        if (Disk.list(folder).stream()
                .allMatch(
                        file -> file.endsWith(".openspec.yaml") && file.toFile().length() == 0)) {
            if (Files.isDirectory(folder)) {
                // A new root's config is written in between too, and an empty one would never be filled.
                root.configs().stream()
                        .filter(config -> config.toFile().length() == 0)
                        .forEach(Disk::delete);
                Disk.delete(folder);
            }
            // Without a root here, OpenSpec would put the change in one above or in the user's default store.
            Disk.io(() -> Files.createDirectories(changesFolder()));
            cli.run(root.home(), "new", "change", "--json", name).result();
        }
        return folder;
    }

    /** In dependency order. */
    public List<Artifact> artifacts(String change) {
        JsonNode status = ask(change, "status").result();
        return status.path("artifacts")
                .valueStream()
                .map(artifact -> {
                    String id = artifact.path("id").asText();
                    List<Path> files =
                            Cli.paths(status.path("artifactPaths").path(id).path("existingOutputPaths"));
                    boolean skipped = artifact.path("status").asText().equals("skipped");
                    boolean written = !files.isEmpty() && files.stream().noneMatch(OpenSpec::isEmpty);
                    return new Artifact(id, artifact.path("outputPath").asText(), skipped || written, skipped, files);
                })
                .toList();
    }

    /** In the order of {@code ids}. */
    public List<ArtifactInstructions> instructions(String change, List<String> ids) {
        return Overlap.map(ids, id -> {
            JsonNode answer = ask(change, "instructions", "--", id).result();
            return new ArtifactInstructions(
                    id,
                    answer.path("outputPath").asText(),
                    answer.path("description").asText(),
                    answer.path("instruction").asText(),
                    answer.path("template").asText(),
                    answer.path("context").asText(),
                    Cli.strings(answer.path("rules")));
        });
    }

    public Apply apply(String change) {
        // Before OpenSpec reads the file and sends all of it back.
        TaskList.checkSize(List.of(existing(change).resolve(Tracking.STOCK_FILE)));
        Cli.Reply reply = ask(change, "instructions", "apply");
        JsonNode answer = reply.result();
        Path folder = Path.of(answer.path("changeDir").asText());
        List<Path> taskFiles = tracking.files(answer.path("schemaName").asText(), answer.path("root"), folder);
        TaskList tasks = TaskList.read(taskFiles);
        boolean blocked = answer.path("state").asText().equals("blocked");
        boolean onlyExamples = !blocked && tasks.all().isEmpty();
        return new Apply(
                Apply.State.of(blocked, tasks),
                folder,
                answer.path("contextFiles")
                        .valueStream()
                        .flatMap(files -> Cli.paths(files).stream())
                        .distinct()
                        .toList(),
                taskFiles,
                tasks,
                onlyExamples
                        ? "The task file has no box outside code fences and comments. Add tasks to it."
                        : answer.path("instruction").asText(),
                answer.path("context").asText(),
                String.join("\n", Cli.strings(answer.path("operationGuidance"))),
                Stream.of(reply.warnings(), Cli.strings(answer.path("warnings")), tasks.warnings())
                        .flatMap(List::stream)
                        .distinct()
                        .toList());
    }

    /** Asks once about all open changes. The function throws a {@link Problem} for one that cannot be read. */
    public Function<String, Standing> standings() {
        if (changes().isEmpty()) {
            return change -> standing(apply(change));
        }
        Supplier<Cli.Reply> asked = Overlap.start(() -> cli.run(root.home(), "status", "--all", "--json"));
        var parsed = new Once<>(() -> asked.get().json());
        return change -> {
            JsonNode all = parsed.get();
            return all.path("changes")
                    .valueStream()
                    .filter(status -> status.path("changeName").asText().equals(change) && status.has("artifacts"))
                    .findFirst()
                    .map(status -> standing(status, all.path("root")))
                    // Asked about this change alone, OpenSpec says what is wrong with it.
                    .orElseGet(() -> standing(apply(change)));
        };
    }

    private static Standing standing(Apply apply) {
        return new Standing(apply.state(), apply.tasks());
    }

    private Standing standing(JsonNode status, JsonNode home) {
        TaskList tasks = TaskList.read(tracking.files(
                status.path("schemaName").asText(),
                home,
                Path.of(status.path("changeRoot").asText())));
        List<String> required = Cli.strings(status.path("applyRequires"));
        boolean blocked = status.path("artifacts")
                .valueStream()
                .filter(artifact -> required.contains(artifact.path("id").asText()))
                .anyMatch(artifact -> !artifact.path("status").asText().matches("done|skipped"));
        return new Standing(Apply.State.of(blocked, tasks), tasks);
    }

    /** What validation finds and what an archive would refuse. Neither predicts the other. */
    public List<String> problems(String change) {
        existing(change);
        List<Supplier<List<String>>> checks = List.of(() -> validationErrors(change), () -> refusals(change));
        return Overlap.map(checks, Supplier::get).stream()
                .flatMap(List::stream)
                .distinct()
                .toList();
    }

    /**
     * Works the archive out in {@code staging}, and changes nothing else.
     *
     * @param mergeSpecs false to move the change as it is, valid or not, and leave the specs alone
     * @param tickFirst tasks that the archive itself completes
     */
    public ArchivePlan prepareArchive(String change, Path staging, boolean mergeSpecs, List<Task> tickFirst) {
        existing(change);
        // A new name each time: the OpenSpec of a run that was killed may still be writing.
        Path scratch = Disk.io(() -> Files.createTempDirectory(Files.createDirectories(staging), "copy-"));
        try {
            var rehearsal = new Rehearsal(cli, folders(), change, scratch);
            rehearsal.run(mergeSpecs, tickFirst).ifPresent(refusal -> {
                throw Problem.failed(
                        "OpenSpec refuses to archive " + change + ".",
                        refusal.reason(),
                        "correct that, then: atlas resume " + change);
            });
            return rehearsal.stage(root.home(), staging);
        } finally {
            Disk.delete(scratch);
        }
    }

    /** Whether the plan must be prepared again, because of an edit since. Never once the change has moved. */
    public boolean isStale(ArchivePlan plan, Path staging) {
        return new Archive(folders(), plan, staging).staleness().isPresent();
    }

    /** Does what is left of the plan, so it can be repeated after a kill. A stale plan is refused. */
    public void completeArchive(ArchivePlan plan, Path staging, Runnable afterEachWrite) {
        new Archive(folders(), plan, staging).complete(afterEachWrite);
    }

    private List<String> validationErrors(String change) {
        Cli.Reply reply = cli.run(root.home(), "validate", "--type=change", "--json", "--", change);
        JsonNode items = reply.json().path("items");
        if (items.isEmpty()) {
            return List.of(reply.reason());
        }
        return items.path(0)
                .path("issues")
                .valueStream()
                .filter(issue -> issue.path("level").asText().equals("ERROR"))
                .map(issue -> {
                    String file = issue.path("path").asText();
                    String line = issue.has("line") ? ":" + issue.path("line").asText() : "";
                    return (file.endsWith(".md") ? "specs/" + file + line + ": " : "")
                            + issue.path("message").asText();
                })
                .toList();
    }

    private List<String> refusals(String change) {
        Path scratch = Disk.io(() -> Files.createTempDirectory("atlas-archive-"));
        try {
            return new Rehearsal(cli, folders(), change, scratch)
                    .run(true, List.of()).stream()
                            .filter(refusal -> !refusal.repeatsValidation())
                            .map(refusal -> "The archive would be refused: " + refusal.reason())
                            .toList();
        } finally {
            Disk.delete(scratch);
        }
    }

    private Cli.Reply ask(String change, String command, String... rest) {
        existing(change);
        return cli.run(
                root.home(),
                Stream.concat(Stream.of(command, "--change=" + change, "--json"), Stream.of(rest))
                        .toArray(String[]::new));
    }

    private Path existing(String change) {
        List<String> changes = changes();
        if (!changes.contains(change)) {
            throw Problem.usage(
                    "There is no change \"" + Text.line(change, 80) + "\" in " + changesFolder() + ".",
                    Text.nearest(change, changes)
                            .map(name -> "The nearest name is " + name + ".")
                            .orElse("It holds no changes."),
                    "atlas status");
        }
        return folders().change(change);
    }

    /** Where the plans lie: in the root, or in the store that its config points to. */
    private Folders folders() {
        boolean pointsAway = !root.holdsPlans()
                && root.configs().stream().anyMatch(config -> Text.read(config).contains("store"));
        return pointsAway ? store.get() : root;
    }

    private Folders askForStore() {
        JsonNode list = cli.run(root.home(), "list", "--json").result();
        return new Folders(Path.of(list.at("/root/path").asText()));
    }

    private static boolean isEmpty(Path file) {
        // A file of any size is not read to learn that it has text.
        return file.toFile().length() < 1024 && Text.read(file).isBlank();
    }
}
