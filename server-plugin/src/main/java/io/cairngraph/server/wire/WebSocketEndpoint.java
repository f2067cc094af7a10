package io.cairngraph.server.wire;

import io.cairngraph.server.access.User;
import io.cairngraph.server.execution.Caller;
import io.cairngraph.server.execution.Request;
import io.cairngraph.server.format.Format;
import io.cairngraph.server.format.Formats;
import io.cairngraph.server.query.RequestException;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.TooLongFrameException;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.netty.handler.codec.http.websocketx.CorruptedWebSocketFrameException;
import io.netty.handler.codec.http.websocketx.PingWebSocketFrame;
import io.netty.handler.codec.http.websocketx.TextWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.util.Tokens;
import org.apache.tinkerpop.gremlin.util.message.RequestMessage;
import org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode;
import org.apache.tinkerpop.gremlin.util.ser.SerTokens;
import org.jspecify.annotations.Nullable;

/** Gremlin Server's protocol on one WebSocket, with SASL PLAIN for logging in. Confined to the I/O thread. */
final class WebSocketEndpoint extends SimpleChannelInboundHandler<WebSocketFrame> {
    private static final int REQUESTS_AT_ONCE = 16;

    private record Received(RequestMessage message, WebSocketReply reply) {}

    private final Backend backend;
    private final Formats formats;
    private final Connection connection;
    /** Requests that wait for the login to finish. */
    private final List<Received> deferred = new ArrayList<>();

    private @Nullable String authorization;
    private @Nullable User loggedIn;
    private boolean checkingPassword;

    /**
     * The reply to the last request that closes a session, which goes out before the connection closes. The npm driver sends two if
     * a program calls {@code close()} after a commit, hangs up at the first answer, and ends the program if the second never comes.
     */
    private @Nullable WebSocketReply sessionEnd;

    /** @param authorization the handshake's header, which some drivers send in place of SASL */
    WebSocketEndpoint(Backend backend, Formats formats, Connection connection, @Nullable String authorization) {
        this.backend = backend;
        this.formats = formats;
        this.connection = connection;
        this.authorization = authorization;
        connection.widen(REQUESTS_AT_ONCE);
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, WebSocketFrame frame) {
        ByteBuf content = frame.content();
        if (frame instanceof BinaryWebSocketFrame) {
            int length = content.isReadable() ? content.readUnsignedByte() : 0;
            CharSequence mediaType =
                    content.readCharSequence(Math.min(length, content.readableBytes()), StandardCharsets.UTF_8);
            receive(mediaType.toString(), true, ByteBufUtil.getBytes(content));
        } else if (frame instanceof TextWebSocketFrame) {
            receive(SerTokens.MIME_JSON, false, ByteBufUtil.getBytes(content));
        } else if (frame instanceof PingWebSocketFrame) {
            Frames.send(connection.outbox(), Frames.PONG, ByteBufUtil.getBytes(content), false);
        } else if (frame instanceof CloseWebSocketFrame) {
            byte[] reason = ByteBufUtil.getBytes(content);
            Runnable echo = () -> Frames.send(connection.outbox(), Frames.CLOSE, reason, true);
            if (sessionEnd == null) {
                echo.run();
            } else {
                sessionEnd.afterEnd(echo);
            }
        }
    }

    private void receive(String mediaType, boolean binary, byte[] bytes) {
        Format format = formats.find(mediaType);
        RequestMessage message;
        try {
            message = formats.read(format != null ? format : formats.get(mediaType), bytes);
        } catch (RequestException refusal) {
            Format known = format != null ? format : formats.get(SerTokens.MIME_JSON);
            new WebSocketReply(connection, formats, known, binary, known.idOfUnreadable(bytes), 0).fail(refusal);
            return;
        }
        if (message.getOp().equals(Tokens.OPS_AUTHENTICATION)) {
            String response = String.valueOf(message.getArgs().get(Tokens.ARGS_SASL));
            if (!deferred.isEmpty() && !checkingPassword) {
                logIn(() -> backend.logins().logInSasl(response, connection.address()));
            }
            return;
        }
        admit(new Received(
                message,
                new WebSocketReply(
                        connection, formats, formats.get(mediaType), binary, message.getRequestId(), bytes.length)));
    }

