package io.cairngraph.benchmarks.growth;

import io.cairngraph.CairnGraph;
import io.cairngraph.Index;
import io.cairngraph.LabelSchema;
import io.cairngraph.PropertySchema;
import io.cairngraph.Spaces;
import io.cairngraph.Ttl;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty.Cardinality;

/**
 * An operation whose cost for each item should not depend on a size.
 *
 * @param base the smaller of the two sizes
 */
record Case(String size, String operation, int base, Consumer<Trial> run) {
    private static final int STEPS = 1000;
    private static final int FEW = 20;
    private static final Ttl AGES = Ttl.afterLastWrite(Duration.ofDays(365));

    static final List<Case> ALL = List.of(
            new Case("values", "Append to a list", 5000, t -> {
                Vertex v = t.graph.addVertex("item");
                t.timeFill(i -> v.property(Cardinality.list, "tag", i));
                t.expectCount(t.g.V().values(), t.n);
            }),
            new Case("values", "Add to a set", 5000, t -> {
                Vertex v = t.graph.addVertex("item");
                t.timeFill(i -> v.property(Cardinality.set, "tag", i));
                t.expectCount(t.g.V().values(), t.n);
            }),
            new Case("values", "Drop each value", 5000, t -> {
                t.withValues();
                t.timeWhole(() -> t.g.V().properties("tag").drop().iterate());
                t.expectCount(t.g.V().values(), 0);
            }),
            new Case("values", "Set a meta-property on each", 5000, t -> {
                t.withValues();
                t.timeWhole(() -> t.g.V().properties("tag").property("m", 1).iterate());
                t.expectCount(t.g.V().properties().values(), t.n);
            }),
            new Case("values", "Change another key, under an index", 5000, t -> {
                t.schema.createIndex(Index.onVertices("item", "tag"));
                Vertex v = t.withValues();
                t.timeSteps(STEPS, i -> v.property("name", i));
                t.expectCount(t.g.V().values(), t.n + 1);
            }),
            new Case("values", "Add one to an indexed, declared set", 5000, t -> {
                t.schema.createIndex(Index.onVertices("item", "tag"));
                t.schema.declare(LabelSchema.ofVertices("item")
                        .with(PropertySchema.of("tag", Integer.class).withCardinality(Cardinality.set)));
                Vertex v = t.withValues();
                v.property("tag", 0);
                t.timeSteps(STEPS, i -> v.property("tag", -1 - i));
                t.expectCount(t.g.V().values(), t.n + STEPS);
            }),
            new Case("values", "Append and look up, in one transaction", 2000, t -> {
                t.schema.createIndex(Index.onVertices("item", "tag"));
                Vertex v = t.graph.addVertex("item");
                t.timeFill(i -> {
                    v.property(Cardinality.list, "tag", i);
                    t.expectCount(t.g.V().has("item", "tag", -1), 0);
                });
            }),
            new Case("keys", "Add a key", 1000, t -> {
                Vertex v = t.graph.addVertex("item");
                t.timeFill(i -> v.property("key" + i, i));
                t.expectCount(t.g.V().values(), t.n);
            }),
            new Case("keys", "Change one key of a vertex", 1000, t -> {
                Vertex v = t.withKeys();
                t.timeSteps(STEPS, i -> v.property("key" + (t.n - 1), i));
                t.expectCount(t.g.V().values(), t.n);
            }),
            new Case("keys", "Add a key to an edge", 200, t -> {
                Vertex v = t.graph.addVertex("item");
                Edge e = v.addEdge("to", v);
                t.timeFill(i -> e.property("key" + i, i));
                t.expectCount(t.g.E().values(), t.n);
            }),
            new Case("keys", "Rename a key", 1000, t -> {
                t.withKeys();
                t.timeSteps(FEW, i -> t.schema.renameKey("key" + i, "other" + i));
                t.expectCount(t.g.V().values("other0"), 1);
            }),
            new Case("keys", "Drop a key", 1000, t -> {
                t.withKeys();
                t.timeSteps(FEW, i -> t.schema.vertexLabel("item").dropKey("key" + i));
                t.expectCount(t.g.V().values(), t.n - FEW);
            }),
            new Case("labels", "Add a label", 500, t -> {
                t.timeWhole(t::withLabels);
                t.expectCount(t.g.E(), t.n);
            }),
            new Case("labels", "A small commit", 500, t -> {
                t.withLabels();
                t.timeSteps(
                        STEPS,
                        i -> t.graph.addVertex(T.label, "small", "n", i).addEdge("loop", t.graph.addVertex("small")));
                t.expectCount(t.g.V().hasLabel("small"), 2 * STEPS);
            }),
            new Case("labels", "A small commit under a TTL", 500, t -> {
                t.withLabels();
                t.schema.vertexLabel("small").setTtl(AGES);
                t.timeSteps(
                        STEPS,
                        i -> t.graph.addVertex(T.label, "small", "n", i).addEdge("loop", t.graph.addVertex("small")));
                t.expectCount(t.g.V().hasLabel("small"), 2 * STEPS);
            }),
            new Case("labels", "Drop a vertex with no edges", 500, t -> {
                t.withLabels();
                IntStream.range(0, STEPS).forEach(i -> t.graph.addVertex(T.label, "item", T.id, i));
                t.timeSteps(STEPS, i -> t.g.V(i).drop().iterate());
                t.expectCount(t.g.V(), t.n + 1);
            }),
            new Case("labels", "Declare a label", 500, t -> {
                t.withLabels();
                t.timeSteps(
                        FEW,
                        i -> t.schema.declare(
                                LabelSchema.ofVertices("label" + i).with("n", Integer.class)));
            }),
            new Case("labels", "Set a TTL", 500, t -> {
                t.withLabels();
                t.timeSteps(FEW, i -> t.schema.vertexLabel("label" + i).setTtl(AGES));
            }),
            new Case("labels", "Drop a label", 500, t -> {
                t.withLabels();
                t.timeSteps(
                        FEW,
                        i -> t.schema.vertexLabel("label" + i).startDropping().await());
                t.expectCount(t.g.E(), t.n - FEW);
            }),
            new Case("labels", "Describe the schema", 500, t -> {
                t.withLabels();
                t.timeWhole(() -> Gauges.expect(t.schema.describe().size(), 2 * t.n + 1));
            }),
            new Case("edges", "Add to a hub", 5000, t -> {
                t.timeWhole(t::hub);
                t.expectCount(t.g.E(), t.n);
            }),
            new Case("edges", "mergeE() from a hub, in one transaction", 2000, t -> {
                t.graph.addVertex(T.id, "hub");
                t.fill(i -> t.graph.addVertex(T.id, i));
                t.timeFill(i -> t.g.mergeE(Map.of(T.label, "to", Direction.OUT, "hub", Direction.IN, i))
                        .iterate());
                t.expectCount(t.g.E(), t.n);
            }),
            new Case("edges", "mergeV(), in one transaction", 2000, t -> {
                t.schema.createIndex(Index.onVertices("item", "n"));
                t.timeFill(i -> t.g.mergeV(Map.of(T.label, "item", "n", i)).iterate());
                t.expectCount(t.g.V(), t.n);
            }),
            new Case("edges", "Add one to a cached hub", 5000, t -> {
                Vertex hub = t.hub();
                t.expectCount(t.g.V(hub).outE(), t.n);
                t.timeSteps(STEPS, i -> hub.addEdge("to", hub));
                t.expectCount(t.g.V(hub).outE(), t.n + STEPS);
            }),
            new Case("edges", "Change one of a cached hub", 5000, t -> {
                Vertex hub = t.hub();
                t.expectCount(t.g.V(hub).outE(), t.n);
                t.timeSteps(STEPS, i -> t.g.V(i).inE().property("n", -1).iterate());
                t.expectCount(t.g.V(hub).outE().has("n", -1), STEPS);
            }),
            new Case("edges", "Drop a neighbour of a cached hub", 5000, t -> {
                Vertex hub = t.hub();
                t.expectCount(t.g.V(hub).out(), t.n);
                t.timeSteps(STEPS, i -> t.g.V(i).drop().iterate());
                t.expectCount(t.g.V(hub).out(), t.n - STEPS);
            }),
            new Case("edges", "Drop each edge", 5000, t -> {
                Vertex hub = t.hub();
                t.timeWhole(() -> t.g.V(hub).outE().drop().iterate());
                t.expectCount(t.g.E(), 0);
            }),
            new Case("edges", "Drop the hub", 5000, t -> {
                Vertex hub = t.hub();
                t.timeWhole(hub::remove);
                t.expectCount(t.g.E(), 0);
            }),
            new Case("edges", "Pop each vertex, in one transaction", 2000, t -> {
                t.hub();
                t.timeFill(i -> t.g.V().hasLabel("item").limit(1).drop().iterate());
                t.expectCount(t.g.V(), 1);
            }),
            new Case("edges", "Build an index", 5000, t -> {
                t.hub();
                t.timeWhole(() -> t.schema.createIndex(Index.onEdges("to", "n").asUnique()));
                t.expectCount(t.g.E().has("to", "n", 1), 1);
            }),
            new Case("edges", "Empty a label", 5000, t -> {
                t.hub();
                t.timeWhole(() -> t.schema.vertexLabel("item").startEmptying().await());
                t.expectCount(t.g.E(), 0);
            }),
            new Case("edges", "Verify", 5000, t -> {
                t.hub();
                t.timeWhole(() -> Gauges.expect(t.graph.verify().violations(), List.of()));
            }),
            new Case("indexes", "Create an index", 50, t -> {
                t.timeWhole(t::withIndexes);
                Gauges.expect(t.schema.indexes().size(), t.n);
            }),
            new Case("indexes", "A small commit", 50, t -> {
                t.withIndexes();
                t.fill(i -> IntStream.range(0, 20)
                        .forEach(read -> t.expectCount(t.g.V().has("label" + i, "n", read), 0)));
                t.timeSteps(
                        STEPS,
                        i -> t.graph.addVertex(T.label, "small", "n", i).addEdge("loop", t.graph.addVertex("small")));
                t.expectCount(t.g.V().hasLabel("small"), 2 * STEPS);
            }),
            new Case("indexes", "Drop an index", 50, t -> {
                t.withIndexes();
                List<Index> all = t.schema.indexes();
                t.timeSteps(
                        FEW,
                        i -> t.schema.dropIndex(
                                Objects.requireNonNull(all.get(i).name())));
                Gauges.expect(t.schema.indexes().size(), t.n - FEW);
            }),
            new Case("spaces", "Create a space", 10, t -> {
                try (Spaces spaces = Spaces.open(Gauges.settings(t.folder.resolve("many")))) {
                    t.timeFill(i -> spaces.create("s" + i));
                    Gauges.expect(spaces.names().size(), t.n + 1);
                }
            }),
            new Case("spaces", "A small commit", 10, t -> {
                try (Spaces spaces = Spaces.open(Gauges.settings(t.folder.resolve("many")))) {
                    t.fill(i -> spaces.create("s" + i));
                    CairnGraph one = Objects.requireNonNull(spaces.get("s0"));
                    t.timeSteps(STEPS, i -> {
                        one.addVertex("n", i);
                        one.tx().commit();
                    });
                    t.expectCount(one.traversal().V(), STEPS);
                }
            }));
}
