package atlas.git;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import atlas.platform.Disk;
import atlas.platform.Text;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** A repository that is not one of the workspace's. It is judged from its files, as git would run what they name. */
public record Newcomer(Path top) {
    /** What {@code git init} and {@code git clone} write. */
    private static final Pattern USUAL = Pattern.compile("(?i)\\s*(?:\\[[\\w.]+(?: \"[^\"\\\\]*\")?]"
            + "|(?:repositoryformatversion|filemode|bare|logallrefupdates|ignorecase|precomposeunicode|symlinks"
            + "|objectformat|refstorage|url|fetch|tagopt|remote|merge|name|email) *=[^\\\\]*)?\\s*");

    /** Whether git would run no hook, filter or other program of its choosing. */
    public boolean isHarmless() {
        Path git = top.resolve(".git");
        return Files.isDirectory(git, NOFOLLOW_LINKS)
                && !Files.exists(git.resolve("commondir"), NOFOLLOW_LINKS)
                && !Files.isSymbolicLink(git.resolve("hooks"))
                && Disk.list(git.resolve("hooks")).stream()
                        .allMatch(hook -> hook.toString().endsWith(".sample"))
                && !Files.isSymbolicLink(git.resolve("config"))
                && config().lines().allMatch(USUAL.asMatchPredicate());
    }

    public boolean isClone() {
        return config().contains("[remote ");
    }

    private String config() {
        return Text.readIfAny(top.resolve(".git/config"));
    }
}
