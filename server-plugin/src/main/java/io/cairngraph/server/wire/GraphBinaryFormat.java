package io.cairngraph.server.wire;

import io.netty.buffer.ByteBuf;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.OffsetDateTime;
import java.util.Date;
import java.util.List;
import java.util.UUID;
import org.apache.tinkerpop.gremlin.structure.io.Buffer;
import org.apache.tinkerpop.gremlin.structure.io.binary.GraphBinaryWriter;
import org.apache.tinkerpop.gremlin.util.message.RequestMessage;
import org.apache.tinkerpop.gremlin.util.message.ResponseMessage;
import org.apache.tinkerpop.gremlin.util.ser.binary.RequestMessageSerializer;
import org.apache.tinkerpop.gremlin.util.ser.binary.ResponseMessageSerializer;
import org.jspecify.annotations.Nullable;

/**
 * GraphBinary 1.0.
 *
 * @param asText results go back as their {@code toString()}, which the Console asks for
 */
record GraphBinaryFormat(int nestingDepth, boolean asText) implements Format {
    private static final RequestMessageSerializer REQUESTS = new RequestMessageSerializer();
    private static final ResponseMessageSerializer RESPONSES = new ResponseMessageSerializer();
    private static final GraphBinaryWriter WRITER = new GraphBinaryWriter();
    private static final GraphBinaryWriter OLD_DATES_WRITER = new GraphBinaryWriter() {
        @Override
        public <T> void write(T value, Buffer buffer) throws IOException {
            super.write(value instanceof OffsetDateTime time ? Date.from(time.toInstant()) : value, buffer);
        }
    };

    @Override
    public RequestMessage read(byte[] request) throws IOException {
        BoundedReader reader = new BoundedReader(request, nestingDepth);
        return REQUESTS.readValue(reader.bytes(), reader);
    }

    @Override
    public @Nullable UUID idOfUnreadable(byte[] request) {
        if (request.length < 1 + 2 * Long.BYTES) {
            return null;
        }
        ByteBuffer afterVersion = ByteBuffer.wrap(request).position(1);
        return new UUID(afterVersion.getLong(), afterVersion.getLong());
    }

    @Override
    public void write(ResponseMessage response, boolean oldDates, ByteBuf target) throws IOException {
        ResponseMessage message = asText && response.getResult().getData() instanceof List<?> results
                ? ResponseMessage.build(response.getRequestId())
                        .code(response.getStatus().getCode())
                        .result(results.stream().map(String::valueOf).toList())
                        .create()
                : response;
        RESPONSES.writeValue(message, target, oldDates ? OLD_DATES_WRITER : WRITER);
    }
}
