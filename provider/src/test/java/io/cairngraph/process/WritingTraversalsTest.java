package io.cairngraph.process;

import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.V;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.addV;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.constant;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.unfold;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.Index;
import io.cairngraph.WithGraph;
import io.cairngraph.process.query.Steps;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.apache.tinkerpop.gremlin.process.traversal.Merge;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.verification.ReadOnlyStrategy;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.Test;

/** The short cuts that writes take, each beside the long way. */
@SuppressWarnings("unchecked") // TinkerPop does not mark its generic varargs as safe.
class WritingTraversalsTest extends WithGraph {
    private static final long SEED = 7;

    @Test
    void skippedStrategiesWouldHaveChangedNothing() {
        List<Function<GraphTraversalSource, Traversal<?, ?>>> writes = List.of(
                source -> source.addV("a")
                        .property(T.id, 1)
                        .property("k", constant(2))
                        .id(),
                source -> source.V(1).property("k", 1).property("l", 2).discard(),
                source -> source.V()
                        .has("a", "k", P.gt(1))
                        .addE("x")
                        .to(V().has("k", 1))
                        .property("w", 1),
                source -> source.addE("x").from(V(1)).to(V(2)).count(),
                source -> source.V()
                        .has("a", "k", 1)
                        .fold()
                        .coalesce(unfold(), addV("a").property("k", 1))
                        .property("l", 2),
                source -> source.mergeV(Map.<Object, Object>of("k", 1))
                        .option(Merge.onMatch, Map.<Object, Object>of("l", 2)),
                source -> source.mergeE(Map.<Object, Object>of(T.label, "x", Direction.OUT, 1, Direction.IN, 2)),
                source ->
                        source.inject(List.of(Map.of("k", 1))).unfold().mergeV().id());
        // Removing a strategy that is not there turns the short cut off.
        GraphTraversalSource thorough = g.withoutStrategies(ReadOnlyStrategy.class);

        for (Function<GraphTraversalSource, Traversal<?, ?>> write : writes) {
            Traversal.Admin<?, ?> quick = write.apply(g).asAdmin();
            Traversal.Admin<?, ?> slow = write.apply(thorough).asAdmin();
            assertThat(PlainWrites.are(Steps.of(quick))).as(quick.toString()).isTrue();
            quick.applyStrategies();
            slow.applyStrategies();

            assertThat(quick).hasToString(slow.toString());
            assertThat(quick.getTraverserRequirements()).isEqualTo(slow.getTraverserRequirements());
        }
    }

    @Test
    void aLabelOrAnotherStepAtAnyDepthNeedsAllStrategies() {
        assertThat(List.<Traversal<?, ?>>of(
                        g.V(1).as("a").addE("x").to("a"),
                        g.addV().property("k", V(1).out().count()),
                        g.V().fold().coalesce(unfold().has("k", 1), constant(1)),
                        g.addV().profile()))
                .noneMatch(write -> PlainWrites.are(Steps.of(write.asAdmin())));
    }

    @Test
    void keysBeyondThoseWithColumnsAreFoundToo() {
        for (int key = 0; key < 1100; key++) {
            graph.addVertex("key" + key, key);
        }
        g.tx().commit();

        assertThat(g.V().has("key1099", P.gt(5)).values("key1099").toList()).containsExactly(1099);
        assertThat(g.mergeV(Map.<Object, Object>of("key1098", 1098)).count().next())
                .isEqualTo(1);
        assertThat(g.V().count().next()).isEqualTo(1100);
    }

    @Test
    void mergeFindsWhatPlainStepsFind() {
        RandomData data = new RandomData(new SplittableRandom(SEED), 60);
        GraphTraversalSource plain = g.withoutStrategies(WholeTraversalStrategy.class, CompileStrategy.class);
        graph.schema().createIndex(Index.onVertices("a", "n"));
        graph.schema().createIndex(Index.onVertices("b", "s", "any"));
        int matched = 0;

        for (int round = 0; round < 1500; round++) {
            data.write(round).accept(graph);
            if (data.oneIn(20)) {
                g.tx().commit();
            }
            Map<Object, Object> search = new HashMap<>();
            GraphTraversal<Vertex, Vertex> expected = plain.V();
            if (!data.oneIn(3)) {
                search.put(T.label, data.of(RandomData.VERTEX_LABELS));
                expected.has(T.label, search.get(T.label));
            }
            for (String key :
                    RandomData.KEYS.stream().filter(unused -> data.oneIn(4)).toList()) {
                search.put(key, data.value(key));
                expected.has(key, search.get(key));
            }
            List<Vertex> matches = expected.toList();
            List<Vertex> merged = g.mergeV(search).toList();

            if (matches.isEmpty()) {
                assertThat(merged).as("seed %d, %s", SEED, search).hasSize(1);
                merged.get(0).remove();
            } else {
                assertThat(merged).as("seed %d, %s", SEED, search).containsExactlyInAnyOrderElementsOf(matches);
                matched++;
            }
        }
        assertThat(matched).isGreaterThan(500);
    }
}
