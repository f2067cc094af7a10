package io.cairngraph.server.wire;

import java.io.IOException;
import java.util.UUID;
import org.apache.tinkerpop.gremlin.util.message.RequestMessage;
import org.jspecify.annotations.Nullable;

/** One encoding of Gremlin Server's messages. Thread-safe. */
interface Format extends ResponseWriter {
    RequestMessage read(byte[] request) throws IOException;

    /** The id of a request that could not be read, since a driver waits for ever for a reply that lacks it. */
    @Nullable
    UUID idOfUnreadable(byte[] request);
}
