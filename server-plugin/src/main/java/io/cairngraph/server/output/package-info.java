/** Bytes on their way to clients: where they wait, how fast they leave, and how many there may be. */
@NullMarked
package io.cairngraph.server.output;

import org.jspecify.annotations.NullMarked;
