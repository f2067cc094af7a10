package io.cairngraph.server.wire;

import io.cairngraph.server.output.Outbox;
import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * WebSocket frames from the server (RFC 6455, section 5.2). Netty's encoder wants a frame's whole payload in memory, and not
 * every driver joins fragments, so the header is made here and the payload follows it piece by piece.
 */
final class Frames {
    static final int TEXT = 0x1;
    static final int BINARY = 0x2;
    static final int CLOSE = 0x8;
    static final int PONG = 0xA;

    private static final int FINAL = 0x80;
    private static final int TWO_BYTES_FOLLOW = 126;
    private static final int EIGHT_BYTES_FOLLOW = 127;

    private Frames() {}

    static byte[] header(int opcode, long length) {
        ByteBuffer header = ByteBuffer.allocate(2 + Long.BYTES).put((byte) (FINAL | opcode));
        if (length < TWO_BYTES_FOLLOW) {
            header.put((byte) length);
        } else if (length <= 0xFFFF) {
            header.put((byte) TWO_BYTES_FOLLOW).putShort((short) length);
        } else {
            header.put((byte) EIGHT_BYTES_FOLLOW).putLong(length);
        }
        return Arrays.copyOf(header.array(), header.position());
    }

    /** Queues a short frame, and never waits. */
    static void send(Outbox outbox, int opcode, byte[] payload, boolean last) {
        outbox.send(null, outbox.spool(header(opcode, payload.length)).insert(0, payload), last);
    }

    static byte[] closing(WebSocketCloseStatus status, String reason) {
        byte[] text = reason.getBytes(StandardCharsets.UTF_8);
        return ByteBuffer.allocate(Short.BYTES + text.length)
                .putShort((short) status.code())
                .put(text)
                .array();
    }
}
