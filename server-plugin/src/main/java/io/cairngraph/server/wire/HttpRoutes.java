package io.cairngraph.server.wire;

import io.cairngraph.server.format.Formats;
import io.cairngraph.server.query.RequestException;
import io.cairngraph.server.standby.Replication;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.io.IOException;
import java.util.Map;
import java.util.function.IntSupplier;
import org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode;
import org.apache.tinkerpop.shaded.jackson.core.JsonProcessingException;

/** What each HTTP path does. Runs on a worker thread, so a route may block. */
final class HttpRoutes {
    static final String GREMLIN = "/gremlin";

    private final Formats formats;
    private final HttpStatus status;
    private final HttpLogins logins;
    private final HttpQueries queries;
    private final HttpFiles files;
    private final HttpReplication replication;

    HttpRoutes(Backend backend, Formats formats, IntSupplier connections) {
        this.formats = formats;
        this.status = new HttpStatus(backend, connections);
        this.logins = new HttpLogins(backend);
        this.queries = new HttpQueries(backend.runner(), formats);
        this.files = new HttpFiles(backend.files(), backend.audit());
        this.replication = new HttpReplication(backend.replication(), backend.audit());
    }

    void answer(HttpExchange exchange) {
        try {
            exchange.connection().outbox().awaitRoom();
            route(exchange);
        } catch (InterruptedException e) {
            exchange.failAndClose(RequestException.temporary("The request was interrupted."));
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
        } else if (path.startsWith(Replication.ROOT) && method.equals(HttpMethod.POST)) {
            replication.answer(exchange, logins.userOf(exchange));
        } else if (path.startsWith(WebPages.ROOT) && method.equals(HttpMethod.GET)) {
            WebPages.answer(exchange);
        } else {
            switch (method + " " + path) {
                case "POST /", "POST /gremlin" -> queries.answer(exchange, logins.userOf(exchange));
                case "GET /", "GET /ui" -> redirectToPage(exchange);
                case "GET /gremlin", "GET /gremlin/explain", "GET /gremlin/profile" -> refuseGet(exchange);
                case "POST /gremlin/explain" ->
                    queries.report(exchange, logins.userOf(exchange), PlanReport.Kind.EXPLAIN);
                case "POST /gremlin/profile" ->
                    queries.report(exchange, logins.userOf(exchange), PlanReport.Kind.PROFILE);
                case "GET /gremlin/status", "POST /gremlin/status" -> status.queries(exchange, logins.userOf(exchange));
                case "GET /status" -> status.status(exchange);
                case "GET /health" -> status.health(exchange);
                case "GET /metrics" -> status.metrics(exchange, logins.userOf(exchange));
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
        exchange.refuseMethod("POST", "Send queries with POST: {\"gremlin\": \"g.V().count()\"}");
    }
}
