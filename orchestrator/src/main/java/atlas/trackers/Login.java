package atlas.trackers;

import static java.nio.charset.StandardCharsets.UTF_8;

import atlas.platform.Environment;
import atlas.platform.Network;
import java.util.Base64;
import java.util.Optional;

/**
 * How Atlas signs in to a service.
 *
 * @param variables what a person sets, for messages
 * @param header the value of {@code Authorization}; empty where the variables are not set
 */
record Login(String variables, Optional<String> header) {
    static Login missing(String variables) {
        return new Login(variables, Optional.empty());
    }

    /** From the first of the variables that is set. */
    static Login bearer(Environment environment, String... variables) {
        for (String variable : variables) {
            Optional<String> token = token(environment, variable);
            if (token.isPresent()) {
                return new Login(variable, token.map("Bearer "::concat));
            }
        }
        return missing(variables[0]);
    }

    static Login basic(Environment environment, String user, String variable) {
        return new Login(
                variable,
                token(environment, variable)
                        .map(token ->
                                "Basic " + Base64.getEncoder().encodeToString((user + ":" + token).getBytes(UTF_8))));
    }

    private static Optional<String> token(Environment environment, String variable) {
        Optional<String> token = environment.get(variable).map(String::strip);
        if (token.filter(value -> !value.matches("[!-~]+")).isPresent()) {
            throw Network.unusable(variable, "It holds a space or a character that no token has.");
        }
        return token;
    }

    String inWords() {
        return header.isPresent() ? "with " + variables : "without " + variables;
    }

    @Override
    public String toString() {
        return variables;
    }
}
