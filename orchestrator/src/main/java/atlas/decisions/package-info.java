/** What people have decided about a change, and the evidence for it, kept as Markdown in its folder. */
@NullMarked
package atlas.decisions;

import org.jspecify.annotations.NullMarked;
