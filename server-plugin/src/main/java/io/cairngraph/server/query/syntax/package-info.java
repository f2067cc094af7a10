/** Reads a script's text into a tree. Knows which words Gremlin has no more than it knows a graph. */
@NullMarked
package io.cairngraph.server.query.syntax;

import org.jspecify.annotations.NullMarked;
