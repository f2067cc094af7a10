package io.cairngraph.server;

import io.cairngraph.server.execution.Request;
import io.cairngraph.server.settings.ServerSettings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import javax.script.Bindings;
import javax.script.SimpleBindings;
import org.apache.commons.configuration2.Configuration;
import org.apache.commons.configuration2.builder.fluent.Configurations;
import org.apache.commons.configuration2.ex.ConfigurationException;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalSource;
import org.apache.tinkerpop.gremlin.server.GraphManager;
import org.apache.tinkerpop.gremlin.server.Settings;
import org.apache.tinkerpop.gremlin.server.auth.AllowAllAuthenticator;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.util.ser.GraphBinaryMessageSerializerV1;
import org.jspecify.annotations.Nullable;

/**
 * Turns a Gremlin Server into a Cairn server, when its YAML file names this class as the {@code graphManager}. It opens
 * the data folder and installs {@link CairnChannelizer} in place of whatever the file says, because a stock channelizer
 * would hand every space to Groovy, with no regard for users or limits.
 */
public final class CairnGraphManager implements GraphManager {
    private static final String GRAPH = "graph";

    private final ServerRuntime runtime;

    public CairnGraphManager(Settings settings) {
        runtime = settings instanceof CairnServer.Prepared prepared ? prepared.runtime : open(settings);
        settings.channelizer = CairnChannelizer.class.getName();
        settings.scriptEngines = new HashMap<>();
        settings.graphs = new HashMap<>();
        // Gremlin Server insists on one, though the channelizer brings its own.
        Settings.SerializerSettings unused = new Settings.SerializerSettings();
        unused.className = GraphBinaryMessageSerializerV1.class.getName();
        settings.serializers = List.of(unused);
    }

    private static ServerRuntime open(Settings settings) {
        if (settings.graphs.size() != 1) {
            throw new IllegalArgumentException(
                    "\"graphs\" must name one properties file, Cairn's. Further graphs are spaces in its data folder.");
        }
        if (!settings.authentication.authenticator.equals(AllowAllAuthenticator.class.getName())
                || settings.authorization.authorizer != null) {
            throw new IllegalArgumentException(
                    "Remove \"authentication\" and \"authorization\": Cairn has its own users. See \"cairn user\".");
        }
        String file = settings.graphs.values().iterator().next();
        Configuration configuration;
        try {
            configuration = new Configurations().properties(file);
        } catch (ConfigurationException e) {
            throw new IllegalArgumentException(file + " cannot be read.", e);
        }
        for (String name : List.of("host", "port", "keyStore", "keyStorePassword")) {
            if (configuration.containsKey(ServerSettings.PREFIX + "." + name)) {
                throw new IllegalArgumentException("Remove %s.%s from %s: here the YAML file sets the address and TLS."
                        .formatted(ServerSettings.PREFIX, name, file));
            }
        }
        Map.of("queryTime", settings.evaluationTimeout + "ms", "requestSize", "" + settings.maxContentLength)
                .forEach((name, value) -> {
                    if (!configuration.containsKey(ServerSettings.PREFIX + "." + name)) {
                        configuration.setProperty(ServerSettings.PREFIX + "." + name, value);
                    }
                });
        return new ServerRuntime(
                ServerSettings.read(configuration), settings.host, settings.ssl != null && settings.ssl.enabled);
    }

    ServerRuntime runtime() {
        return runtime;
    }

    @Override
    public Set<String> getGraphNames() {
        return runtime.isOpen() ? Set.of(GRAPH) : Set.of();
    }

    @Override
    public @Nullable Graph getGraph(String name) {
        return name.equals(GRAPH) ? runtime.openGraphs().get(Request.DEFAULT_SOURCE) : null;
    }

    /** Gremlin Server's last word to a manager as it stops. */
    @Override
    public @Nullable Graph removeGraph(String name) {
        runtime.close();
        return null;
    }

    @Override
    public Set<String> getTraversalSourceNames() {
        return runtime.openGraphs().keySet();
    }

    @Override
    public @Nullable TraversalSource getTraversalSource(String name) {
        Graph graph = runtime.openGraphs().get(name);
        return graph == null ? null : graph.traversal();
    }

    /** A source lasts as long as its space. */
    @Override
    public @Nullable TraversalSource removeTraversalSource(String name) {
        return getTraversalSource(name);
    }

    /** Empty, so that no script engine can reach a graph. */
    @Override
    public Bindings getAsBindings() {
        return new SimpleBindings();
    }

    @Override
    public void putGraph(String name, Graph graph) {
        throw onlySpaces();
    }

    @Override
    public void putTraversalSource(String name, TraversalSource source) {
        throw onlySpaces();
    }

    @Override
    public Graph openGraph(String name, Function<String, Graph> opener) {
        throw onlySpaces();
    }

    @Override
    public void rollbackAll() {
        throw noTransactions();
    }

    @Override
    public void rollback(Set<String> names) {
        throw noTransactions();
    }

    @Override
    public void commitAll() {
        throw noTransactions();
    }

    @Override
    public void commit(Set<String> names) {
        throw noTransactions();
    }

    private static UnsupportedOperationException onlySpaces() {
        return new UnsupportedOperationException("A Cairn server serves only spaces. Add one with cairn.space.create.");
    }

    private static UnsupportedOperationException noTransactions() {
        return new UnsupportedOperationException("Cairn's channelizer ends its own transactions.");
    }
}
