package atlas.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Unlanded work as one commit that can travel beside its branch. The commit's tree is the working tree and its first
 * parent the branch, so a forge shows just that work. Its second parent holds papers, and the objects that they name.
 */
public final class Parcels {
    /** A parcel whose seal holds. */
    public record Parcel(String tip, String files, String papers) {}

    private static final String SEAL = "Atlas-Seal: ";
    private static final String PAPERS = "papers";

    private final Repository repository;
    private final Git git;
    private final Trees trees;
    private final UnaryOperator<String> seal;

    /** {@code seal} signs a text, so that only who can do the same makes a parcel that opens. */
    public Parcels(Repository repository, Path scratch, UnaryOperator<String> seal) {
        this.repository = repository;
        this.git = repository.git;
        this.trees = new Trees(repository, scratch);
        this.seal = seal;
    }

    /** Of {@code ids}, those that name a tree or a commit here go along. */
    public String pack(String title, String tip, String files, Map<String, byte[]> papers, Collection<String> ids) {
        Git index = trees.holding(trees.of(""));
        papers.forEach((name, content) -> index.run(
                "update-index", "--add", "--cacheinfo", "100644", trees.store(content, "--no-filters"), name));
        List<String> known = fed(ids.stream(), "cat-file", "--batch-check=%(objecttype) %(objectname)")
                .lines()
                .toList();
        String tree = folder(Stream.concat(
                Stream.of(index.run("write-tree") + "\t" + PAPERS),
                ofType("tree", known).map(id -> id + "\t" + id)));
        // After a rebase the branch no longer leads to these.
        List<String> commits = ofType("commit", known)
                .filter(commit -> !new History(repository).contains(tip, commit))
                .toList();
        var parcel = new Parcel(tip, files, commit(tree, "Atlas's journal", commits));
        return commit(files, title + "\n\n" + SEAL + sealOf(parcel), List.of(tip, parcel.papers()));
    }

    /** Empty unless the commit is a parcel as it was packed. */
    public Optional<Parcel> open(String commit) {
        List<String> lines = git.ask("log", "-1", "--no-show-signature", "--format=%T %P%n%B", commit, "--")
                .orElse("")
                .lines()
                .toList();
        String[] ids = lines.isEmpty() ? new String[0] : lines.get(0).split(" ", -1);
        return ids.length != 3
                ? Optional.empty()
                : Optional.of(new Parcel(ids[1], ids[0], ids[2]))
                        .filter(parcel -> MessageDigest.isEqual(
                                lines.get(lines.size() - 1).getBytes(UTF_8), (SEAL + sealOf(parcel)).getBytes(UTF_8)));
    }

    public void unpackPapers(Parcel parcel, Predicate<String> chosen, Path into) {
        new History(repository).export(parcel.papers(), PAPERS, chosen, into);
    }

    private String sealOf(Parcel parcel) {
        return seal.apply(parcel.tip() + " " + parcel.files() + " " + parcel.papers());
    }

    private static Stream<String> ofType(String type, List<String> known) {
        return known.stream()
                .filter(line -> line.startsWith(type + " "))
                .map(line -> line.substring(type.length() + 1));
    }

    private String folder(Stream<String> entries) {
        return fed(entries.map("040000 tree "::concat), "mktree");
    }

    private String commit(String tree, String message, List<String> parents) {
        var arguments = new ArrayList<>(List.of("commit-tree", "--no-gpg-sign", tree));
        parents.forEach(parent -> arguments.addAll(List.of("-p", parent)));
        return fed(Stream.of(message), arguments.toArray(String[]::new));
    }

    private String fed(Stream<String> lines, String... arguments) {
        byte[] input =
                lines.map(line -> line + "\n").collect(Collectors.joining()).getBytes(UTF_8);
        return git.feed(input, arguments);
    }
}
