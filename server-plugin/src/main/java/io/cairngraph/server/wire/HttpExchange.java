package io.cairngraph.server.wire;

import io.cairngraph.server.output.Spool;
import io.cairngraph.server.query.RequestException;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.DefaultHttpResponse;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.tinkerpop.shaded.jackson.core.type.TypeReference;
import org.apache.tinkerpop.shaded.jackson.databind.DeserializationFeature;
import org.apache.tinkerpop.shaded.jackson.databind.ObjectMapper;
import org.jspecify.annotations.Nullable;

/** One HTTP request and its one response. Any thread may answer; the first answer counts. */
final class HttpExchange {
    private static final ObjectMapper JSON = new ObjectMapper()
            .enable(DeserializationFeature.USE_LONG_FOR_INTS, DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    private static final TypeReference<Map<String, Object>> OBJECT = new TypeReference<>() {};

    private final Connection connection;
    private final OriginPolicy origins;
    private final HttpMethod method;
    private final HttpHeaders headers;
    private final QueryStringDecoder target;
    private final byte[] body;
    private final AtomicBoolean answered = new AtomicBoolean();
    private volatile boolean keepAlive;

    /** Copies what it needs, so the request may be released. */
    HttpExchange(Connection connection, FullHttpRequest request, OriginPolicy origins) {
        this.connection = connection;
        this.origins = origins;
        method = request.method();
        headers = request.headers();
        target = new QueryStringDecoder(request.uri());
        body = ByteBufUtil.getBytes(request.content());
        keepAlive = HttpUtil.isKeepAlive(request);
        connection.received(body.length);
    }

    Connection connection() {
        return connection;
    }

    HttpMethod method() {
        return method;
    }

    String path() {
        try {
            return target.path();
        } catch (IllegalArgumentException e) {
            throw RequestException.invalid("The address is malformed: " + e.getMessage());
        }
    }

    @Nullable
    String parameter(String name) {
        try {
            List<String> values = target.parameters().get(name);
            return values == null ? null : values.get(0);
        } catch (IllegalArgumentException e) {
            throw RequestException.invalid("The address is malformed: " + e.getMessage());
        }
    }

    String header(CharSequence name, String fallback) {
        return headers.get(name, fallback);
    }

    /** A header that is a list, and so may come on several lines. */
    String listHeader(CharSequence name) {
        return String.join(",", headers.getAll(name));
    }

    /** A field of a posted form, or else a parameter of the address. */
    @Nullable
    String field(String name) {
        try {
            List<String> values = new QueryStringDecoder(new String(body, StandardCharsets.UTF_8), false)
                    .parameters()
                    .get(name);
            return values == null ? parameter(name) : values.get(0);
        } catch (IllegalArgumentException e) {
            throw RequestException.invalid("The form is malformed: " + e.getMessage());
        }
    }

    byte[] body() {
        return body;
    }

    Map<String, Object> jsonBody() throws IOException {
        Charset charset = HttpUtil.getCharset(header(HttpHeaderNames.CONTENT_TYPE, ""), StandardCharsets.UTF_8);
        Map<String, Object> object = charset.equals(StandardCharsets.UTF_8)
                ? JSON.readValue(body, OBJECT)
                : JSON.readValue(new String(body, charset), OBJECT);
        return object == null ? Map.of() : object;
    }

    static FullHttpResponse response(HttpResponseStatus status, CharSequence mediaType, ByteBuf content) {
        return labelled(new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, status, content), mediaType);
    }

    static <R extends HttpResponse> R labelled(R response, CharSequence mediaType) {
        response.headers()
                .set(HttpHeaderNames.CONTENT_TYPE, mediaType)
                .set(HttpHeaderNames.CACHE_CONTROL, HttpHeaderValues.NO_STORE)
                .set("X-Content-Type-Options", "nosniff");
        return response;
    }

    static FullHttpResponse json(HttpResponseStatus status, Object value) {
        ByteBuf content = Unpooled.copiedBuffer(JSON.valueToTree(value).toString(), StandardCharsets.UTF_8);
        return response(status, HttpHeaderValues.APPLICATION_JSON, content);
    }

    static FullHttpResponse error(RequestException failure, @Nullable UUID requestId) {
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("message", Responses.reasonOf(failure));
        facts.put("code", failure.status().getValue());
        facts.putAll(Responses.detailsOf(failure));
        if (requestId != null) {
            facts.put("requestId", requestId.toString());
        }
        return json(
                switch (failure.status()) {
                    case UNAUTHORIZED -> HttpResponseStatus.UNAUTHORIZED;
                    case FORBIDDEN -> HttpResponseStatus.FORBIDDEN;
                    case TOO_MANY_REQUESTS -> HttpResponseStatus.TOO_MANY_REQUESTS;
                    case SERVER_ERROR_TEMPORARY -> HttpResponseStatus.SERVICE_UNAVAILABLE;
                    case SERVER_ERROR_TIMEOUT -> HttpResponseStatus.GATEWAY_TIMEOUT;
                    case SERVER_ERROR, SERVER_ERROR_SERIALIZATION -> HttpResponseStatus.INTERNAL_SERVER_ERROR;
                    default -> HttpResponseStatus.BAD_REQUEST;
                },
                facts);
    }

    void fail(RequestException failure, @Nullable UUID requestId) {
        FullHttpResponse response = error(failure, requestId);
        // A browser would answer the challenge with a dialog of its own, over the page's login form.
        if (response.status().equals(HttpResponseStatus.UNAUTHORIZED)
                && !headers.contains("Sec-Fetch-Mode", "cors", true)) {
            response.headers().set(HttpHeaderNames.WWW_AUTHENTICATE, "Basic realm=\"Cairn\", charset=\"UTF-8\"");
        }
        send(response);
    }

    void failAndClose(RequestException failure) {
        keepAlive = false;
        fail(failure, null);
    }

    void sendStatus(HttpResponseStatus status, String message) {
        send(json(status, Map.of("message", message)));
    }

    /** @param allowed the methods that the path does take */
    void refuseMethod(String allowed, String message) {
        FullHttpResponse response = json(HttpResponseStatus.METHOD_NOT_ALLOWED, Map.of("message", message));
        response.headers().set(HttpHeaderNames.ALLOW, allowed);
        send(response);
    }

    /** A long success may wait for room, so only a worker thread may send one. Any other response is short. */
    void send(FullHttpResponse response) {
        ByteBuf content = response.content();
        Spool body = connection.outbox().spool();
        try {
            if (response.status().code() >= HttpResponseStatus.MULTIPLE_CHOICES.code()) {
                body.insert(0, ByteBufUtil.getBytes(content));
            } else {
                content.readBytes(body, content.readableBytes());
            }
            send(new DefaultHttpResponse(response.protocolVersion(), response.status(), response.headers()), body);
        } catch (IOException e) {
            body.close();
            throw new UncheckedIOException(e);
        } catch (RuntimeException e) {
            body.close();
            throw e;
        } finally {
            response.release();
        }
    }

    /** Takes over the body. Returns the response's number in the outbox. */
    long send(HttpResponse head, Spool body) {
        if (answered.getAndSet(true)) {
            body.close();
            return 0;
        }
        HttpUtil.setContentLength(head, body.size());
        HttpUtil.setKeepAlive(head, keepAlive);
        origins.share(headers, head.headers());
        long number = connection.outbox().send(head, body, !keepAlive);
        connection.answered(this.body.length);
        return number;
    }

    /** Ends the exchange without a response, which someone else writes. */
    void handOver() {
        answered.set(true);
        connection.answered(body.length);
    }
}
