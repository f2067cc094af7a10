package io.cairngraph.server.execution;

import io.cairngraph.CairnGraph;
import io.cairngraph.Settings;
import io.cairngraph.Spaces;
import io.cairngraph.server.access.Grant;
import io.cairngraph.server.access.User;
import io.cairngraph.server.monitor.JsonLog;
import io.cairngraph.server.query.RequestException;
import io.cairngraph.server.settings.ServerSettings;
import io.cairngraph.structure.Internals;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;

/** The spaces of the data folder, as traversal sources that users may or may not reach. */
public final class ServedSpaces implements AutoCloseable {
    private final boolean refuseFullScans;
    private final Map<String, CairnGraph> opened = new ConcurrentSkipListMap<>();
    private final Spaces spaces;
    private volatile Consumer<CairnGraph> preparation = graph -> {};

    public ServedSpaces(ServerSettings settings) {
        refuseFullScans = settings.refuseFullScans();
        spaces = Spaces.open(settings.graph(), graph -> {
            preparation.accept(graph);
            opened.put(graph.configuration().getString(Settings.SPACE), graph);
        });
    }

    /** Applies to every space, now and before any later one is served. Call it before serving. */
    public void prepareEach(Consumer<CairnGraph> preparation) {
        this.preparation = preparation;
        opened.values().forEach(preparation);
    }

    public void create(String name) {
        if (name.equals(Request.DEFAULT_SOURCE)) {
            throw new IllegalArgumentException("The name g stands for the default space. Choose another.");
        }
        spaces.create(name);
    }

    public boolean drop(String name) {
        return spaces.drop(name);
    }

    public Spaces all() {
        return spaces;
    }

    public String defaultSpace() {
        return spaces.defaultName();
    }

    public List<String> names() {
        return spaces.names();
    }

    /** By name, without any that could not be opened. */
    public Map<String, CairnGraph> openGraphs() {
        opened.values().removeIf(graph -> Internals.of(graph).engine().isClosed());
        return Collections.unmodifiableMap(opened);
    }

    public String spaceOf(String source) {
        return source.equals(Request.DEFAULT_SOURCE) ? defaultSpace() : source;
    }

    public CairnGraph graph(String space) {
        CairnGraph graph = spaces.get(space);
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
        return new OpenTransaction(graph(space), space, new RoleAccess(grant, space, refuseFullScans, audit));
    }

    @Override
    public void close() {
        spaces.close();
    }
}
