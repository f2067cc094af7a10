package io.cairngraph.server.wire;

import io.cairngraph.server.format.Formats;
import io.cairngraph.server.query.Driver;
import io.cairngraph.server.query.RequestException;
import io.cairngraph.server.query.UserAgent;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.websocketx.WebSocketDecoderConfig;
import io.netty.handler.codec.http.websocketx.WebSocketFrameAggregator;
import io.netty.handler.codec.http.websocketx.WebSocketServerHandshaker;
import io.netty.handler.codec.http.websocketx.WebSocketServerHandshakerFactory;
import io.netty.handler.timeout.IdleStateEvent;
import io.netty.handler.timeout.IdleStateHandler;
import org.jspecify.annotations.Nullable;

/** Hands each HTTP request of a connection to a worker, or turns the connection into a WebSocket. */
@SuppressWarnings("FutureReturnValueIgnored") // Netty closes the channel when a write fails, and that is handled.
final class HttpEndpoint extends SimpleChannelInboundHandler<FullHttpRequest> {
    private final Backend backend;
    private final Formats formats;
    private final HttpRoutes routes;
    private final Connection connection;
    private final OriginPolicy origins;
    private final @Nullable RequestException refusal;

    /** @param refusal the answer to every request, if the connection is one too many */
    HttpEndpoint(
            Backend backend,
            Formats formats,
            HttpRoutes routes,
            Connection connection,
            @Nullable RequestException refusal) {
        this.backend = backend;
        this.formats = formats;
        this.routes = routes;
        this.connection = connection;
        this.origins = new OriginPolicy(backend.settings().allowedOrigins());
        this.refusal = refusal;
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, FullHttpRequest request) {
        boolean first = connection.isIdle();
        HttpExchange exchange = new HttpExchange(connection, request, origins);
        try {
            if (refusal != null) {
                throw refusal;
            }
            if (request.decoderResult().isFailure()) {
                throw formats.unreadable(request.decoderResult().cause());
            }
            origins.check(request.headers(), backend.users().loginRequired());
            if (first && request.headers().containsValue(HttpHeaderNames.UPGRADE, HttpHeaderValues.WEBSOCKET, true)) {
                connection.identify(driverOf(exchange, true));
                upgrade(context, request, exchange);
            } else {
                Driver driver = driverOf(exchange, false);
                connection.execute(
                        () -> {
                            connection.identify(driver);
                            routes.answer(exchange);
                        },
                        exchange::failAndClose);
            }
        } catch (RequestException e) {
            connection.execute(() -> exchange.failAndClose(e), exchange::failAndClose);
        }
    }

    private static Driver driverOf(HttpExchange exchange, boolean webSocket) {
        return new Driver(
                UserAgent.of(exchange.header(HttpHeaderNames.USER_AGENT, ""), webSocket, exchange.parameter("driver")));
    }

    /** Compression is never agreed to: it would double the cost of a small request, and hide the size of a large one. */
    private void upgrade(ChannelHandlerContext context, FullHttpRequest request, HttpExchange exchange) {
        int requestSize = formats.limits().requestSize();
        WebSocketDecoderConfig frames = WebSocketDecoderConfig.newBuilder()
                .maxFramePayloadLength(requestSize)
                .closeOnProtocolViolation(false)
                .build();
        WebSocketServerHandshaker handshaker =
                new WebSocketServerHandshakerFactory(HttpRoutes.GREMLIN, null, frames).newHandshaker(request);
        if (handshaker == null || !exchange.path().equals(HttpRoutes.GREMLIN)) {
            throw RequestException.invalid("WebSocket, version 13, is served at " + HttpRoutes.GREMLIN + ".");
        }
        exchange.handOver();
        ChannelPipeline pipeline = context.pipeline();
        pipeline.remove(IdleStateHandler.class);
        pipeline.addBefore(context.name(), null, new WebSocketFrameAggregator(requestSize));
        handshaker.handshake(context.channel(), request);
        String authorization = request.headers().get(HttpHeaderNames.AUTHORIZATION);
        pipeline.replace(this, null, new WebSocketEndpoint(backend, formats, connection, authorization));
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event instanceof IdleStateEvent && connection.isIdle()) {
            context.close();
        }
    }
}
