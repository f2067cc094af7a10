package io.cairngraph.server.wire;

import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The web page's files, from the class path: its own under {@code /ui/}, and WebJars under {@code /ui/lib/}. */
final class WebPages {
    static final String ROOT = "/ui/";
    private static final String LIBRARIES = "lib/";
    /** No part starts with a dot, so a path cannot climb out of the two folders. */
    private static final Pattern FILE = Pattern.compile("(?:[\\w@][\\w.@-]*/){0,12}\\w[\\w.-]*\\.(\\w+)");

    private static final Map<String, String> MEDIA_TYPES = Map.of(
            "html", "text/html; charset=utf-8",
            "css", "text/css; charset=utf-8",
            "js", "text/javascript; charset=utf-8",
            "mjs", "text/javascript; charset=utf-8",
            "json", "application/json",
            "svg", "image/svg+xml",
            "png", "image/png",
            "woff2", "font/woff2");
    private static final String POLICY =
            "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:;"
                    + " object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

    private WebPages() {}

    static void answer(HttpExchange exchange) throws IOException {
        String name =
                exchange.path().equals(ROOT) ? "index.html" : exchange.path().substring(ROOT.length());
        Matcher file = FILE.matcher(name);
        String mediaType = file.matches() ? MEDIA_TYPES.get(file.group(1)) : null;
        String resource = name.startsWith(LIBRARIES)
                ? "/META-INF/resources/webjars/" + name.substring(LIBRARIES.length())
                : "/io/cairngraph/server/ui/" + name;
        try (InputStream stream = mediaType == null ? null : WebPages.class.getResourceAsStream(resource)) {
            if (mediaType == null || stream == null) {
                exchange.sendStatus(HttpResponseStatus.NOT_FOUND, "There is no such page.");
                return;
            }
            FullHttpResponse response = HttpExchange.response(
                    HttpResponseStatus.OK, mediaType, Unpooled.wrappedBuffer(stream.readAllBytes()));
            response.headers().set(HttpHeaderNames.CONTENT_SECURITY_POLICY, POLICY);
            if (name.startsWith(LIBRARIES)) {
                // A library's path names its version.
                response.headers().set(HttpHeaderNames.CACHE_CONTROL, "max-age=31536000, immutable");
            }
            exchange.send(response);
        }
    }
}
