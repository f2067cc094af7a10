package io.cairngraph.server.standby;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cairngraph.server.settings.StandbySettings;
import io.netty.handler.ssl.JdkSslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import javax.net.ssl.SSLException;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** A standby's requests to its primary. Safe for many threads. */
final class PrimaryLink implements AutoCloseable {
    /** For a whole reply, since a link can also fall silent in the middle of one. */
    private static final Duration PATIENCE = Duration.ofSeconds(15);

    final URI address;
    private final StandbySettings settings;
    private final HttpClient client;
    private final Set<CompletableFuture<?>> pending = ConcurrentHashMap.newKeySet();
    private final AtomicLong answers = new AtomicLong();
    private volatile boolean closed;

    /** No answer came, as opposed to a refusal. */
    static final class UnreachableException extends IOException {
        private static final long serialVersionUID = 1L;

        UnreachableException(String message, Throwable cause) {
            super(message, cause);
        }
    }

    PrimaryLink(URI address, StandbySettings settings) throws SSLException {
        this.address = address;
        this.settings = settings;
        HttpClient.Builder builder = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1);
        Path certificate = settings.certificate();
        if (certificate != null) {
            builder.sslContext(((JdkSslContext) SslContextBuilder.forClient()
                            .sslProvider(SslProvider.JDK)
                            .trustManager(certificate.toFile())
                            .build())
                    .context());
        }
        this.client = builder.build();
    }

    /** How many requests have been answered so far. */
    long answers() {
        return answers.get();
    }

    Protocol.ServerState state() throws IOException {
        return Protocol.JSON.readValue(send("state", ""), Protocol.ServerState.class);
    }

    byte[] send(String operation, Object body) throws IOException {
        return send(operation, body, PATIENCE);
    }

    byte[] send(String operation, Object body, Duration patience) throws IOException {
        HttpRequest.Builder request = HttpRequest.newBuilder(address.resolve(Replication.ROOT + operation))
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofByteArray(Protocol.JSON.writeValueAsBytes(body)));
        if (!settings.user().isEmpty()) {
            byte[] login = (settings.user() + ":" + settings.password()).getBytes(UTF_8);
            request.header("Authorization", "Basic " + Base64.getEncoder().encodeToString(login));
        }
        HttpResponse<byte[]> response = await(request.build(), patience);
        return switch (response.statusCode()) {
            case 200 -> {
                answers.incrementAndGet();
                yield response.body();
            }
            case 401 ->
                throw new IOException("The primary at " + address + " needs the login of an admin of every space."
                        + " Give --user NAME, with the password in CAIRN_PASSWORD.");
            default -> {
                IOException refusal = new IOException("The primary at " + address + " answered with status "
                        + response.statusCode() + ": " + new String(response.body(), UTF_8));
                // A proxy says these of a server that it cannot reach.
                throw Set.of(502, 504).contains(response.statusCode())
                        ? new UnreachableException(String.valueOf(refusal.getMessage()), refusal)
                        : refusal;
            }
        };
    }

    @SuppressWarnings("CollectionUndefinedEquality") // Each future equals only itself, as is meant.
    private HttpResponse<byte[]> await(HttpRequest request, Duration patience) throws IOException {
        CompletableFuture<HttpResponse<byte[]>> reply =
                client.sendAsync(request, HttpResponse.BodyHandlers.ofByteArray());
        pending.add(reply);
        try {
            if (closed) {
                reply.cancel(true);
            }
            return reply.copy()
                    .orTimeout(patience.toMillis(), TimeUnit.MILLISECONDS)
                    .join();
        } catch (CompletionException | CancellationException e) {
            reply.cancel(true);
            String hint = ExceptionUtils.indexOfType(e, SSLException.class) >= 0
                    ? " Does it need --certificate?"
                    : address.getScheme().equals("http")
                                    && answers.get() == 0
                                    && !(e.getCause() instanceof ConnectException)
                            ? " If it uses TLS, give its address with https://."
                            : "";
            throw new UnreachableException(
                    "The primary at " + address + " gives no answer (" + (e.getCause() == null ? e : e.getCause())
                            + ")." + hint,
                    e);
        } finally {
            pending.remove(reply);
        }
    }

    /** Fails the requests that are under way, and all later ones. */
    @Override
    public void close() {
        closed = true;
        pending.forEach(reply -> reply.cancel(true));
    }
}
