package io.cairngraph.search;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.CairnGraph;
import io.cairngraph.Index;
import io.cairngraph.TestAccess;
import io.cairngraph.engine.tx.Access;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A score must tell a role nothing of the edges that are hidden from it. */
class ScoresTest extends WithGraph {
    private static final Index TEXTS =
            Index.onEdges("link", "title", "body").asText().named("texts");
    private static final int EDGES = 2000;
    private static final List<TextSearch> SEARCHES = List.of(
            Search.text("texts", "word0 word7"),
            Search.text("texts", "word0 word1").match(TextSearch.Match.PHRASE),
            Search.text("texts", "word1").prefix(true),
            Search.text("texts", "title:[word1 TO word2] word5").syntax(true),
            Search.text("texts", "word12").fuzzy(1),
            Search.text("texts", "title:word3~1 body:word2*").syntax(true));

    private static final TestAccess ROLE = new TestAccess(Set.of("hidden"), Set.of());

    private final Random random = new Random(11);

    @BeforeEach
    void fill() {
        Vertex shown = add("shown");
        Vertex hidden = graph.addVertex("hidden");
        for (int id = 0; id < EDGES; id++) {
            rewrite((id % 7 == 0 ? hidden : shown).addEdge("link", id % 5 == 0 ? hidden : shown, T.id, id));
        }
        graph.tx().commit();
        graph.schema().createIndex(TEXTS);
    }

    private void rewrite(Edge edge) {
        for (String key : TEXTS.keys()) {
            String text = random.ints(random.nextInt(random.nextInt(8) == 0 ? 90 : 6), 1, 400)
                    .mapToObj(bound -> "word" + random.nextInt(1 + bound * bound / 400))
                    .collect(Collectors.joining(" "));
            edge.property(key, random.nextInt(5) == 0 ? 0 : text);
        }
    }

    @Test
    void scoresAreThoseOfAGraphWithoutTheHiddenEdges() {
        List<Map<Object, Double>> ofAll = scores(graph);
        graph.tx().restrict(ROLE);
        try (CairnGraph copy = open(folder.resolve("copy"))) {
            copy.addVertex("hidden");
            Vertex end = copy.addVertex();
            graph.edges()
                    .forEachRemaining(edge -> end.addEdge(
                            "link", end, T.id, edge.id(), "title", edge.value("title"), "body", edge.value("body")));
            copy.tx().commit();
            copy.schema().createIndex(TEXTS);
            copy.tx().restrict(ROLE);

            assertThat(scores(graph)).doesNotContain(Map.of()).isEqualTo(scores(copy));
        }
        graph.tx().restrict(Access.UNRESTRICTED);
        assertThat(scores(graph)).isEqualTo(ofAll);
    }

    @Test
    void changesToHiddenEdgesMoveNoScore() {
        List<Map<Object, Double>> before = scoresOfRole();
        for (int count : new int[] {3, 400}) {
            List<Edge> hidden =
                    g.V().hasLabel("hidden").bothE().dedup().limit(count).toList();
            assertThat(hidden).hasSize(count);
            for (Edge edge : hidden) {
                if (random.nextInt(4) == 0) {
                    edge.remove();
                } else {
                    // Words that only hidden edges have must not crowd out those near a fuzzy one.
                    edge.property("title", "word0 word1 word7");
                    edge.property("body", "aord12 bord12 cord12 dord12 eord12 ford12 gord12 hord12 iord12 jord12");
                }
            }
            graph.tx().commit();

            assertThat(scoresOfRole()).doesNotContain(Map.of()).isEqualTo(before);
        }
    }

    private List<Map<Object, Double>> scoresOfRole() {
        graph.tx().restrict(ROLE);
        try {
            return scores(graph);
        } finally {
            graph.tx().restrict(Access.UNRESTRICTED);
        }
    }

    private static List<Map<Object, Double>> scores(Graph graph) {
        return SEARCHES.stream()
                .map(search -> search.limit(EDGES).in(graph).stream()
                        .collect(Collectors.toMap(hit -> hit.element().id(), Hit::score)))
                .toList();
    }
}
