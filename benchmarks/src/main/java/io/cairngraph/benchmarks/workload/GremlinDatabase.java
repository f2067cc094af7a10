package io.cairngraph.benchmarks.workload;

import io.cairngraph.CairnGraph;
import io.cairngraph.benchmarks.harness.Engine;
import io.cairngraph.benchmarks.harness.Graphs;
import io.cairngraph.benchmarks.harness.Timer;
import io.cairngraph.benchmarks.wire.StockServer;
import io.cairngraph.loader.Loader;
import io.cairngraph.loader.input.IdType;
import io.cairngraph.loader.input.LoadOption;
import io.cairngraph.server.CairnServer;
import java.net.InetAddress;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.configuration2.MapConfiguration;
import org.apache.tinkerpop.gremlin.driver.Cluster;
import org.apache.tinkerpop.gremlin.driver.remote.DriverRemoteConnection;
import org.apache.tinkerpop.gremlin.process.traversal.AnonymousTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerGraph;
import org.apache.tinkerpop.gremlin.util.Tokens;
import org.jspecify.annotations.Nullable;

/** Cairn with its default settings, or TinkerGraph without transactions, which reads the files each time it is opened. */
public final class GremlinDatabase implements Database {
    private final Job job;
    private final GremlinQueries queries;
    private @Nullable GraphTraversalSource source;

    public GremlinDatabase(Job job) throws ReflectiveOperationException {
        this.job = job;
        this.queries = Class.forName(job.workload().gremlin())
                .asSubclass(GremlinQueries.class)
                .getConstructor()
                .newInstance();
    }

    /** By the id that Cairn's loader gives to a vertex of an id space. */
    static Vertex vertex(Graph graph, String label, String number) {
        return graph.vertices(label + ":" + number).next();
    }

    @Override
    public void load() throws Exception {
        try (Graph graph = Graphs.openCairn(job.store())) {
            job.dataset()
                    .indexes()
                    .forEach(
                            (label, keys) -> keys.forEach(key -> Graphs.createCairnIndex(graph, "vertex", label, key)));
            Loader loader = Loader.into((CairnGraph) graph);
            Optional<TinkerGraph> builtIn = queries.builtInGraph();
            if (builtIn.isPresent()) {
                loader.copy(builtIn.get());
            } else {
                loader.with(LoadOption.ID_TYPE, IdType.LONG)
                        .load(job.dataset().files().stream().map(CsvFile::path).toList());
            }
        }
    }

    @Override
    public void open() throws Exception {
        if (job.mode() != Mode.DRIVER) {
            source = (job.engine() == Engine.CAIRN ? Graphs.openCairn(job.store()) : readTinkerGraph()).traversal();
            return;
        }
        int port;
        if (job.engine() == Engine.CAIRN) {
            Map<String, Object> settings = Graphs.cairnSettings(job.store());
            settings.put("cairn.server.port", 0);
            port = CairnServer.start(new MapConfiguration(settings)).port();
        } else {
            port = StockServer.start(readTinkerGraph());
        }
        Cluster cluster = Cluster.build(InetAddress.getLoopbackAddress().getHostAddress())
                .port(port)
                .create();
        source = AnonymousTraversalSource.traversal()
                .with(DriverRemoteConnection.using(cluster.connect().init(), "g"));
        // Thousands of requests pass before the driver's and the server's code is compiled.
        long start = System.nanoTime();
        do {
            source.inject(1).project("value").toList();
        } while (Timer.microsecondsSince(start) < 15e6 * job.seconds());
        source = source.with(Tokens.ARGS_EVAL_TIMEOUT, job.budgetMillis());
    }

    public Graph graph() {
        return Objects.requireNonNull(source).getGraph();
    }

    @Override
    public Optional<Statement> prepare(Row row) {
        GraphTraversalSource g = Objects.requireNonNull(source);
        return queries.find(row, job.engine()).map(query -> parameters -> {
            Graph graph = g.getGraph();
            try {
                return Graphs.transact(graph, query.build(g, parameters));
            } catch (RuntimeException failure) {
                if (graph.features().graph().supportsTransactions()) {
                    graph.tx().rollback();
                }
                throw failure;
            }
        });
    }

    @Override
    public void cancel(Thread thread) {
        if (job.mode() != Mode.DRIVER) {
            thread.interrupt();
        }
    }

    private Graph readTinkerGraph() {
        TinkerGraph graph = queries.builtInGraph().orElseGet(TinkerGraph::open);
        for (CsvFile file : job.dataset().files()) {
            file.forEachRow(row -> {
                List<Object> properties = file.keysAndValues(row);
                if (file.hasEdges()) {
                    vertex(graph, file.ends().get(0), row[0])
                            .addEdge(file.label(), vertex(graph, file.ends().get(1), row[1]), properties.toArray());
                } else {
                    Collections.addAll(properties, T.label, file.label(), T.id, file.label() + ":" + row[0]);
                    graph.addVertex(properties.toArray());
                }
            });
        }
        job.dataset().indexes().values().stream()
                .flatMap(List::stream)
                .distinct()
                .forEach(key -> graph.createIndex(key, Vertex.class));
        System.gc();
        return graph;
    }
}
