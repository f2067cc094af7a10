package io.cairngraph.server.wire;

import io.cairngraph.server.access.User;
import io.cairngraph.server.monitor.JsonLog;
import io.cairngraph.server.query.RequestException;
import io.cairngraph.server.standby.Replication;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode;
import org.apache.tinkerpop.shaded.jackson.core.JsonProcessingException;

/** The requests of standbys, and of {@code cairn promote}. They reach every space and every password's hash. */
record HttpReplication(Replication replication, JsonLog audit) {
    private static final Set<String> AUDITED = Set.of("copy", "demote", "promote");

    @SuppressWarnings("FutureReturnValueIgnored") // Its last stage answers every failure.
    void answer(HttpExchange exchange, User user) {
        if (!user.administersServer()) {
            throw RequestException.forbidden("Following or promoting a server needs the admin role in every space.");
        }
        String operation = exchange.path().substring(Replication.ROOT.length());
        if (AUDITED.contains(operation)) {
            audit.write(
                    "replication " + operation,
                    Map.of("user", user.name(), "address", exchange.connection().address()));
        }
        replication
                .answer(operation, exchange.body())
                .thenAccept(reply -> exchange.send(HttpExchange.response(
                        HttpResponseStatus.OK,
                        HttpHeaderValues.APPLICATION_OCTET_STREAM,
                        Unpooled.wrappedBuffer(reply))))
                .exceptionally(failure -> {
                    exchange.fail(explain(Objects.requireNonNullElse(failure.getCause(), failure)), null);
                    return null;
                });
    }

    private static RequestException explain(Throwable failure) {
        if (failure instanceof RequestException explained) {
            return explained;
        }
        String message = Objects.requireNonNullElse(failure.getMessage(), failure.toString());
        return failure instanceof IllegalArgumentException || failure instanceof JsonProcessingException
                ? RequestException.invalid(message)
                : new RequestException(ResponseStatusCode.SERVER_ERROR, message);
    }
}
