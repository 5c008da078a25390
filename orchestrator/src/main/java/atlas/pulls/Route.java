package atlas.pulls;

import atlas.git.Upstream;
import atlas.platform.Environment;
import atlas.trackers.Remote;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Where a branch is pushed, and where its pull request goes. The two differ for a fork.
 *
 * @param base the branch there that the user asked for
 */
record Route(End from, End into, Optional<String> base) {
    /** One hosted repository, as git reaches it and as its forge names it. */
    record End(Upstream git, Remote hosted) {
        private static Optional<End> of(Upstream git, Environment environment) {
            return git.urls().stream()
                    .flatMap(url -> Remote.of(url, environment).stream())
                    .findFirst()
                    .map(hosted -> new End(git, hosted));
        }
    }

    /** {@code base} is a branch, or a remote and a branch as in {@code upstream/main}. Empty with no forge at an end. */
    static Optional<Route> of(Upstream own, String branch, Optional<String> base, Environment environment) {
        Optional<String[]> parts = base.map(name -> name.split("/", 2)).filter(names -> names.length == 2);
        Optional<Upstream> named = parts.flatMap(names -> own.beside(names[0]));
        Optional<Upstream> other = named.or(() -> own.remembered(branch));
        Optional<End> fetched = End.of(own, environment);
        Optional<End> target = other.isPresent() ? End.of(other.get(), environment) : fetched;
        Optional<String> baseBranch = named.isPresent() ? parts.map(names -> names[1]) : base;
        return pushedTo(own, fetched, environment)
                .flatMap(from -> target.map(into -> new Route(from, into, baseBranch)));
    }

    /** An address on no known forge, such as an enterprise's own host for ssh, is taken to be the remote's own. */
    private static Optional<End> pushedTo(Upstream own, Optional<End> fetched, Environment environment) {
        List<End> pushed = own.pushed().stream()
                .flatMap(address -> End.of(address, environment).stream())
                .toList();
        boolean same = pushed.isEmpty()
                || pushed.stream().anyMatch(end -> fetched.map(End::hosted).equals(Optional.of(end.hosted)));
        return same ? fetched : Optional.of(pushed.get(0));
    }

    Route signedIn(UnaryOperator<Upstream> signIn) {
        return new Route(
                new End(signIn.apply(from.git), from.hosted), new End(signIn.apply(into.git), into.hosted), base);
    }

    /** Where the branch goes, for a person. */
    String source() {
        return fromAFork() ? from.hosted.url() : from.git.name();
    }

    /** So that a later command finds the pull request again without being told. */
    void remember(String branch) {
        if (fromAFork() || into.git.remembered(branch).isPresent()) {
            into.git.remember(branch);
        }
    }

    boolean fromAFork() {
        return !from.hosted.equals(into.hosted);
    }
}
