package atlas.agents.sandbox;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The secrets that have been seen in a workspace's files. One that is taken out of its file stays a secret. */
final class KnownSecrets {
    /** A survey is a pass over the whole workspace, which is too slow for every text that is masked. */
    static final Duration SURVEY_STANDS = Duration.ofSeconds(30);

    private final InstantSource clock;
    private final Set<Path> files = ConcurrentHashMap.newKeySet();
    private final Set<String> values = new HashSet<>();
    private volatile Instant surveyed = Instant.EPOCH;

    KnownSecrets(InstantSource clock) {
        this.clock = clock;
    }

    /** Keeps in mind those of the files whose secrets can be told from the rest. */
    void note(Stream<Path> seen) {
        seen.filter(file -> SecretFiles.holdsVariables(file) || SecretFiles.isSettings(file.toString()))
                .forEach(files::add);
    }

    void surveyed(Stream<Path> found) {
        note(found);
        surveyed = clock.instant();
    }

    void forgetSurvey() {
        surveyed = Instant.EPOCH;
    }

    /** Reads the known files and the package managers' {@code settings} afresh, after a survey if one is due. */
    synchronized Set<String> read(Runnable survey, Stream<Path> settings) {
        if (surveyed.plus(SURVEY_STANDS).isBefore(clock.instant())) {
            survey.run();
        }
        Stream.concat(files.stream(), settings)
                .flatMap(file -> SecretFiles.holdsVariables(file)
                        ? SecretValues.variables(file)
                        : SecretValues.credentials(file).stream())
                .forEach(values::add);
        return Set.copyOf(values);
    }
}
