package io.cairngraph.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cairngraph.cli.output.Plain;
import io.netty.buffer.Unpooled;
import io.netty.handler.ssl.JdkSslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSocketFactory;
import org.apache.tinkerpop.gremlin.util.ser.GraphBinaryMessageSerializerV1;
import org.apache.tinkerpop.gremlin.util.ser.SerTokens;
import org.jspecify.annotations.Nullable;

/** One space of a running server, over HTTP. A refusal is thrown with the server's own message. */
final class RemoteServer {
    private static final int CONNECT_MILLISECONDS = 10_000;

    @SuppressWarnings("ArrayRecordComponent") // Nobody compares two.
    record Response(byte[] body, boolean isJson) {}

    record Login(String user, String password) {}

    private final URI address;
    private final String space;
    private final @Nullable Login login;
    private final @Nullable JdkSslContext trust;
    private final @Nullable SSLSocketFactory sockets;

    RemoteServer(URI address, String space, @Nullable Login login, @Nullable Path certificate) {
        this.address = address;
        this.space = space;
        this.login = login;
        this.trust = certificate == null ? null : trusting(certificate);
        // A connection is kept for the next request only if that has the very same factory.
        this.sockets = trust == null ? null : trust.context().getSocketFactory();
    }

    private static JdkSslContext trusting(Path certificate) {
        try {
            return (JdkSslContext) SslContextBuilder.forClient()
                    .sslProvider(SslProvider.JDK)
                    .endpointIdentificationAlgorithm("HTTPS")
                    .trustManager(certificate.toFile())
                    .build();
        } catch (SSLException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Runs a script, and gives each result as the text that it has on the server. */
    List<?> query(String script, Map<String, ?> parameters) throws IOException {
        return submit(script, parameters, Map.of(), SerTokens.MIME_GRAPHBINARY_V1 + "-stringd");
    }

    /**
     * Runs a script, and gives its results with their types.
     *
     * @param options more fields of the request, such as {@code evaluationTimeout}
     */
    List<?> values(String script, Map<String, ?> parameters, Map<String, ?> options) throws IOException {
        return submit(script, parameters, options, SerTokens.MIME_GRAPHBINARY_V1);
    }

    /** Calls one of Cairn's services. Parameters must be expressible in JSON. */
    List<?> call(String service, Map<String, ?> parameters) throws IOException {
        return values("g.call('" + service + "', parameters)", Map.of("parameters", parameters), Map.of());
    }

    private List<?> submit(String script, Map<String, ?> parameters, Map<String, ?> options, String accept)
            throws IOException {
        Map<String, Object> request = new HashMap<>(options);
        request.putAll(Map.of("gremlin", script, "bindings", parameters, "aliases", Map.of("g", space)));
        byte[] response = send("POST", "/gremlin", Plain.json(Plain.of(request)).getBytes(UTF_8), accept)
                .body();
        return (List<?>) new GraphBinaryMessageSerializerV1()
                .deserializeResponse(Unpooled.wrappedBuffer(response))
                .getResult()
                .getData();
    }

    /** One request. It uses {@code HttpURLConnection}, since {@code HttpClient} takes half a second to start and end. */
    Response send(String method, String path, byte @Nullable [] body, String accept) throws IOException {
        int status;
        Response response;
        try {
            HttpURLConnection connection = connect(method, path, accept);
            if (body != null) {
                // A body that is streamed is never sent twice, as a buffered one is when the connection breaks.
                connection.setDoOutput(true);
                connection.setFixedLengthStreamingMode(body.length);
                connection.setRequestProperty("Content-Type", SerTokens.MIME_JSON);
                try (OutputStream out = connection.getOutputStream()) {
                    out.write(body);
                }
            }
            status = connection.getResponseCode();
            response = read(connection, status);
        } catch (ConnectException | UnknownHostException e) {
            throw new IOException("No server answers at " + address + ".", e);
        } catch (SSLException e) {
            throw new IOException("TLS failed. Does the server need --certificate? " + e.getMessage(), e);
        } catch (IOException e) {
            String hint = address.getScheme().equals("http") ? " If it uses TLS, give its address with https://." : "";
            throw new IOException("The server at " + address + " gave no answer (" + e.getMessage() + ")." + hint, e);
        }
        if (status == HttpURLConnection.HTTP_OK) {
            return response;
        } else if (status == HttpURLConnection.HTTP_UNAUTHORIZED) {
            throw new IOException("The server at " + address
                    + (login == null
                            ? " needs a login. Give --user NAME."
                            : " refused the user name or the password."));
        }
        throw new IOException(
                response.isJson()
                        ? Json.MAPPER.readTree(response.body()).path("message").asText()
                        : address + " answered with status " + status + ".");
    }

    private HttpURLConnection connect(String method, String path, String accept) throws IOException {
        HttpURLConnection connection =
                (HttpURLConnection) URI.create(address + path).toURL().openConnection();
        connection.setRequestMethod(method);
        connection.setConnectTimeout(CONNECT_MILLISECONDS);
        connection.setInstanceFollowRedirects(false);
        connection.setRequestProperty("Accept", accept);
        if (sockets != null && connection instanceof HttpsURLConnection secure) {
            secure.setSSLSocketFactory(sockets);
        }
        if (login != null) {
            byte[] credentials = (login.user() + ":" + login.password()).getBytes(UTF_8);
            connection.setRequestProperty(
                    "Authorization", "Basic " + Base64.getEncoder().encodeToString(credentials));
        }
        return connection;
    }

    private static Response read(HttpURLConnection connection, int status) throws IOException {
        boolean failed = status >= HttpURLConnection.HTTP_BAD_REQUEST;
        try (InputStream in = failed ? connection.getErrorStream() : connection.getInputStream()) {
            byte[] body = in == null ? new byte[0] : in.readAllBytes();
            if (!failed && body.length < connection.getContentLengthLong()) {
                throw new IOException("its reply was cut short");
            }
            return new Response(body, in != null && SerTokens.MIME_JSON.equals(connection.getContentType()));
        }
    }

    URI address() {
        return address;
    }

    String space() {
        return space;
    }

    @Nullable
    Login login() {
        return login;
    }

    @Nullable
    JdkSslContext trust() {
        return trust;
    }
}
