package io.cairngraph.benchmarks.workload;

import io.cairngraph.benchmarks.harness.Engine;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerGraph;

/** A workload's traversals. A subclass has a public constructor without arguments, and adds them in it. */
public abstract class GremlinQueries {
    /** Builds a traversal anew for each run, as an application does. */
    @FunctionalInterface
    public interface Query {
        Traversal<?, ?> build(GraphTraversalSource g, Map<String, Object> parameters);
    }

    private final Map<String, Map<String, Query>> queries = new LinkedHashMap<>();

    protected final void add(String name, Query query) {
        add(name, "", query);
    }

    protected final void add(String name, String spelling, Query query) {
        queries.computeIfAbsent(name, unused -> new LinkedHashMap<>()).put(spelling, query);
    }

    protected final void addAll(GremlinQueries others) {
        queries.putAll(others.queries);
    }

    /** In the order in which they were added. */
    public final List<String> names() {
        return List.copyOf(queries.keySet());
    }

    /** One for each spelling. */
    public final List<Row> rows(String name, Row.Kind kind, List<Map<String, Object>> parameters) {
        return queries.getOrDefault(name, Map.of()).keySet().stream()
                .map(spelling -> new Row(name, spelling, kind, parameters))
                .toList();
    }

    /** The graph, for a workload whose graph has no files. */
    public Optional<TinkerGraph> builtInGraph() {
        return Optional.empty();
    }

    /** Empty if the engine cannot run that spelling. */
    public Optional<Query> find(Row row, Engine engine) {
        return Optional.ofNullable(queries.getOrDefault(row.query(), Map.of()).get(row.spelling()));
    }
}
