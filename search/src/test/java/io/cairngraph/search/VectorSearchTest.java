package io.cairngraph.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.cairngraph.ConstraintException;
import io.cairngraph.Index;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VectorSearchTest extends WithGraph {
    private final Random random = new Random(6);

    private float[] vector(int dimensions) {
        float[] vector = new float[dimensions];
        for (int i = 0; i < dimensions; i++) {
            vector[i] = (float) random.nextGaussian();
        }
        return vector;
    }

    private static double score(String metric, float[] one, float[] other) {
        BiFunction<float[], float[], Double> dot = (a, b) -> IntStream.range(0, a.length)
                .mapToDouble(i -> (double) a[i] * b[i])
                .sum();
        double product = dot.apply(one, other);
        return switch (metric) {
            case "dot" -> product;
            case "cosine" -> product / Math.sqrt(dot.apply(one, one) * dot.apply(other, other));
            default -> 1 / (1 + Math.sqrt(dot.apply(one, one) + dot.apply(other, other) - 2 * product));
        };
    }

    @ParameterizedTest
    @ValueSource(strings = {"cosine", "dot", "euclidean"})
    void theGraphFindsNearlyWhatBruteForceDoes(String metric) {
        Map<Object, float[]> all = new HashMap<>();
        for (int id = 0; id < 1500; id++) {
            all.put(id, vector(8));
            add(id, "v", all.get(id));
        }
        graph.tx().commit();
        graph.schema()
                .createIndex(Index.onVertices("doc", "v").asVector(8, metric).named("vectors"));
        for (int id = 0; id < 300; id++) {
            all.put(id, vector(8));
            g.V(id).property("v", all.get(id)).iterate();
        }
        int found = 0;
        for (int round = 0; round < 20; round++) {
            float[] target = vector(8);
            List<Object> ranked = all.keySet().stream()
                    .sorted(Comparator.comparingDouble(id -> -score(metric, target, all.get(id))))
                    .toList();
            List<Hit> hits = Search.vector("vectors", target).in(graph);
            assertThat(hits)
                    .hasSize(10)
                    .allSatisfy(hit -> assertThat(hit.score())
                            .isCloseTo(
                                    score(metric, target, all.get(hit.element().id())), within(1e-4)));
            found += (int)
                    ids(hits).stream().filter(ranked.subList(0, 10)::contains).count();
            assertThat(ids(Search.vector("vectors", target).exact(true).in(graph)))
                    .isEqualTo(ranked.subList(0, 10));
            assertThat(ids(Search.vector("vectors", target)
                            .among(g.V().hasId(P.between(250, 350)).toList())
                            .in(graph)))
                    .isEqualTo(ranked.stream()
                            .filter(id -> (int) id >= 250 && (int) id < 350)
                            .limit(10)
                            .toList());
        }
        assertThat(found).isGreaterThanOrEqualTo(195);
        g.V().hasId(P.lt(1495)).drop().iterate();
        assertThat(Search.vector("vectors", vector(8)).in(graph)).hasSize(5);
    }

    @Test
    void findsTheNearestAmongFriendsPostsInOneTraversal() {
        run(
                "g.call('cairn.index.create', [type:'vector', label:'post', keys:['v'], dimensions:2, metric:'euclidean', name:'posts'])");
        run("""
            g.addV('person').property(id,'me').as('me').addV('person').property(id,'ann').as('ann')
             .addE('knows').from('me').to('ann')
             .addV('post').property(id,'far').property('v',[3,4]).addE('wrote').from('ann')
             .addV('post').property(id,'near').property('v',[1.0,0]).addE('wrote').from('ann')
             .addV('post').property(id,'nearest').property('v',[0,0.1f])
            """);
        graph.tx().commit();
        String search =
                "g.V('me').out('knows').out('wrote').call('cairn.search.vector', [index:'posts', vector:[0,0]])";
        assertThat(run(search + ".select('element').id()")).containsExactly("near", "far");
        assertThat(run(search + ".select('distance')")).containsExactly(1.0, 5.0);
    }

    @Test
    void takesMoreDimensionsThanLuceneDoesByDefault() {
        graph.schema()
                .createIndex(
                        Index.onVertices("doc", "v").asVector(3072, "cosine").named("vectors"));
        float[] wanted = vector(3072);
        add(1, "v", vector(3072));
        add(2, "v", wanted);
        graph.tx().commit();
        reopen();
        assertThat(ids(Search.vector("vectors", wanted).in(graph))).containsExactly(2, 1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            [1, 2, 3]      | it has 3 dimensions, and the index has 2
            [1, NaN]       | it has NaN at position 1
            [Infinity, 1]  | it has Infinity at position 0
            [1e30d, 1]     | and the limit is
            [1, 'a']       | other than a number at position 1
            [1, null]      | other than a number at position 1
            [0, 0]         | all zeros
            'text'         | a vector is a list of numbers, but this is a String
            """)
    void refusesBadVectorsAndWritesNothing(String vector, String cause) {
        graph.schema()
                .createIndex(Index.onVertices("doc", "v").asVector(2, "cosine").named("vectors"));
        assertThatThrownBy(() -> run("g.addV('doc').property('v', " + vector + ")"))
                .isInstanceOf(ConstraintException.class)
                .hasMessageContaining(cause);
        graph.tx().commit();
        assertThat(g.V().has("v").toList()).isEmpty();
        assertThatThrownBy(() -> run("g.call('cairn.search.vector', [index:'vectors', vector:" + vector + "])"))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void refusesASecondVectorAtTheCommit() {
        graph.schema().createIndex(Index.onVertices("doc", "v").asVector(2, "dot"));
        add(1, "v", List.of(1, 2), "v", List.of(3, 4));
        assertThatThrownBy(graph.tx()::commit).hasMessageContaining("only one vector");
        assertThat(g.V().toList()).isEmpty();
    }
}
