/** Turns a request's bytecode or script into something safe to run. Knows no socket, user or transaction. */
@NullMarked
package io.cairngraph.server.query;

import org.jspecify.annotations.NullMarked;
