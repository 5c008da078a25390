/** Hands a change over: pushes its branches, and opens and updates their pull requests. */
@NullMarked
package atlas.pulls;

import org.jspecify.annotations.NullMarked;
