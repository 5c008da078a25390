package atlas.openspec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import atlas.platform.Disk;
import atlas.platform.Problem;
import atlas.platform.Text;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** OpenSpec's own archive, run on a copy of one change and the specs that it alters. */
final class Rehearsal {
    private static final String CHANGE_INVALID = "archive_validation_failed";
    private static final String SPEC_INVALID = "archive_spec_validation_failed";

    /** @param repeatsValidation whether it says only what validating the change says better */
    record Refusal(String reason, boolean repeatsValidation) {}

    private final Cli cli;
    private final Folders real;
    private final Folders copy;
    private final String change;
    /** Digests of what was copied, by the user's path. */
    private final Map<Path, String> before = new TreeMap<>();

    private final List<Path> specsWithBom = new ArrayList<>();
    private final List<Path> specsNotUtf8 = new ArrayList<>();
    private String archivedAs = "";

    /** @param scratch an empty folder */
    Rehearsal(Cli cli, Folders real, String change, Path scratch) {
        this.cli = cli;
        this.real = real;
        this.copy = new Folders(Disk.real(scratch));
        this.change = change;
    }

    Optional<Refusal> run(boolean mergeSpecs, List<Task> tickFirst) {
        Path folder = real.change(change);
        List<Path> files = Archive.filesOf(folder);
        List<Path> specs = files.stream()
                .filter(file -> mergeSpecs && file.startsWith(folder.resolve("specs")) && file.endsWith("spec.md"))
                .map(delta -> real.openspec().resolve(folder.relativize(delta)))
                .toList();
        Optional<Path> link = Stream.concat(files.stream(), specs.stream())
                .filter(file -> Files.isDirectory(file) || !Disk.real(file).startsWith(real.home()))
                .findFirst();
        if (link.isPresent()) {
            return refusal(link.get(), "links to a folder or out of the project. Put the real files in its place.");
        }
        copySettings();
        files.stream().filter(Files::exists).forEach(file -> put(file, remember(file)));
        specs.forEach(this::copySpec);
        tick(tickFirst);

        Cli.Reply reply = mergeSpecs
                ? cli.run(copy.home(), "archive", "--yes", "--json", "--", change)
                : cli.run(copy.home(), "archive", "--yes", "--json", "--skip-specs", "--no-validate", "--", change);
        if (!reply.exit().ok()) {
            return Optional.of(explain(reply));
        }
        archivedAs = reply.result().path("archive").path("archivedAs").asText();
        return specsNotUtf8.stream()
                .findFirst()
                .flatMap(spec -> refusal(spec, "is not UTF-8, so merging would damage its text. Save it as UTF-8."));
    }

    /** Puts the new contents of a run that OpenSpec did not refuse into {@code staging}. */
    ArchivePlan stage(Path root, Path staging) {
        var files = new ArrayList<ArchivePlan.Versions>();
        var touched = new ArrayList<Path>();
        Path folder = real.change(change);
        before.forEach((file, digest) -> {
            boolean moves = file.startsWith(folder);
            Path destination = moves ? real.archive().resolve(archivedAs).resolve(folder.relativize(file)) : file;
            Path result = inCopy(destination);
            if (specsWithBom.contains(file) && Files.exists(result)) {
                Disk.write(result, Markdown.BOM + new String(Disk.read(result), UTF_8));
            }
            var versions = new ArchivePlan.Versions(
                    Disk.slashed(real.openspec().relativize(file)), digest, Archive.digest(result));
            files.add(versions);
            if (versions.differ() && Files.exists(result)) {
                Disk.write(Archive.staged(staging, versions), Disk.read(result));
            }
            if (moves || versions.differ()) {
                touched.addAll(List.of(file, destination));
            }
        });
        return new ArchivePlan(
                archivedAs,
                touched.stream()
                        .map(file -> Disk.slashed(root.relativize(file)))
                        .distinct()
                        .sorted()
                        .toList(),
                change,
                List.copyOf(files));
    }

    private void copySettings() {
        Stream.concat(
                        real.configs().stream(),
                        Disk.list(real.schemas()).stream().map(schema -> schema.resolve("schema.yaml")))
                .filter(Files::isRegularFile)
                .forEach(file -> put(file, Disk.read(file)));
        // The names alone let OpenSpec see that one is taken.
        Stream.concat(
                        Stream.of(real.specs(), real.change(change)),
                        Disk.list(real.archive()).stream()
                                .filter(earlier -> earlier.toString().endsWith(change)))
                .forEach(folder -> Disk.io(() -> Files.createDirectories(inCopy(folder))));
    }

    /** OpenSpec keeps a spec's line ends but not its BOM, which is held back here and put back afterwards. */
    private void copySpec(Path spec) {
        if (!Files.exists(spec)) {
            before.put(spec, Archive.MISSING);
            return;
        }
        byte[] bytes = remember(spec);
        String text = new String(bytes, UTF_8);
        if (!Arrays.equals(bytes, text.getBytes(UTF_8))) {
            specsNotUtf8.add(spec);
        }
        if (text.startsWith(Markdown.BOM)) {
            specsWithBom.add(spec);
            text = text.substring(1);
        }
        put(spec, text.getBytes(UTF_8));
    }

    private void tick(List<Task> tasks) {
        Path folder = real.change(change);
        tasks.stream().collect(groupingBy(task -> Disk.real(task.file()))).forEach((file, inFile) -> {
            Path taskFile = folder.resolve(Disk.real(folder).relativize(file));
            if (!taskFile.normalize().startsWith(folder)) {
                throw new IllegalArgumentException(file + " is not a file of " + change);
            }
            put(taskFile, TaskFile.marked(Disk.read(inCopy(taskFile)), inFile, task -> "x"));
        });
    }

    private Refusal explain(Cli.Reply reply) {
        String code = reply.json().path("status").path(0).path("code").asText();
        if (code.isEmpty()) {
            throw Problem.failed(
                    "OpenSpec failed to archive a copy of " + change + ".", clean(reply.reason()), "atlas doctor");
        }
        String reason = reply.reason();
        if (code.equals(CHANGE_INVALID) || code.equals(SPEC_INVALID)) {
            // Only the output for people says what is invalid.
            reason += cli.run(copy.home(), "archive", "--yes", "--", change).lines("✗").stream()
                    .map(error -> "\n" + error)
                    .collect(joining());
        }
        return new Refusal(clean(reason), code.equals(CHANGE_INVALID));
    }

    private Optional<Refusal> refusal(Path file, String fault) {
        return Optional.of(new Refusal(real.home().relativize(file) + " " + fault, false));
    }

    private String clean(String reason) {
        return reason.replace(copy.home() + File.separator, "")
                .replace(copy.home().toString(), ".")
                .replace(" No files were changed.", "");
    }

    private byte[] remember(Path file) {
        byte[] bytes = Disk.read(file);
        before.put(file, Text.digest(bytes));
        return bytes;
    }

    private void put(Path file, byte[] bytes) {
        Path target = inCopy(file);
        Disk.io(() -> Files.createDirectories(target.getParent()));
        Disk.io(() -> Files.write(target, bytes));
    }

    private Path inCopy(Path file) {
        return copy.home().resolve(real.home().relativize(file));
    }
}
