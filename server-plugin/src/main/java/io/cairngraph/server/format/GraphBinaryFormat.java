package io.cairngraph.server.format;

import io.cairngraph.server.query.Driver;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.UUID;
import org.apache.tinkerpop.gremlin.structure.io.Buffer;
import org.apache.tinkerpop.gremlin.structure.io.binary.GraphBinaryWriter;
import org.apache.tinkerpop.gremlin.util.message.RequestMessage;
import org.apache.tinkerpop.gremlin.util.message.ResponseMessage;
import org.apache.tinkerpop.gremlin.util.ser.NettyBufferFactory;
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
    private static final NettyBufferFactory BUFFERS = new NettyBufferFactory();
    private static final int FLUSH_BYTES = 16 << 10;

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
    public void write(ResponseMessage response, Driver driver, OutputStream target) throws IOException {
        ResponseMessage message = asText && response.getResult().getData() instanceof List<?> results
                ? ResponseMessage.build(response.getRequestId())
                        .code(response.getStatus().getCode())
                        .result(results.stream().map(String::valueOf).toList())
                        .create()
                : response;
        StreamWriter writer = new StreamWriter(driver, target);
        RESPONSES.writeValue(message, writer.bytes, writer);
        writer.flush();
    }

    @Override
    public void writeResults(List<?> results, boolean first, Driver driver, OutputStream target) throws IOException {
        StreamWriter writer = new StreamWriter(driver, target);
        Buffer buffer = BUFFERS.create(writer.bytes);
        for (Object result : results) {
            writer.write(asText ? String.valueOf(result) : result, buffer);
        }
        writer.flush();
    }

    @Override
    public Envelope envelope(UUID requestId, int resultCount) throws IOException {
        ByteBuf bytes = Unpooled.buffer();
        RESPONSES.writeValue(
                ResponseMessage.build(requestId).result(List.of()).create(), bytes, new GraphBinaryWriter());
        // The list comes last, and an empty one ends with its length.
        bytes.setInt(bytes.writerIndex() - Integer.BYTES, resultCount);
        return new Envelope(ByteBufUtil.getBytes(bytes), new byte[0]);
    }

    /** Passes the bytes on between values, so that a large list or map is never in memory twice. */
    private static final class StreamWriter extends GraphBinaryWriter {
        final ByteBuf bytes = Unpooled.buffer();
        private final Dialect dialect;
        private final OutputStream target;

        StreamWriter(Driver driver, OutputStream target) {
            this.dialect = Dialect.of(driver, Dialect.Encoding.BINARY);
            this.target = target;
        }

        @Override
        public <T> void write(@Nullable T value, Buffer buffer) throws IOException {
            super.write(value == null ? null : dialect.adapt(value), buffer);
            if (bytes.readableBytes() > FLUSH_BYTES) {
                flush();
            }
        }

        void flush() throws IOException {
            bytes.readBytes(target, bytes.readableBytes()).clear();
        }
    }
}
