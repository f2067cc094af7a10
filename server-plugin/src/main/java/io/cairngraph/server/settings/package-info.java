/** The server's settings and limits, parsed and checked once. */
@NullMarked
package io.cairngraph.server.settings;

import org.jspecify.annotations.NullMarked;
