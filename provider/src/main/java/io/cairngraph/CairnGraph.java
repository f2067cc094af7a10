package io.cairngraph;

import io.cairngraph.engine.Engine;
import io.cairngraph.engine.SpaceHome;
import io.cairngraph.engine.cache.Memory;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.maintenance.Archiver;
import io.cairngraph.maintenance.Maintenance;
import io.cairngraph.maintenance.Verification;
import io.cairngraph.process.CairnStrategies;
import io.cairngraph.process.computer.CairnGraphComputer;
import io.cairngraph.process.service.Services;
import io.cairngraph.store.rocks.NativeLibrary;
import io.cairngraph.structure.BaseGraph;
import io.cairngraph.structure.Internals;
import java.nio.file.Path;
import org.apache.commons.configuration2.BaseConfiguration;
import org.apache.commons.configuration2.Configuration;
import org.apache.commons.lang3.concurrent.LazyInitializer;
import org.apache.commons.lang3.function.Failable;
import org.apache.tinkerpop.gremlin.process.computer.GraphComputer;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategies;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.service.ServiceRegistry;
import org.apache.tinkerpop.gremlin.structure.util.StringFactory;

/**
 * A Gremlin graph in a folder. It is safe for any number of threads, each of which has its own transaction.
 *
 * <pre>{@code
 * try (CairnGraph graph = CairnGraph.open(Path.of("data"))) {
 *     GraphTraversalSource g = graph.traversal();
 *     g.addV("person").property("name", "Ada").iterate();
 *     g.tx().commit();
 * }
 * }</pre>
 */
@Graph.OptIn(Graph.OptIn.SUITE_STRUCTURE_STANDARD)
@Graph.OptIn("org.apache.tinkerpop.gremlin.process.ProcessEmbeddedStandardSuite")
@Graph.OptIn("org.apache.tinkerpop.gremlin.process.ProcessEmbeddedComputerSuite")
public final class CairnGraph extends BaseGraph {
    static {
        NativeLibrary.loadInBackground();
        TraversalStrategies.GlobalCache.registerStrategies(CairnGraph.class, CairnStrategies.defaults());
        CairnStrategies.preloadInBackground();
    }

    private final Configuration configuration;
    /** Made at the first call, since loading their classes would be a tenth of the time to open a graph. */
    private final LazyInitializer<ServiceRegistry> services;

    private final String place;
    private final Runnable release;
    private final Object closing = new Object();
    private boolean closed;

    /** @param release gives up the engine, and whatever else only this graph uses */
    CairnGraph(Engine engine, Configuration configuration, Settings settings, Runnable release) {
        super(engine, settings.defaultCardinality(), settings.optimize());
        this.configuration = configuration;
        this.services = LazyInitializer.<ServiceRegistry>builder()
                .setInitializer(Services::new)
                .get();
        this.place = settings.place();
        this.release = settings.archive().isEmpty() ? release : archiving(engine, configuration, settings, release);
    }

    private CairnGraph(CairnGraph parent, Transaction transaction) {
        super(parent, transaction);
        this.configuration = parent.configuration;
        this.services = parent.services;
        this.place = parent.place;
        this.release = () -> {};
    }

    /** Starts the archive, and returns what ends it before the rest is released. */
    private static Runnable archiving(Engine engine, Configuration configuration, Settings settings, Runnable release) {
        Archiver archiver = Archiver.start(
                engine,
                new Maintenance(engine, configuration),
                settings.archive().orElseThrow(),
                settings.archiveKeep());
        return () -> {
            try {
                archiver.close();
            } finally {
                release.run();
            }
        };
    }

    /** Opens the graph in a folder with the default settings, and makes it if the folder is missing or empty. */
    public static CairnGraph open(Path directory) {
        Configuration configuration = new BaseConfiguration();
        configuration.setProperty(Graph.GRAPH, CairnGraph.class.getName());
        configuration.setProperty(Settings.DIRECTORY, directory.toString());
        return open(configuration);
    }

    /**
     * Opens a graph as {@code GraphFactory} does.
     *
     * @throws IllegalArgumentException if a setting is unknown or wrong
     * @throws StorageException if the folder is locked, damaged, not Cairn's, or from a newer release
     */
    public static CairnGraph open(Configuration configuration) {
        Settings settings = Settings.of(configuration);
        SpaceHome home = SpaceHome.of(settings);
        Memory memory = new Memory(settings.memory());
        SpaceHome.OpenSpace space;
        try {
            space = home.open(settings.space(), memory, settings.sync(), settings.partitions());
        } catch (RuntimeException e) {
            memory.close();
            home.close();
            throw e;
        }
        return new CairnGraph(space.engine(), configuration, settings, () -> {
            try (memory;
                    home) {
                space.close();
            }
        });
    }

    public Schema schema() {
        return new Schema(this);
    }

    public Jobs jobs() {
        return new Jobs(this);
    }

    public ChangeFeed feed() {
        return new ChangeFeed(this);
    }

    public Maintenance maintenance() {
        return new Maintenance(Internals.of(this).engine(), configuration);
    }

    /** Checks every invariant of the stored graph, on one snapshot. */
    public Verification verify() {
        return maintenance().verify();
    }

    @Override
    public ServiceRegistry getServiceRegistry() {
        return Failable.get(services);
    }

    @Override
    public Configuration configuration() {
        return configuration;
    }

    @Override
    public <C extends GraphComputer> C compute(Class<C> computerClass) {
        return new CairnGraphComputer(this).as(computerClass);
    }

    @Override
    public GraphComputer compute() {
        return new CairnGraphComputer(this);
    }

    @Override
    protected BaseGraph viewOf(Transaction transaction) {
        return new CairnGraph(this, transaction);
    }

    /**
     * Ends the calling thread's transaction as {@code tx().close()} does, and rolls back all others. When it
     * returns the folder is free, also if another thread was closing the graph.
     */
    @Override
    public void close() {
        synchronized (closing) {
            if (closed) {
                return;
            }
            closed = true;
            try {
                tx().close();
            } finally {
                tx().shutDown();
                release.run();
            }
        }
    }

    @Override
    public String toString() {
        return StringFactory.graphString(this, place);
    }
}
