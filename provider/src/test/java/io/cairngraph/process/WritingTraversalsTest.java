package io.cairngraph.process;

import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.addV;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.unfold;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.Index;
import io.cairngraph.WithGraph;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.verification.ReadOnlyStrategy;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.Test;

/** The short cuts that writes take, each beside the long way. */
@SuppressWarnings("unchecked") // TinkerPop does not mark its generic varargs as safe.
class WritingTraversalsTest extends WithGraph {
    private static final long SEED = 7;

    @Test
    void skippedStrategiesWouldHaveChangedNothing() {
        List<Function<GraphTraversalSource, Traversal<?, ?>>> traversals = List.of(
                source -> source.V(1).out().has("k", P.gt(1)).values("k"),
                source -> source.V().repeat(__.out()).times(3).dedup().count(),
                source -> source.V().has("k", 1).or().has("l", 2),
                source -> source.V()
                        .as("a")
                        .out()
                        .where(P.neq("a"))
                        .order()
                        .by("k")
                        .limit(3),
                source -> source.V(1).property("k", 1).property("l", 2).discard(),
                source -> source.V()
                        .has("a", "k", 1)
                        .fold()
                        .coalesce(unfold(), addV("a").property("k", 1)));
        // Removing a strategy that is not there turns the short cut off.
        GraphTraversalSource thorough = g.withoutStrategies(ReadOnlyStrategy.class);
        for (Function<GraphTraversalSource, Traversal<?, ?>> traversal : traversals) {
            Traversal.Admin<?, ?> quick = traversal.apply(g).asAdmin();
            Traversal.Admin<?, ?> slow = traversal.apply(thorough).asAdmin();
            quick.applyStrategies();
            slow.applyStrategies();
            assertThat(quick).hasToString(slow.toString());
            assertThat(quick.getTraverserRequirements()).isEqualTo(slow.getTraverserRequirements());
        }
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
        GraphTraversalSource plain = g.withoutStrategies(CompileStrategy.class);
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
