package atlas.trackers;

import java.util.List;

/** A ticket in its tracker. Where the tracker is not set up, all but {@link #source} fail and say what to set. */
public abstract class Item {
    /** With more than this, the rest is named as left out. */
    static final int MOST_COMMENTS = 5_000;

    static final String FOOTER = "Atlas keeps this comment up to date for ";

    /** One comment. Atlas knows its own by their last line. */
    record Comment(String id, String author, String date, String markdown) {
        String lastLine() {
            String text = markdown.strip();
            return text.substring(text.lastIndexOf('\n') + 1);
        }

        boolean byAtlas() {
            return lastLine().startsWith(FOOTER);
        }
    }

    Item() {}

    public abstract Source source();

    abstract Service service();

    abstract Issue read();

    /** The comments that this login might have written. */
    abstract List<Comment> candidates();

    abstract Reply add(String text);

    abstract Reply update(String id, String text);

    /**
     * Puts one comment on the ticket. The same {@code topic} again, such as a change's name, rewrites that comment.
     * The text shows as it is, with its URLs as links; only GitHub reads Markdown in it.
     */
    public final void comment(String topic, String text) {
        service().requireToken();
        String footer = FOOTER + topic + ".";
        String whole = text.strip() + "\n\n" + footer;
        for (Comment earlier : candidates()) {
            if (earlier.lastLine().equals(footer)) {
                Reply reply = update(earlier.id(), whole);
                // A teammate's comment may not be edited, and Jira says so with 400.
                if (reply.throttled() || !List.of(400, 403, 404).contains(reply.status())) {
                    reply.require();
                    return;
                }
            }
        }
        add(whole).require();
    }
}
