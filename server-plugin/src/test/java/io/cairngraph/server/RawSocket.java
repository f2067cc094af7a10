package io.cairngraph.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.buffer.UnpooledByteBufAllocator;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.tinkerpop.gremlin.process.traversal.Bytecode;
import org.apache.tinkerpop.gremlin.util.MessageSerializer;
import org.apache.tinkerpop.gremlin.util.Tokens;
import org.apache.tinkerpop.gremlin.util.message.RequestMessage;
import org.apache.tinkerpop.gremlin.util.message.ResponseMessage;
import org.apache.tinkerpop.gremlin.util.ser.GraphBinaryMessageSerializerV1;

/** A WebSocket client that does only what it is told, for what no driver will do: send bad frames, stall or vanish. */
final class RawSocket implements AutoCloseable {
    private static final MessageSerializer<?> BINARY = new GraphBinaryMessageSerializerV1();

    final String handshakeResponse;
    MessageSerializer<?> serializer = BINARY;
    private final Socket socket;
    private final DataInputStream in;

    /** Headers come as name, value, name, value. */
    RawSocket(int port, String... headers) throws IOException {
        socket = new Socket(InetAddress.getLoopbackAddress(), port);
        socket.setSoTimeout(TestServer.PATIENCE_MILLISECONDS);
        socket.setTcpNoDelay(true);
        in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
        Map<String, String> all = new LinkedHashMap<>(Map.of(
                "Host", "localhost:" + port,
                "Upgrade", "websocket",
                "Connection", "Upgrade",
                "Sec-WebSocket-Version", "13",
                "Sec-WebSocket-Key", "AAAAAAAAAAAAAAAAAAAAAA=="));
        for (int i = 0; i < headers.length; i += 2) {
            all.put(headers[i], headers[i + 1]);
        }
        StringBuilder request = new StringBuilder("GET /gremlin HTTP/1.1\r\n");
        all.forEach((name, value) -> request.append(name + ": " + value + "\r\n"));
        socket.getOutputStream().write((request + "\r\n").getBytes(UTF_8));
        StringBuilder response = new StringBuilder();
        while (response.indexOf("\r\n\r\n") < 0) {
            response.append((char) in.readUnsignedByte());
        }
        handshakeResponse = response.toString();
    }

    static RequestMessage.Builder request(Object gremlin) {
        return RequestMessage.build(gremlin instanceof Bytecode ? Tokens.OPS_BYTECODE : Tokens.OPS_EVAL)
                .addArg(Tokens.ARGS_GREMLIN, gremlin);
    }

    static RequestMessage.Builder inSession(String session, Object gremlin) {
        return request(gremlin).processor("session").addArg(Tokens.ARGS_SESSION, session);
    }

    byte[] encode(RequestMessage.Builder request) throws IOException {
        ByteBuf bytes = serializer.serializeRequestAsBinary(request.create(), UnpooledByteBufAllocator.DEFAULT);
        try {
            return ByteBufUtil.getBytes(bytes);
        } finally {
            bytes.release();
        }
    }

    void send(RequestMessage.Builder request) throws IOException {
        send(encode(request));
    }

    /** One binary frame, under a mask of zeros. */
    void send(byte[] payload) throws IOException {
        ByteArrayOutputStream frame = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(frame);
        out.write(0x82);
        if (payload.length < 126) {
            out.write(0x80 | payload.length);
        } else if (payload.length < 1 << 16) {
            out.write(0x80 | 126);
            out.writeShort(payload.length);
        } else {
            out.write(0x80 | 127);
            out.writeLong(payload.length);
        }
        out.writeInt(0);
        out.write(payload);
        frame.writeTo(socket.getOutputStream());
    }

    /** A closing frame with no reason. */
    void sayGoodbye() throws IOException {
        socket.getOutputStream().write(new byte[] {(byte) 0x88, (byte) 0x80, 0, 0, 0, 0});
    }

    byte[] readFrame() throws IOException {
        in.readUnsignedByte();
        int length = in.readUnsignedByte();
        return in.readNBytes(length == 126 ? in.readUnsignedShort() : length == 127 ? (int) in.readLong() : length);
    }

    ResponseMessage read() throws IOException {
        return serializer.deserializeResponse(Unpooled.wrappedBuffer(readFrame()));
    }

    /** The first response to a request. */
    ResponseMessage ask(RequestMessage.Builder request) throws IOException {
        send(request);
        return read();
    }

    static int status(ResponseMessage response) {
        return response.getStatus().getCode().getValue();
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
