package io.cairngraph.server.wire;

import io.cairngraph.server.format.Formats;
import io.cairngraph.server.query.RequestException;
import io.cairngraph.server.settings.Limits;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOption;
import io.netty.channel.ChannelPipeline;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.codec.PrematureChannelClosureException;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpMessage;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.timeout.IdleStateHandler;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sets up each new connection. All begin as HTTP, and a driver's then turns into a WebSocket. */
@SuppressWarnings("FutureReturnValueIgnored") // Netty closes the channel when a write fails, and that is handled.
public final class Endpoints {
    private static final Logger LOG = LoggerFactory.getLogger(Endpoints.class);
    private static final int HTTP_IDLE_SECONDS = 120;

    private final Backend backend;
    private final Limits limits;
    private final Formats formats;
    private final HttpRoutes routes;
    private final AtomicInteger connections = new AtomicInteger();

    public Endpoints(Backend backend) {
        this.backend = backend;
        this.limits = backend.settings().limits();
        this.formats = new Formats(limits);
        this.routes = new HttpRoutes(backend, formats, connections::get);
    }

    /** Adds the handlers after any for TLS. */
    public void serve(Channel channel) {
        channel.config().setOption(ChannelOption.SO_KEEPALIVE, true);
        Connection connection =
                new Connection(channel, backend.dispatcher(), backend.outboxes().open(channel));
        RequestException refusal = connections.incrementAndGet() <= limits.connections()
                ? null
                : RequestException.overLimit(
                        ResponseStatusCode.TOO_MANY_REQUESTS,
                        "The server has " + limits.connections() + " connections",
                        "connections");
        channel.closeFuture().addListener(closed -> {
            connections.decrementAndGet();
            connection.closed();
        });
        channel.pipeline()
                .addLast(
                        new IdleStateHandler(0, 0, refusal == null ? HTTP_IDLE_SECONDS : 2),
                        new HttpServerCodec(),
                        new BoundedAggregator(limits, connection),
                        new HttpEndpoint(backend, formats, routes, connection, refusal),
                        new Tail(connection));
    }

    static RequestException tooLarge(Limits limits) {
        return RequestException.overLimit(
                "The request is larger than " + limits.requestSize() + " bytes", "requestSize");
    }

    /** Closing while the client still sends would reset the connection, and lose the reason on its way there. */
    static void closeSoon(ChannelHandlerContext context) {
        context.executor().schedule(() -> context.close(), 1, TimeUnit.SECONDS);
    }

    /** Netty's own refusal of a large body does not say why. */
    private static final class BoundedAggregator extends HttpObjectAggregator {
        private final Limits limits;
        private final Connection connection;

        BoundedAggregator(Limits limits, Connection connection) {
            super(limits.requestSize());
            this.connection = connection;
            this.limits = limits;
        }

        @Override
        protected @Nullable Object newContinueResponse(HttpMessage start, int most, ChannelPipeline pipeline) {
            // An interim response would overtake those that wait, and a client sends its body without one too.
            return HttpUtil.getContentLength(start, 0L) > most || !connection.isIdle()
                    ? null
                    : super.newContinueResponse(start, most, pipeline);
        }

        @Override
        protected void handleOversizedMessage(ChannelHandlerContext context, HttpMessage oversized) {
            if (!connection.isIdle()) {
                // The refusal would be taken for the answer to an earlier request.
                context.close();
                return;
            }
            FullHttpResponse response = HttpExchange.error(tooLarge(limits), null);
            response.setStatus(HttpResponseStatus.REQUEST_ENTITY_TOO_LARGE);
            HttpUtil.setContentLength(response, response.content().readableBytes());
            HttpUtil.setKeepAlive(response, false);
            context.writeAndFlush(response);
            closeSoon(context);
        }
    }

    private static final class Tail extends ChannelInboundHandlerAdapter {
        private final Connection connection;

        Tail(Connection connection) {
            this.connection = connection;
        }

        @Override
        public void channelWritabilityChanged(ChannelHandlerContext context) {
            connection.outbox().resume();
            connection.updateReading();
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            if (cause instanceof IOException
                    || cause instanceof DecoderException
                    || cause instanceof PrematureChannelClosureException) {
                LOG.debug("Closing the connection from {}", connection.address(), cause);
            } else {
                LOG.error("Closing the connection from {}", connection.address(), cause);
            }
            context.close();
        }
    }
}
