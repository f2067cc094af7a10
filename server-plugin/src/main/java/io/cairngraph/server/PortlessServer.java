package io.cairngraph.server;

import io.cairngraph.server.access.User;
import io.cairngraph.server.execution.Caller;
import io.cairngraph.server.execution.Reply;
import io.cairngraph.server.execution.Request;
import io.cairngraph.server.query.Driver;
import io.cairngraph.server.query.RequestException;
import io.cairngraph.server.settings.ServerSettings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import org.apache.commons.configuration2.Configuration;
import org.apache.tinkerpop.gremlin.util.Tokens;
import org.apache.tinkerpop.gremlin.util.message.RequestMessage;
import org.jspecify.annotations.Nullable;

/** A server that only its own process can reach: the roles, limits, retries and logs of one, with nothing on the network. */
public final class PortlessServer implements AutoCloseable {
    private static final String ADDRESS = "this process";

    private final ServerRuntime runtime;

    /** Opens the data folder, with the graph's settings and those under {@code cairn.server}. */
    public PortlessServer(Configuration configuration) {
        runtime = new ServerRuntime(ServerSettings.read(configuration), "localhost", true);
    }

    /** Whoever can open the folder can do anything with it, so a login is only a way to do less. */
    public User owner() {
        return User.ANONYMOUS;
    }

    public User logIn(String name, String password) {
        return runtime.backend().logins().logIn(name, password, ADDRESS, false);
    }

    /**
     * Runs one request as one transaction.
     *
     * @param fields as in the body of an HTTP request
     * @param capture reads each result while the transaction is open
     * @throws CompletionException around the {@link RequestException} of a refusal
     */
    public List<@Nullable Object> run(
            User user, Map<String, ?> fields, Function<@Nullable Object, @Nullable Object> capture) {
        RequestMessage.Builder message = RequestMessage.build(Tokens.OPS_EVAL);
        fields.forEach(message::addArg);
        Collected reply = new Collected(capture);
        Request request = new Request(message.create(), new Caller(user, new Inside(new Driver(""))), reply);
        runtime.backend().dispatcher().execute(() -> runtime.backend().runner().run(request));
        return reply.outcome.join();
    }

    @Override
    public void close() {
        runtime.drain();
        runtime.close();
    }

    private record Inside(Driver driver) implements Caller.Link {
        @Override
        public String address() {
            return ADDRESS;
        }

        @Override
        public boolean isOpen() {
            return true;
        }

        @Override
        public boolean isStalled() {
            return false;
        }
    }

    private static final class Collected implements Reply {
        private final Function<@Nullable Object, @Nullable Object> capture;
        private final List<@Nullable Object> results = new ArrayList<>();
        private final CompletableFuture<List<@Nullable Object>> outcome = new CompletableFuture<>();

        Collected(Function<@Nullable Object, @Nullable Object> capture) {
            this.capture = capture;
        }

        @Override
        public void awaitTurn() {}

        @Override
        public void add(List<@Nullable Object> batch, boolean last, boolean patient) {
            batch.forEach(result -> results.add(capture.apply(result)));
        }

        @Override
        public boolean retract() {
            results.clear();
            return true;
        }

        @Override
        public void succeed() {
            outcome.complete(results);
        }

        @Override
        public void awaitSent(Duration time) {}

        @Override
        public void fail(RequestException failure) {
            outcome.completeExceptionally(failure);
        }
    }
}
