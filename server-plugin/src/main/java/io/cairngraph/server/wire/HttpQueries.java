package io.cairngraph.server.wire;

import io.cairngraph.server.access.User;
import io.cairngraph.server.execution.Caller;
import io.cairngraph.server.execution.QueryRunner;
import io.cairngraph.server.execution.Request;
import io.cairngraph.server.format.Format;
import io.cairngraph.server.format.Formats;
import io.cairngraph.server.format.ResultWriter;
import io.cairngraph.server.query.Outline;
import io.cairngraph.server.query.RequestException;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.UUID;
import org.apache.tinkerpop.gremlin.util.Tokens;
import org.apache.tinkerpop.gremlin.util.message.RequestMessage;
import org.apache.tinkerpop.gremlin.util.ser.SerTokens;

/** Queries over HTTP: plain JSON or a driver's message in, and all the results in one response. */
record HttpQueries(QueryRunner runner, Formats formats) {
    private static final String PLAIN_TEXT = Formats.TEXT + "; charset=utf-8";

    /** Neptune's names for {@code gremlin} and {@code requestId}, which its tools send. */
    private static final String QUERY = "query";

    private static final String QUERY_ID = "queryId";

    void answer(HttpExchange exchange, User user) throws IOException {
        String mediaType = MediaRange.choose(exchange.listHeader(HttpHeaderNames.ACCEPT), formats.mediaTypes());
        if (mediaType == null) {
            exchange.sendStatus(
                    HttpResponseStatus.NOT_ACCEPTABLE,
                    "What Accept asks for is not served. Use one of: " + String.join(" ", formats.mediaTypes()) + ".");
            return;
        }
        run(
                exchange,
                user,
                read(exchange),
                formats.resultWriter(mediaType),
                mediaType.equals(Formats.TEXT) ? PLAIN_TEXT : mediaType);
    }

    void report(HttpExchange exchange, User user, PlanReport.Kind kind) throws IOException {
        RequestMessage message = read(exchange);
        if (!(message.getArgs().get(Tokens.ARGS_GREMLIN) instanceof String script) || script.isBlank()) {
            throw RequestException.invalid("The request needs \"gremlin\": a script.");
        }
        PlanReport report = new PlanReport(kind, script);
        run(
                exchange,
                user,
                RequestMessage.from(message)
                        .addArg(Tokens.ARGS_GREMLIN, report.script())
                        .create(),
                report,
                PLAIN_TEXT);
    }

    private void run(
            HttpExchange exchange, User user, RequestMessage message, ResultWriter writer, String contentType) {
        String key = exchange.header("Idempotency-Key", "");
        Request request = new Request(
                key.isEmpty()
                        ? message
                        : RequestMessage.from(message)
                                .addArg(Outline.IDEMPOTENCY_KEY, key)
                                .create(),
                new Caller(user, exchange.connection()),
                new HttpReply(exchange, formats, writer, contentType, message.getRequestId()));
        if (request.session() != null) {
            throw RequestException.invalid("Sessions need a WebSocket. Over HTTP each request is one transaction.");
        }
        runner.run(request);
    }

    private RequestMessage read(HttpExchange exchange) throws IOException {
        String header = exchange.header(HttpHeaderNames.CONTENT_TYPE, SerTokens.MIME_JSON);
        String mediaType = header.equals(SerTokens.MIME_JSON)
                ? header
                : MediaRange.parse(header).name();
        Format format = mediaType.startsWith(SerTokens.MIME_JSON) ? null : formats.find(mediaType);
        byte[] body = exchange.body();
        if (format == null) {
            return messageOf(exchange.jsonBody(), exchange);
        }
        // Drivers repeat the media type before the message, after its length.
        if (body.length > mediaType.length() && body[0] == mediaType.length()) {
            return formats.read(format, Arrays.copyOfRange(body, 1 + body[0], body.length));
        }
        // People also name the format that they want back, and send plain JSON.
        Map<String, Object> fields =
                mediaType.startsWith(SerTokens.MIME_GRAPHBINARY_V1) ? Map.of() : exchange.jsonBody();
        return fields.containsKey(Tokens.ARGS_GREMLIN) || fields.containsKey(QUERY)
                ? messageOf(fields, exchange)
                : formats.read(format, body);
    }

    private static RequestMessage messageOf(Map<String, Object> fields, HttpExchange exchange) {
        RequestMessage.Builder message = RequestMessage.build(Tokens.OPS_EVAL);
        fields.forEach(message::addArg);
        if (!fields.containsKey(Tokens.ARGS_GREMLIN) && fields.containsKey(QUERY)) {
            message.addArg(Tokens.ARGS_GREMLIN, fields.get(QUERY));
        }
        Object id =
                fields.getOrDefault(Tokens.REQUEST_ID, fields.getOrDefault(QUERY_ID, exchange.header(QUERY_ID, "")));
        if (id instanceof String text && !text.isEmpty()) {
            try {
                message.overrideRequestId(UUID.fromString(text));
            } catch (IllegalArgumentException e) {
                throw RequestException.invalid("\"requestId\", or \"queryId\", must be a UUID.");
            }
        }
        return message.create();
    }
}
