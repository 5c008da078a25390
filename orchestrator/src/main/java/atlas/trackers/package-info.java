/** Jira, GitHub and Azure DevOps. Only the environment says where they are, never a repository or a ticket. */
@NullMarked
package atlas.trackers;

import org.jspecify.annotations.NullMarked;
