package atlas.trackers;

import java.util.Optional;

/** One kind of tracker. To add another, implement this and list it in {@link Trackers}. */
interface Tracker {
    /** A regular expression for its keys. */
    String keys();

    /** The ticket that a key or a URL names, if it is this tracker's. It makes no request. */
    Optional<Item> item(String mention);

    /** Where it is and which variable signs in, if the environment says so. */
    Optional<String> setUp();
}
