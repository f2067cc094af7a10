package io.cairngraph.server;

import io.cairngraph.CairnGraph;
import io.cairngraph.server.settings.ServerSettings;
import io.netty.channel.Channel;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import org.apache.commons.configuration2.Configuration;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.tinkerpop.gremlin.server.GremlinServer;
import org.apache.tinkerpop.gremlin.server.Settings;

/** A Gremlin Server with Cairn's plugin, set up from properties alone. This is what {@code cairn serve} runs. */
public final class CairnServer implements AutoCloseable {
    private final ServerRuntime runtime;
    private final GremlinServer server;
    private final URI address;
    private final CountDownLatch closed = new CountDownLatch(1);

    /** Carries the open runtime to the graph manager, which Gremlin Server makes by reflection. */
    static final class Prepared extends Settings {
        final ServerRuntime runtime;

        Prepared(ServerRuntime runtime) {
            this.runtime = runtime;
        }
    }

    private CairnServer(ServerRuntime runtime, GremlinServer server, URI address) {
        this.runtime = runtime;
        this.server = server;
        this.address = address;
    }

    /**
     * Opens the data folder and returns once the port is open.
     *
     * @param configuration the graph's settings and those under {@code cairn.server}; port 0 means any free port
     */
    public static CairnServer start(Configuration configuration) {
        ServerSettings settings = ServerSettings.read(configuration);
        if (!settings.keyStore().isEmpty() && !Files.isReadable(Path.of(settings.keyStore()))) {
            throw new IllegalArgumentException("The key store " + settings.keyStore() + " cannot be read.");
        }
        ServerRuntime runtime = new ServerRuntime(
                settings, settings.host(), !settings.keyStore().isEmpty());
        GremlinServer server = null;
        try {
            Settings stock = stockSettings(settings, runtime);
            server = new GremlinServer(stock);
            server.start().join();
            stock.port = boundPort(server);
            runtime.announce(ServerAddress.of(stock));
            return new CairnServer(runtime, server, ServerAddress.of(stock));
        } catch (Exception e) {
            runtime.close();
            if (server != null) {
                stopInBackground(server);
            }
            throw new IllegalStateException(
                    "The server could not start: "
                            + ExceptionUtils.getRootCause(e).getMessage(),
                    e);
        }
    }

    private static Settings stockSettings(ServerSettings settings, ServerRuntime runtime) {
        Settings stock = new Prepared(runtime);
        stock.graphManager = CairnGraphManager.class.getName();
        stock.host = settings.host();
        stock.port = settings.port();
        stock.threadPoolWorker = Math.max(1, Runtime.getRuntime().availableProcessors() / 4);
        if (!settings.keyStore().isEmpty()) {
            stock.ssl = new Settings.SslSettings();
            stock.ssl.enabled = true;
            stock.ssl.keyStore = settings.keyStore();
            stock.ssl.keyStorePassword = settings.keyStorePassword();
        }
        return stock;
    }

    /** Gremlin Server does not tell which port it was given, and one that was found free beforehand may be taken. */
    static int boundPort(GremlinServer server) throws IllegalAccessException {
        Channel listener = (Channel) FieldUtils.readField(server, "serverSocketChannel", true);
        return ((InetSocketAddress) listener.localAddress()).getPort();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Netty idles for two seconds before its threads end; nothing fails.
    private static void stopInBackground(GremlinServer server) {
        server.stop();
    }

    public int port() {
        return address.getPort();
    }

    /** The root of the HTTP side, such as {@code http://localhost:8182}. */
    public URI address() {
        return address;
    }

    /** The graph of a space, or of the default one for {@code g}. The server closes it. */
    public CairnGraph graph(String space) {
        return runtime.graph(space);
    }

    /** Blocks until {@link #close}. On SIGTERM the server drains and closes by itself, and this never returns. */
    public void await() throws InterruptedException {
        closed.await();
    }

    /** Drains, and closes the data folder. The I/O threads end a moment later. */
    @Override
    public void close() {
        runtime.drain();
        runtime.close();
        stopInBackground(server);
        closed.countDown();
    }
}
