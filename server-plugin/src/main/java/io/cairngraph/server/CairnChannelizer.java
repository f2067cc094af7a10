package io.cairngraph.server;

import io.cairngraph.server.wire.Endpoints;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.socket.SocketChannel;
import org.apache.tinkerpop.gremlin.server.AbstractChannelizer;
import org.apache.tinkerpop.gremlin.server.util.ServerGremlinExecutor;

/**
 * Serves WebSocket and HTTP on one port. It takes the socket and TLS from Gremlin Server and none of its processors, so
 * there is no path from a request to Groovy, and one path for access, limits and transactions.
 */
public final class CairnChannelizer extends AbstractChannelizer {
    @SuppressWarnings("NullAway.Init") // Gremlin Server calls init() before it opens the port.
    private Endpoints endpoints;

    @Override
    public void init(ServerGremlinExecutor executor) {
        if (!(executor.getGraphManager() instanceof CairnGraphManager manager)) {
            throw new IllegalArgumentException("Set graphManager to " + CairnGraphManager.class.getName() + ".");
        }
        super.init(executor);
        endpoints = manager.runtime().endpoints();
        if (!(settings instanceof CairnServer.Prepared)) {
            manager.runtime().announce(ServerAddress.of(settings));
        }
    }

    @Override
    public void initChannel(SocketChannel channel) {
        sslContext.ifPresent(tls -> channel.pipeline().addLast(PIPELINE_SSL, tls.newHandler(channel.alloc())));
        configure(channel.pipeline());
        channels.add(channel);
    }

    @Override
    public void configure(ChannelPipeline pipeline) {
        endpoints.serve(pipeline.channel());
    }
}
