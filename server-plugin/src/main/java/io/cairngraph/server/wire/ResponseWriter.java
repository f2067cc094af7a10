package io.cairngraph.server.wire;

import io.netty.buffer.ByteBuf;
import java.io.IOException;
import org.apache.tinkerpop.gremlin.util.message.ResponseMessage;

/** The half of a format that plain text has too. */
interface ResponseWriter {
    /** With {@code oldDates}, an {@code OffsetDateTime} is written as a {@code Date}. */
    void write(ResponseMessage response, boolean oldDates, ByteBuf target) throws IOException;
}