    private void admit(Received request) {
        User user = backend.users().current(loggedIn);
        if (user != null && deferred.isEmpty()) {
            sessionEnd = request.message().getOp().equals(Tokens.OPS_CLOSE) ? request.reply() : sessionEnd;
            dispatch(new Request(request.message(), new Caller(user, connection), request.reply()));
            return;
        }
        if (!checkingPassword && connection.isOverfull(formats.limits().requestSize())) {
            request.reply()
                    .fail(new RequestException(ResponseStatusCode.TOO_MANY_REQUESTS, "Log in before sending more."));
            return;
        }
        deferred.add(request);
        if (deferred.size() > 1) {
            return;
        }
        String header = authorization;
        authorization = null;
        if (header != null) {
            logIn(() -> backend.logins().logInBasic(header, connection.address(), false));
        } else if (loggedIn == null) {
            request.reply().challenge();
            connection.awaitCredentials(true);
        } else {
            // The Java driver cannot answer a second challenge, but it does open a new connection.
            refuseDeferred(new RequestException(
                    ResponseStatusCode.UNAUTHORIZED, "The user was removed or has a new password. Log in again."));
            Frames.send(
                    connection.outbox(),
                    Frames.CLOSE,
                    Frames.closing(WebSocketCloseStatus.POLICY_VIOLATION, "Log in again."),
                    true);
        }
    }

    private void logIn(Supplier<User> check) {
        checkingPassword = true;
        connection.awaitCredentials(false);
        connection.execute(
                () -> {
                    Runnable outcome;
                    try {
                        User user = check.get();
                        outcome = () -> admitDeferred(user);
                    } catch (RequestException refusal) {
                        outcome = () -> refuseDeferred(refusal);
                    }
                    connection.channel().eventLoop().execute(outcome);
                },
                this::refuseDeferred);
    }

    private void admitDeferred(User user) {
        loggedIn = user;
        takeDeferred().forEach(this::admit);
    }

    private void refuseDeferred(RequestException refusal) {
        takeDeferred().forEach(request -> request.reply().fail(refusal));
    }

    private List<Received> takeDeferred() {
        checkingPassword = false;
        List<Received> requests = List.copyOf(deferred);
        deferred.clear();
        return requests;
    }

    private void dispatch(Request request) {
        String session = request.session();
        String operation = request.message().getOp();
        boolean query = operation.equals(Tokens.OPS_BYTECODE) || operation.equals(Tokens.OPS_EVAL);
        if (session != null && (query || operation.equals(Tokens.OPS_CLOSE))) {
            backend.runner().submit(request, session);
        } else if (query) {
            connection.execute(() -> backend.runner().run(request), request.reply()::fail);
        } else {
            request.reply()
                    .fail(new RequestException(
                            ResponseStatusCode.REQUEST_ERROR_MALFORMED_REQUEST,
                            "The operation \"" + operation + "\" is not known. Use bytecode or eval."));
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        if (cause instanceof TooLongFrameException
                || (cause instanceof CorruptedWebSocketFrameException corrupted
                        && corrupted.closeStatus().equals(WebSocketCloseStatus.MESSAGE_TOO_BIG))) {
            // The rest of the frame is not read, so the connection cannot go on.
            String reason = Endpoints.tooLarge(formats.limits()).reason();
            Frames.send(
                    connection.outbox(),
                    Frames.CLOSE,
                    Frames.closing(WebSocketCloseStatus.MESSAGE_TOO_BIG, reason),
                    false);
            Endpoints.closeSoon(context);
        } else {
            context.fireExceptionCaught(cause);
        }
    }
}
