package atlas.trackers;

/**
 * Which ticket a change came from. This much may be committed.
 *
 * @param key such as {@code AILAB-1373}, {@code acme/shop#12} or {@code AB#12}
 * @param url its page; empty for a key that has not been looked up
 */
public record Source(String key, String url) {
    /** A key alone is enough, so that a ticket is known again where its tracker is not set up. */
    public boolean sameAs(Source other) {
        return key.equalsIgnoreCase(other.key)
                && (url.isEmpty() || other.url.isEmpty() || url.equalsIgnoreCase(other.url));
    }
}
