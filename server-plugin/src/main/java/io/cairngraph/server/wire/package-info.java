/** WebSocket and HTTP: decodes requests for the execution package and encodes its replies. */
@NullMarked
package io.cairngraph.server.wire;

import org.jspecify.annotations.NullMarked;
