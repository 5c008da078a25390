package atlas.git;

/** A file's mode and content. */
record Entry(String mode, String id) {
    static final Entry NONE = new Entry("000000", "");

    boolean absent() {
        return mode.equals("000000");
    }

    boolean regular() {
        return mode.startsWith("100");
    }

    /** Whether it stands for another repository. */
    boolean pointer() {
        return mode.equals("160000");
    }
}
