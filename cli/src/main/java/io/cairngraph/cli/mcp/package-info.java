/** Serves a graph to agents over the Model Context Protocol. It reaches the graph only by requests such as any client sends. */
@NullMarked
package io.cairngraph.cli.mcp;

import org.jspecify.annotations.NullMarked;
