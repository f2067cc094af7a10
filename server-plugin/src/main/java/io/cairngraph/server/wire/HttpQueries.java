package io.cairngraph.server.wire;

import io.cairngraph.server.access.User;
import io.cairngraph.server.execution.Caller;
import io.cairngraph.server.execution.QueryRunner;
import io.cairngraph.server.execution.Reply;
import io.cairngraph.server.execution.Request;
import io.cairngraph.server.query.Outline;
import io.cairngraph.server.query.RequestException;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.tinkerpop.gremlin.util.Tokens;
import org.apache.tinkerpop.gremlin.util.message.RequestMessage;
import org.apache.tinkerpop.gremlin.util.message.ResponseMessage;
import org.apache.tinkerpop.gremlin.util.ser.SerTokens;
import org.jspecify.annotations.Nullable;

/** Queries over HTTP: plain JSON or a driver's message in, and all the results in one response. */
record HttpQueries(QueryRunner runner, Formats formats) {
    private static final String TEXT = "text/plain";

    void answer(HttpExchange exchange, User user) throws IOException {
        RequestMessage message = read(exchange);
        String key = exchange.header("Idempotency-Key", "");
        if (!key.isEmpty()) {
            message = RequestMessage.from(message)
                    .addArg(Outline.IDEMPOTENCY_KEY, key)
                    .create();
        }
        Reply reply = new WholeReply(exchange, message.getRequestId(), accepted(exchange));
        Request request = new Request(message, new Caller(user, exchange.connection()), reply);
        if (request.session() != null) {
            throw RequestException.invalid("Sessions need a WebSocket. Over HTTP each request is one transaction.");
        }
        runner.run(request);
    }

    private RequestMessage read(HttpExchange exchange) throws IOException {
        String mediaType = exchange.header(HttpHeaderNames.CONTENT_TYPE, SerTokens.MIME_JSON);
        Format format = mediaType.equals(SerTokens.MIME_JSON) ? null : formats.find(mediaType);
        byte[] body = exchange.body();
        if (format != null) {
            // Drivers repeat the media type before the message, after its length.
            boolean prefixed = body.length > mediaType.length() && body[0] == mediaType.length();
            return formats.read(format, prefixed ? Arrays.copyOfRange(body, 1 + body[0], body.length) : body);
        }
        Map<String, Object> fields = exchange.jsonBody();
        RequestMessage.Builder message = RequestMessage.build(Tokens.OPS_EVAL);
        fields.forEach(message::addArg);
        if (fields.get(Tokens.REQUEST_ID) instanceof String id) {
            try {
                message.overrideRequestId(UUID.fromString(id));
            } catch (IllegalArgumentException e) {
                throw RequestException.invalid("\"requestId\" must be a UUID.");
            }
        }
        return message.create();
    }

    /** The first of the client's media types that is served. */
    private String accepted(HttpExchange exchange) {
        String header = exchange.header(HttpHeaderNames.ACCEPT, SerTokens.MIME_JSON);
        for (String choice : header.replace(" ", "").split(",", -1)) {
            String mediaType = choice.replaceFirst(";q=.*", "").replace("*/*", SerTokens.MIME_JSON);
            if (mediaType.equals(TEXT) || formats.find(mediaType) != null) {
                return mediaType;
            }
        }
        formats.get(header);
        return header;
    }

    private final class WholeReply implements Reply {
        private final HttpExchange exchange;
        private final UUID id;
        private final String mediaType;
        private final List<@Nullable Object> results = new ArrayList<>();
        /** On the heap, so that a failure on another thread has nothing to release. */
        private final ByteBuf content = Unpooled.buffer(0, formats.limits().resultSize());

        WholeReply(HttpExchange exchange, UUID id, String mediaType) {
            this.exchange = exchange;
            this.id = id;
            this.mediaType = mediaType;
        }

        @Override
        public void add(List<@Nullable Object> batch, boolean last, boolean patient) {
            results.addAll(batch);
            if (!last) {
                return;
            }
            ResponseMessage response = ResponseMessage.build(id).result(results).create();
            ResponseWriter writer = mediaType.equals(TEXT) ? WholeReply::writeLines : formats.get(mediaType);
            formats.write(writer, response, exchange.connection().driver().isOld(), content);
        }

        private static void writeLines(ResponseMessage response, boolean oldDates, ByteBuf target) {
            for (Object result : (List<?>) response.getResult().getData()) {
                target.writeBytes(("==>" + result + "\n").getBytes(StandardCharsets.UTF_8));
            }
        }

        @Override
        public boolean retract() {
            results.clear();
            content.clear();
            return true;
        }

        @Override
        public void succeed() {
            String contentType = mediaType.equals(TEXT) ? TEXT + "; charset=utf-8" : mediaType;
            exchange.send(HttpExchange.response(HttpResponseStatus.OK, contentType, content));
        }

        @Override
        public void fail(RequestException failure) {
            exchange.fail(failure, id);
        }
    }
}
