package atlas.checks;

import atlas.checks.results.Output;
import atlas.platform.Text;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Something about the machine, rather than the code, that kept a check from running.
 *
 * @param line the output's own words
 * @param ownDoing the task's diff names the missing program, script or host
 */
public record Obstacle(String line, boolean ownDoing) {
    /** Each pattern's group, where it has one, is the thing that is missing. */
    private static final List<Pattern> SIGNS = List.of(
            Pattern.compile(
                    "^(?:\\S*sh|make\\S*+|env|\\S+/env|\\./\\S++): (?:line \\d++: |\\d++: )?(?:exec: )?['‘]?(?:\\./)?([^:'’]++)['’]?:"
                            + " (?:(?:command )?not found|No such file or directory|Permission denied)"),
            Pattern.compile("^zsh:.* command not found: (\\S++)"),
            Pattern.compile("^\\S*python[\\d.]*+: No module named (\\S++)"),
            Pattern.compile("^error: Failed to spawn: `([^`]++)`"),
            Pattern.compile("^npm (?:error|ERR!) Missing script: (\"[^\"]++\")"),
            Pattern.compile("^make: \\*\\*\\* No rule to make target [`']([^']++)'\\. "),
            Pattern.compile("^(?:npm (?:error|ERR!)|\\W*+ERR_PNPM_\\w++|error) .*?https?://([\\w.-]++).*"
                    + "(?:ENOTFOUND|EAI_AGAIN|ECONNRE|ETIMEDOUT|ENETUNREACH)"),
            Pattern.compile("Could not (?:transfer (?:artifact|metadata)|GET|HEAD) .*?https?://([\\w.-]++)"),
            Pattern.compile("^(?:go: |\\S+\\.go:).*https?://([\\w.-]++).*(?:dial tcp|proxyconnect)"),
            Pattern.compile("(?:Could not|Couldn't) resolve host:? ([\\w.-]++)"),
            Pattern.compile("^npm (?:error|ERR!) (?:network |code E(?:CONNRE|NOTFOUND|AI_AGAIN|TIMEDOUT|5\\d\\d|401))"
                    + "|^error: Failed to (?:fetch|download)|spurious network error|error NU1301"
                    + "|^Exception in thread \"main\" java\\.net\\.|^(?:wget|curl): Failed to fetch"
                    + "|JAVA_HOME (?:is not set|is set to an invalid|environment variable is not defined)"
                    + "|Cannot access \\S++ \\S++ in offline mode|^error: rustup could not choose"
                    + "|No space left on device|Cannot connect to the Docker daemon|^bwrap: |^sandbox-exec: "));

    boolean sameAs(@Nullable Obstacle other) {
        return other != null && line.equals(other.line);
    }

    static Optional<Obstacle> in(Output output, int exitCode, TestChanges changes) {
        for (Pattern sign : SIGNS) {
            Matcher match = sign.matcher("");
            for (String line : output.lines()) {
                if (match.reset(line).find()) {
                    boolean ownDoing = match.groupCount() > 0 && changes.mentions(match.group(1));
                    return Optional.of(new Obstacle(Text.line(line, 240), ownDoing));
                }
            }
        }
        // The shell's own codes for a program that is missing or cannot be started, in any language.
        return exitCode == 126 || exitCode == 127
                ? Optional.of(new Obstacle(
                        Text.line("exit " + exitCode + " " + String.join("", output.tail(1)), 240), false))
                : Optional.empty();
    }
}
