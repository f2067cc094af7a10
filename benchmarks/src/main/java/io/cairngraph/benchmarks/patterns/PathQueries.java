package io.cairngraph.benchmarks.patterns;

import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.constant;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.has;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.repeat;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.unfold;

import io.cairngraph.benchmarks.harness.Engine;
import io.cairngraph.benchmarks.workload.GremlinQueries;
import io.cairngraph.benchmarks.workload.Row;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.tinkerpop.gremlin.process.traversal.Scope;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Vertex;

/** The length of a shortest path: with simple paths, with each vertex visited once, and with Cairn's service. */
@SuppressWarnings("unchecked") // TinkerPop does not mark its generic varargs as safe.
public final class PathQueries extends GremlinQueries {
    static final String NO_PATH = "no path";

    private static final String SERVICE = "service";

    public PathQueries() {
        addSpellings("along the edges", Direction.OUT);
        addSpellings("either way", Direction.BOTH);
        addSpellings(NO_PATH, Direction.OUT);
    }

    @Override
    public Optional<Query> find(Row row, Engine engine) {
        return super.find(row, engine)
                .filter(query -> engine == Engine.CAIRN || !row.spelling().equals(SERVICE));
    }

    private void addSpellings(String name, Direction direction) {
        add(name, "simplePath", (g, p) -> hops(g, p, __.to(direction, "knows").simplePath()));
        add(name, "dedup", (g, p) -> hops(g, p, __.to(direction, "knows").dedup()));
        add(
                name,
                SERVICE,
                (g, p) -> g.call(
                                "cairn.algo.shortestPath",
                                Map.of(
                                        "source", "person:" + p.get("source"),
                                        "target", "person:" + p.get("target"),
                                        "direction", direction.name().toLowerCase(Locale.ROOT)))
                        .select("value")
                        .fold()
                        .coalesce(unfold(), constant(-1)));
    }

    private static Traversal<?, ?> hops(
            GraphTraversalSource g, Map<String, Object> p, GraphTraversal<Vertex, Vertex> hop) {
        return g.V().has("person", "id", p.get("source"))
                .coalesce(
                        repeat(hop)
                                .until(has("id", p.get("target")))
                                .limit(1)
                                .path()
                                .count(Scope.local)
                                .math("_ - 1"),
                        constant(-1.0));
    }
}
