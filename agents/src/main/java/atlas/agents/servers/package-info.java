/** The user's own MCP servers, as tools for the agents that they name. */
@NullMarked
package atlas.agents.servers;

import org.jspecify.annotations.NullMarked;
