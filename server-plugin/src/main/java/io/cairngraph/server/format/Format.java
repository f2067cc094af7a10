package io.cairngraph.server.format;

import io.cairngraph.server.query.Driver;
import java.io.IOException;
import java.io.OutputStream;
import java.util.UUID;
import org.apache.tinkerpop.gremlin.util.message.RequestMessage;
import org.apache.tinkerpop.gremlin.util.message.ResponseMessage;
import org.jspecify.annotations.Nullable;

/** One encoding of Gremlin Server's messages. Thread-safe. */
public interface Format extends ResultWriter {
    void write(ResponseMessage response, Driver driver, OutputStream target) throws IOException;

    RequestMessage read(byte[] request) throws IOException;

    /** The id of a request that could not be read, since a driver waits for ever for a reply that lacks it. */
    @Nullable
    UUID idOfUnreadable(byte[] request);
}
