package io.cairngraph.server.standby;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cairngraph.concurrent.Daemons;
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
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import javax.net.ssl.SSLException;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** A standby's requests to its primary. Safe for many threads. */
final class PrimaryLink implements AutoCloseable {
    /** For a whole reply, since a link can also fall silent in the middle of one. */
    private static final Duration PATIENCE = Duration.ofSeconds(15);

    private static final ScheduledExecutorService TIMEOUTS = Daemons.scheduler("cairn-follow-timeouts", 1);

    final URI address;
    private final StandbySettings settings;
    private final HttpClient client;
    private final Set<Call> pending = ConcurrentHashMap.newKeySet();
    private final AtomicLong answers = new AtomicLong();
    private volatile boolean closed;

    /** No answer came, as opposed to a refusal. */
    static final class UnreachableException extends IOException {
        private static final long serialVersionUID = 1L;

        UnreachableException(String message, Throwable cause) {
            super(message, cause);
        }
    }

    /** The primary asks for another try, as when it has ended a series of requests that stalled or was overtaken. */
    static final class TemporaryException extends IOException {
        private static final long serialVersionUID = 1L;

        TemporaryException(String message) {
            super(message);
        }
    }

    /** Whether a failure may be gone at the next try. A wrong address or certificate is not. */
    static boolean mayPass(IOException failure) {
        return failure instanceof TemporaryException
                || (failure instanceof UnreachableException
                        && ExceptionUtils.indexOfType(failure, ConnectException.class) < 0
                        && ExceptionUtils.indexOfType(failure, SSLException.class) < 0);
    }

    PrimaryLink(URI address, StandbySettings settings) throws SSLException {
        this.address = address;
        this.settings = settings;
        // Nothing that the client does blocks, and a commit may be waiting through each change of threads.
        HttpClient.Builder builder =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).executor(Runnable::run);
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
                String refusal = "The primary at " + address + " answered with status " + response.statusCode() + ": "
                        + new String(response.body(), UTF_8);
                throw switch (response.statusCode()) {
                    // A proxy says these of a server that it cannot reach.
                    case 502, 504 -> new UnreachableException(refusal, new IOException(refusal));
                    case 503 -> new TemporaryException(refusal);
                    default -> new IOException(refusal);
                };
            }
        };
    }

    /** The client's asynchronous call would start a thread for each reply on a machine with two cores. */
    private HttpResponse<byte[]> await(HttpRequest request, Duration patience) throws IOException {
        try (Call call = new Call(patience)) {
            return client.send(request, HttpResponse.BodyHandlers.ofByteArray());
        } catch (InterruptedException e) {
            throw unreachable(
                    closed ? "this server has stopped following" : "none within " + patience.toMillis() + " ms", e);
        } catch (IOException e) {
            throw unreachable(e.toString(), e);
        }
    }

    private UnreachableException unreachable(String reason, Exception cause) {
        String hint = ExceptionUtils.indexOfType(cause, SSLException.class) >= 0
                ? " Does it need --certificate?"
                : address.getScheme().equals("http") && answers.get() == 0 && !(cause instanceof ConnectException)
                        ? " If it uses TLS, give its address with https://."
                        : "";
        return new UnreachableException(
                "The primary at " + address + " gives no answer (" + reason + ")." + hint, cause);
    }

    /** Fails the requests that are under way, and all later ones. */
    @Override
    public void close() {
        closed = true;
        pending.forEach(Call::cancel);
    }

    /** Ends its thread's wait by an interrupt, which never outlasts it: later, one would close the store's files. */
    private final class Call implements AutoCloseable {
        private final Thread caller = Thread.currentThread();
        private final ScheduledFuture<?> timeout;
        private boolean ended;

        Call(Duration patience) {
            pending.add(this);
            timeout = TIMEOUTS.schedule(this::cancel, patience.toNanos(), TimeUnit.NANOSECONDS);
            if (closed) {
                cancel();
            }
        }

        synchronized void cancel() {
            if (!ended) {
                caller.interrupt();
            }
        }

        @Override
        public synchronized void close() {
            ended = true;
            timeout.cancel(false);
            pending.remove(this);
            Thread.interrupted();
        }
    }
}
