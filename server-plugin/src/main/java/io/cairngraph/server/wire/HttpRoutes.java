package io.cairngraph.server.wire;

import io.cairngraph.server.access.Role;
import io.cairngraph.server.access.User;
import io.cairngraph.server.monitor.Exposition;
import io.cairngraph.server.monitor.GraphMetrics;
import io.cairngraph.server.query.RequestException;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.function.IntSupplier;
import org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode;
import org.apache.tinkerpop.shaded.jackson.core.JsonProcessingException;

/** What each HTTP path does. Runs on a worker thread, so a route may block. */
final class HttpRoutes {
    static final String GREMLIN = "/gremlin";

    private final Backend backend;
    private final Formats formats;
    private final IntSupplier connections;
    private final HttpLogins logins;
    private final HttpQueries queries;
    private final HttpFiles files;

    HttpRoutes(Backend backend, Formats formats, IntSupplier connections) {
        this.backend = backend;
        this.formats = formats;
        this.connections = connections;
        this.logins = new HttpLogins(backend);
        this.queries = new HttpQueries(backend.runner(), formats);
        this.files = new HttpFiles(backend.files(), backend.audit());
    }

    void answer(HttpExchange exchange) {
        try {
            route(exchange);
        } catch (RequestException refusal) {
            exchange.fail(refusal, null);
        } catch (JsonProcessingException e) {
            exchange.fail(formats.unreadable(e), null);
        } catch (IOException e) {
            exchange.fail(new RequestException(ResponseStatusCode.SERVER_ERROR, e.toString()), null);
        }
    }

    private void route(HttpExchange exchange) throws IOException {
        String path = exchange.path();
        HttpMethod method = exchange.method().equals(HttpMethod.HEAD) ? HttpMethod.GET : exchange.method();
        if (method.equals(HttpMethod.OPTIONS)) {
            exchange.send(HttpExchange.json(HttpResponseStatus.OK, Map.of()));
        } else if (path.startsWith(HttpFiles.ROOT)) {
            files.answer(exchange, logins.userOf(exchange));
        } else if (path.startsWith(WebPages.ROOT) && method.equals(HttpMethod.GET)) {
            WebPages.answer(exchange);
        } else {
            switch (method + " " + path) {
                case "POST /", "POST /gremlin" -> queries.answer(exchange, logins.userOf(exchange));
                case "GET /", "GET /ui" -> redirectToPage(exchange);
                case "GET /gremlin" -> refuseGet(exchange);
                case "GET /health" -> health(exchange);
                case "GET /metrics" -> metrics(exchange, logins.userOf(exchange));
                case "GET /session" -> logins.describe(exchange);
                case "POST /login" -> logins.logIn(exchange);
                case "POST /logout" -> logins.logOut(exchange);
                default -> exchange.sendStatus(HttpResponseStatus.NOT_FOUND, "Nothing answers " + method + " " + path);
            }
        }
    }

    private static void redirectToPage(HttpExchange exchange) {
        if (exchange.parameter("gremlin") != null) {
            refuseGet(exchange);
            return;
        }
        FullHttpResponse response = HttpExchange.json(HttpResponseStatus.FOUND, Map.of());
        response.headers().set(HttpHeaderNames.LOCATION, WebPages.ROOT);
        exchange.send(response);
    }

    /** Any page can make a browser send a GET, without an Origin header. */
    private static void refuseGet(HttpExchange exchange) {
        exchange.sendStatus(
                HttpResponseStatus.METHOD_NOT_ALLOWED, "Send queries with POST: {\"gremlin\": \"g.V().count()\"}");
    }

    private void health(HttpExchange exchange) {
        boolean draining = backend.dispatcher().running().isDraining();
        exchange.send(HttpExchange.json(
                draining ? HttpResponseStatus.SERVICE_UNAVAILABLE : HttpResponseStatus.OK,
                Map.of("status", draining ? "draining" : "ok")));
    }

    private void metrics(HttpExchange exchange, User user) {
        if (!user.has(Role.READER, User.EVERY_SPACE)
                || user.grants().values().stream().anyMatch(grant -> grant.narrowed())) {
            throw RequestException.forbidden("The metrics need a role in every space that is not narrowed.");
        }
        Exposition page = new Exposition();
        page.add("cairn_connections", connections.getAsInt());
        backend.runner().addTo(page);
        GraphMetrics.addTo(page, backend.spaces().openGraphs());
        exchange.send(HttpExchange.response(
                HttpResponseStatus.OK,
                "text/plain; version=0.0.4; charset=utf-8",
                Unpooled.copiedBuffer(page.toString(), StandardCharsets.UTF_8)));
    }
}
