package atlas.agents.sandbox;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** macOS. In a profile the last rule that matches wins. Paths go in as parameters, so that they stay text. */
record Seatbelt(Path program) implements Jail {
    private static final String BASE = """
            (version 1)
            (allow default)
            (deny file-write*)
            (allow file-write* (subpath "/dev") (subpath "/private/tmp") (subpath "/private/var/folders"))
            (deny appleevent-send)
            (deny lsopen)
            (deny job-creation)
            (deny signal)
            (allow signal (target same-sandbox))
            (deny network-outbound)
            (allow network-outbound (remote ip "localhost:*"))
            (allow network-outbound (remote unix-socket (subpath (param "TEMPORARY"))))
            """;
    private static final String ONLINE = """
            (allow network-outbound (remote ip))
            (allow network-outbound (remote unix-socket (path-literal "/private/var/run/mDNSResponder")))
            """;
    private static final String OFFLINE = """
            (deny mach-lookup (global-name "com.apple.SecurityServer"))
            """;

    @Override
    public String name() {
        return "Seatbelt";
    }

    @Override
    public boolean substitutes() {
        return false;
    }

    @Override
    public List<String> prefix(List<Rule> rules, boolean network, Path temporary, Path work, List<Path> needed) {
        var words = new ArrayList<>(List.of(program.toString(), "-DTEMPORARY=" + temporary));
        var profile = new StringBuilder(BASE).append(network ? ONLINE : OFFLINE);
        for (int i = 0; i < rules.size(); i++) {
            Rule rule = rules.get(i);
            words.add("-DP" + i + "=" + rule.path());
            // A file that would need a stand-in is hidden. Metadata stays, or nothing below could be reached.
            String text = switch (rule.source().equals(rule.path()) ? rule.access() : Rule.Access.HIDE) {
                case WRITE -> "(allow file-read-data file-write* (subpath @))(deny file-write-unlink (literal @))";
                case READ -> "(allow file-read-data (subpath @))(deny file-write* (subpath @))";
                case HIDE, OVERLAY, LINK -> "(deny file-read-data file-write* (subpath @))";
            };
            profile.append(text.replace("@", "(param \"P" + i + "\")")).append('\n');
        }
        profile.append("(allow file-read-data file-write* (subpath (param \"TEMPORARY\")))\n");
        words.addAll(List.of("-p", profile.toString(), "--", "/usr/bin/env", "TMPDIR=" + temporary));
        return words;
    }
}
