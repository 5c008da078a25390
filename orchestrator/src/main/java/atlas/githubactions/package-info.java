/** The front for GitHub Actions: one job takes a ticket from one stop to the next. */
@NullMarked
package atlas.githubactions;

import org.jspecify.annotations.NullMarked;
