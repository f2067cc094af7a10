package io.cairngraph.server.execution;

import io.cairngraph.CairnGraph;
import io.cairngraph.Settings;
import io.cairngraph.server.access.Grant;
import io.cairngraph.server.access.User;
import io.cairngraph.server.monitor.JsonLog;
import io.cairngraph.server.query.RequestException;
import io.cairngraph.server.settings.ServerSettings;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.apache.commons.configuration2.BaseConfiguration;

/** The spaces of the data folder, as traversal sources that users may or may not reach. */
public final class ServedSpaces implements AutoCloseable {
    private final ServerSettings settings;
    private final String defaultSpace;
    private final Map<String, CairnGraph> graphs = new ConcurrentHashMap<>();
    private Consumer<CairnGraph> preparation = graph -> {};

    public ServedSpaces(ServerSettings settings) {
        this.settings = settings;
        defaultSpace = Settings.of(settings.graph()).space();
        create(defaultSpace);
    }

    /** Applies to every space, now and before any later one is served. */
    public synchronized void prepareEach(Consumer<CairnGraph> preparation) {
        this.preparation = preparation;
        graphs.values().forEach(preparation);
    }

    public synchronized void create(String name) {
        BaseConfiguration configuration = new BaseConfiguration();
        configuration.copy(settings.graph());
        configuration.setProperty(Settings.SPACE, name);
        CairnGraph graph = CairnGraph.open(configuration);
        preparation.accept(graph);
        graphs.put(name, graph);
    }

    public String defaultSpace() {
        return defaultSpace;
    }

    public List<String> names() {
        return graphs.keySet().stream().sorted().toList();
    }

    public String spaceOf(String source) {
        return source.equals(Request.DEFAULT_SOURCE) ? defaultSpace : source;
    }

    public CairnGraph graph(String space) {
        CairnGraph graph = graphs.get(space);
        if (graph == null) {
            throw RequestException.invalid("There is no space " + space + ". cairn.space.list names them.");
        }
        return graph;
    }

    OpenTransaction open(String space, User user, JsonLog audit) {
        Grant grant = user.grantIn(space);
        if (grant == null) {
            throw RequestException.forbidden(user.name() + " has no role in the space " + space + ".");
        }
        return new OpenTransaction(
                graph(space), space, new RoleAccess(grant, space, settings.refuseFullScans(), audit));
    }

    @Override
    public void close() {
        graphs.values().forEach(CairnGraph::close);
    }
}
