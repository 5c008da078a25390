/** The front for GitHub Actions: one job takes a ticket from one stop to the next. */
@NullMarked
package atlas.actions;

import org.jspecify.annotations.NullMarked;
