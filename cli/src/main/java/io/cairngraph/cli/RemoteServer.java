package io.cairngraph.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.Unpooled;
import io.netty.handler.ssl.JdkSslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.net.ssl.SSLException;
import org.apache.tinkerpop.gremlin.util.ser.GraphBinaryMessageSerializerV1;
import org.apache.tinkerpop.gremlin.util.ser.SerTokens;
import org.apache.tinkerpop.shaded.jackson.databind.ObjectMapper;
import org.jspecify.annotations.Nullable;

/** One space of a running server, over HTTP. A refusal is thrown with the server's own message. */
final class RemoteServer {
    static final ObjectMapper JSON = new ObjectMapper();

    record Login(String user, String password) {}

    private final URI address;
    private final String space;
    private final @Nullable Login login;
    private final @Nullable JdkSslContext trust;
    private final HttpClient client;

    RemoteServer(URI address, String space, @Nullable Login login, @Nullable Path certificate) {
        this.address = address;
        this.space = space;
        this.login = login;
        this.trust = certificate == null ? null : trusting(certificate);
        HttpClient.Builder builder =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).connectTimeout(Duration.ofSeconds(10));
        client = (trust == null ? builder : builder.sslContext(trust.context())).build();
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
        return submit(script, parameters, SerTokens.MIME_GRAPHBINARY_V1 + "-stringd");
    }

    /** Calls one of Cairn's services. Parameters must be expressible in JSON. */
    List<?> call(String service, Map<String, ?> parameters) throws IOException {
        return submit(
                "g.call('" + service + "', parameters)",
                Map.of("parameters", parameters),
                SerTokens.MIME_GRAPHBINARY_V1);
    }

    private List<?> submit(String script, Map<String, ?> parameters, String accept) throws IOException {
        byte[] body = JSON.writeValueAsBytes(
                Map.of("gremlin", script, "bindings", parameters, "aliases", Map.of("g", space)));
        byte[] response = send(HttpRequest.newBuilder(address.resolve("/gremlin"))
                        .header("Accept", accept)
                        .POST(BodyPublishers.ofByteArray(body)))
                .body();
        return (List<?>) new GraphBinaryMessageSerializerV1()
                .deserializeResponse(Unpooled.wrappedBuffer(response))
                .getResult()
                .getData();
    }

    HttpResponse<byte[]> send(HttpRequest.Builder request) throws IOException {
        if (login != null) {
            byte[] credentials = (login.user() + ":" + login.password()).getBytes(UTF_8);
            request.header("Authorization", "Basic " + Base64.getEncoder().encodeToString(credentials));
        }
        HttpResponse<byte[]> response;
        try {
            response = client.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
        } catch (ConnectException e) {
            throw new IOException("No server answers at " + address + ".", e);
        } catch (SSLException e) {
            throw new IOException("TLS failed. Does the server need --certificate? " + e.getMessage(), e);
        } catch (IOException e) {
            String hint = address.getScheme().equals("http") ? " If it uses TLS, give its address with https://." : "";
            throw new IOException("The server at " + address + " gave no answer (" + e.getMessage() + ")." + hint, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("Interrupted.", e);
        }
        if (response.statusCode() == 200) {
            return response;
        }
        if (response.statusCode() == 401 && login == null) {
            throw new IOException("The server at " + address + " needs a login. Give --user NAME.");
        }
        boolean explained = response.headers().firstValue("Content-Type").equals(Optional.of(SerTokens.MIME_JSON));
        throw new IOException(
                explained
                        ? JSON.readTree(response.body()).path("message").asText()
                        : address + " answered with status " + response.statusCode() + ".");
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
