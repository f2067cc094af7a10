package io.cairngraph.server.wire;

import io.cairngraph.server.access.Grant;
import io.cairngraph.server.access.User;
import io.cairngraph.server.query.RequestException;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.cookie.Cookie;
import io.netty.handler.codec.http.cookie.CookieHeaderNames;
import io.netty.handler.codec.http.cookie.DefaultCookie;
import io.netty.handler.codec.http.cookie.ServerCookieDecoder;
import io.netty.handler.codec.http.cookie.ServerCookieEncoder;
import io.netty.handler.ssl.SslHandler;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode;
import org.jspecify.annotations.Nullable;

/** Who sends an HTTP request: programs use Basic authorization, and the web page a cookie that scripts cannot read. */
record HttpLogins(Backend backend) {
    User userOf(HttpExchange exchange) {
        User user = find(exchange);
        if (user == null) {
            throw new RequestException(ResponseStatusCode.UNAUTHORIZED, "Log in first.");
        }
        return user;
    }

    private @Nullable User find(HttpExchange exchange) {
        String header = exchange.header(HttpHeaderNames.AUTHORIZATION, "");
        if (!backend.users().loginRequired()) {
            return User.ANONYMOUS;
        }
        return header.isEmpty()
                ? backend.logins().holderOf(token(exchange))
                : backend.logins().logInBasic(header, exchange.connection().address(), true);
    }

    void describe(HttpExchange exchange) {
        exchange.send(describe(find(exchange)));
    }

    void logIn(HttpExchange exchange) throws IOException {
        Map<String, Object> form = exchange.jsonBody();
        if (!(form.get("user") instanceof String name && form.get("password") instanceof String password)) {
            throw RequestException.invalid("Send {\"user\": ..., \"password\": ...}.");
        }
        User user = backend.logins().logIn(name, password, exchange.connection().address(), false);
        send(exchange, describe(user), backend.logins().newToken(user));
    }

    void logOut(HttpExchange exchange) {
        backend.logins().logOut(token(exchange), exchange.connection().address());
        send(exchange, describe(backend.users().current(null)), "");
    }

    private FullHttpResponse describe(@Nullable User user) {
        List<Map<String, Object>> spaces = new ArrayList<>();
        for (String space : backend.spaces().names()) {
            Grant grant = user == null ? null : user.grantIn(space);
            if (grant != null) {
                Map<String, Object> facts = new LinkedHashMap<>(grant.describe());
                facts.put("name", space);
                facts.put("default", space.equals(backend.spaces().defaultSpace()));
                spaces.add(facts);
            }
        }
        boolean loginRequired = backend.users().loginRequired();
        Map<String, @Nullable Object> facts = new LinkedHashMap<>();
        facts.put("loginRequired", loginRequired);
        facts.put("user", user != null && loginRequired ? user.name() : null);
        facts.put("spaces", spaces);
        return HttpExchange.json(HttpResponseStatus.OK, facts);
    }

    private static void send(HttpExchange exchange, FullHttpResponse response, String token) {
        DefaultCookie cookie = new DefaultCookie(cookieName(exchange), token);
        cookie.setPath("/");
        cookie.setHttpOnly(true);
        cookie.setSameSite(CookieHeaderNames.SameSite.Strict);
        cookie.setSecure(exchange.connection().channel().pipeline().get(SslHandler.class) != null);
        if (token.isEmpty()) {
            cookie.setMaxAge(0);
        }
        response.headers().set(HttpHeaderNames.SET_COOKIE, ServerCookieEncoder.STRICT.encode(cookie));
        exchange.send(response);
    }

    private static String token(HttpExchange exchange) {
        for (Cookie cookie : ServerCookieDecoder.STRICT.decode(exchange.header(HttpHeaderNames.COOKIE, ""))) {
            if (cookie.name().equals(cookieName(exchange))) {
                return cookie.value();
            }
        }
        return "";
    }

    /** Browsers share cookies among the ports of a host. */
    private static String cookieName(HttpExchange exchange) {
        return "cairn" + ((InetSocketAddress) exchange.connection().channel().localAddress()).getPort();
    }
}
