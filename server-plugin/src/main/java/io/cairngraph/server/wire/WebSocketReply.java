package io.cairngraph.server.wire;

import io.cairngraph.server.execution.Reply;
import io.cairngraph.server.query.RequestException;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelFutureListener;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.TextWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.tinkerpop.gremlin.process.traversal.Failure;
import org.apache.tinkerpop.gremlin.util.Tokens;
import org.apache.tinkerpop.gremlin.util.message.ResponseMessage;
import org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode;
import org.jspecify.annotations.Nullable;

/** The frames that answer one request. They are sent in runs, which saves system calls and leaves room to retry. */
@SuppressWarnings("FutureReturnValueIgnored") // Netty closes the channel when a write fails, and that is handled.
final class WebSocketReply implements Reply {
    private static final int RUN_BYTES = 64 << 10;
    private static final int PATIENT_RUN_BYTES = 1 << 20;

    private final Connection connection;
    private final Formats formats;
    private final Format format;
    private final boolean binary;
    private final @Nullable UUID id;
    private final int requestBytes;
    private final List<ByteBuf> held = new ArrayList<>(1);
    private int heldBytes;
    private int sentBytes;
    private boolean ended;

    WebSocketReply(
            Connection connection,
            Formats formats,
            Format format,
            boolean binary,
            @Nullable UUID id,
            int requestBytes) {
        this.connection = connection;
        this.formats = formats;
        this.format = format;
        this.binary = binary;
        this.id = id;
        this.requestBytes = requestBytes;
        connection.received(requestBytes);
    }

    @Override
    public void add(List<@Nullable Object> batch, boolean last, boolean patient) throws InterruptedException {
        ResponseMessage.Builder response = batch.isEmpty()
                ? response(ResponseStatusCode.NO_CONTENT)
                : response(last ? ResponseStatusCode.SUCCESS : ResponseStatusCode.PARTIAL_CONTENT)
                        .result(batch);
        ByteBuf frame = encode(response, formats.limits().resultSize() - sentBytes - heldBytes);
        ChannelFuture write;
        synchronized (this) {
            if (ended) {
                frame.release();
                throw new InterruptedException();
            }
            held.add(frame);
            heldBytes += frame.readableBytes();
            if (last || heldBytes < (patient ? PATIENT_RUN_BYTES : RUN_BYTES)) {
                return;
            }
            write = sendHeld();
        }
        connection.pace(write);
    }

    @Override
    public synchronized boolean retract() {
        held.forEach(ByteBuf::release);
        held.clear();
        heldBytes = 0;
        return sentBytes == 0;
    }

    @Override
    public synchronized void succeed() {
        if (!ended) {
            if (held.isEmpty()) {
                held.add(encode(response(ResponseStatusCode.NO_CONTENT), Integer.MAX_VALUE));
            }
            end();
        }
    }

    @Override
    public synchronized void fail(RequestException failure) {
        if (!ended) {
            retract();
            ResponseMessage.Builder response = response(failure.status()).statusMessage(failure.reason());
            if (failure.getCause() != null) {
                response.statusAttribute(
                        Tokens.STATUS_ATTRIBUTE_EXCEPTIONS,
                        ExceptionUtils.getThrowableList(failure.getCause()).stream()
                                .map(cause -> cause.getClass().getName())
                                .toList());
            }
            if (failure.getCause() instanceof Failure step) {
                response.statusAttribute(Tokens.STATUS_ATTRIBUTE_FAIL_STEP_MESSAGE, step.format());
            }
            held.add(encode(response, Integer.MAX_VALUE));
            end();
        }
    }

    /** Asks the client to log in. The request stays open. */
    void challenge() {
        Channel channel = connection.channel();
        channel.writeAndFlush(frame(encode(response(ResponseStatusCode.AUTHENTICATE), Integer.MAX_VALUE)));
    }

    private void end() {
        ended = true;
        sendHeld();
        connection.answered(requestBytes);
    }

    private ChannelFuture sendHeld() {
        Channel channel = connection.channel();
        for (ByteBuf bytes : held.subList(0, held.size() - 1)) {
            channel.write(frame(bytes), channel.voidPromise());
        }
        ChannelFuture write = channel.writeAndFlush(frame(held.get(held.size() - 1)))
                .addListener(ChannelFutureListener.CLOSE_ON_FAILURE);
        held.clear();
        sentBytes += heldBytes;
        heldBytes = 0;
        return write;
    }

    private ResponseMessage.Builder response(ResponseStatusCode status) {
        return ResponseMessage.build(id).code(status);
    }

    private ByteBuf encode(ResponseMessage.Builder response, int room) {
        ByteBuf bytes = connection.channel().alloc().buffer(Math.min(256, room), room);
        try {
            formats.write(format, response.create(), connection.driver().isOld(), bytes);
            return bytes;
        } catch (RuntimeException | Error e) {
            bytes.release();
            throw e;
        }
    }

    private WebSocketFrame frame(ByteBuf bytes) {
        return binary ? new BinaryWebSocketFrame(bytes) : new TextWebSocketFrame(bytes);
    }
}
