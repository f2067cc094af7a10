package io.cairngraph.server.wire;

import io.cairngraph.server.query.RequestException;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import java.util.List;
import java.util.regex.Pattern;

/** Keeps web pages from other sites from using the server through a visitor's browser. */
record OriginPolicy(List<String> allowedOrigins) {
    private static final Pattern LOOPBACK = Pattern.compile(
            "(localhost|127(\\.\\d{1,3}){3}|\\[?(::|0:0:0:0:0:0:0:)1]?)(:\\d+)?", Pattern.CASE_INSENSITIVE);

    /** @param loginRequired if not, the Host header is all that gives away a site whose name now resolves to loopback */
    void check(HttpHeaders headers, boolean loginRequired) {
        String host = headers.get(HttpHeaderNames.HOST, "localhost");
        if (!loginRequired && !LOOPBACK.matcher(host).matches()) {
            throw RequestException.forbidden(
                    "A server with no users answers only to localhost. Add one with \"cairn user add\".");
        }
        String origin = headers.get(HttpHeaderNames.ORIGIN);
        if (origin != null
                && !origin.equalsIgnoreCase("http://" + host)
                && !origin.equalsIgnoreCase("https://" + host)
                && !allowedOrigins.contains(origin)) {
            throw RequestException.forbidden(
                    "Pages from another origin cannot use this server, unless cairn.server.allowedOrigins lists them.");
        }
    }

    /** Lets a listed origin read the response. */
    void share(HttpHeaders request, HttpHeaders response) {
        String origin = request.get(HttpHeaderNames.ORIGIN);
        if (origin != null && allowedOrigins.contains(origin)) {
            response.set(HttpHeaderNames.ACCESS_CONTROL_ALLOW_ORIGIN, origin)
                    .set(
                            HttpHeaderNames.ACCESS_CONTROL_ALLOW_HEADERS,
                            "Accept, Authorization, Content-Type, Idempotency-Key, queryId")
                    .add(HttpHeaderNames.VARY, HttpHeaderNames.ORIGIN);
        }
    }
}
