package io.cairngraph.search;

import static org.apache.tinkerpop.gremlin.process.traversal.TextP.containing;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.common.geometry.S2LatLng;
import io.cairngraph.CairnGraph;
import io.cairngraph.Index;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;

/** Random writes to indexed vertices and edges, and searches that are compared with a scan in the same transaction. */
final class Model {
    private static final List<String> WORDS =
            List.of("ant", "bee", "cat", "dog", "eel", "fox", "gnu", "hen", "ibis", "jay", "kite", "lark");
    private static final List<String> KEYS = List.of("text", "place", "vector");
    private static final int IDS = 400;

    private final Random random;

    Model(long seed) {
        this.random = new Random(seed);
    }

    static void createIndexes(CairnGraph graph) {
        for (boolean onEdges : new boolean[] {false, true}) {
            String label = onEdges ? "link" : "doc";
            Function<String, Index> on = key -> new Index(onEdges, label, List.of(key), false, label + "-" + key);
            graph.schema().createIndex(on.apply("text").asText());
            graph.schema().createIndex(on.apply("place").asGeo());
            graph.schema().createIndex(on.apply("vector").asVector(3, "euclidean"));
        }
    }

    void write(Graph graph, int changes) {
        for (int i = 0; i < changes; i++) {
            Vertex vertex = vertex(graph);
            Iterator<Edge> edges = vertex.edges(Direction.OUT);
            Element element = edges.hasNext() && random.nextBoolean() ? edges.next() : vertex;
            String key = KEYS.get(random.nextInt(KEYS.size()));
            switch (random.nextInt(8)) {
                case 0 -> element.remove();
                case 1 ->
                    element.property(key)
                            .ifPresent(value -> element.property(key).remove());
                case 2, 3 -> fill(vertex.addEdge("link", vertex(graph)));
                case 4 -> element.property("other", i);
                default -> element.property(key, value(key));
            }
        }
    }

    private Vertex vertex(Graph graph) {
        int id = random.nextInt(IDS);
        Iterator<Vertex> found = graph.vertices(id);
        return found.hasNext() ? found.next() : fill(graph.addVertex(T.id, id, T.label, "doc"));
    }

    <E extends Element> E fill(E element) {
        KEYS.forEach(key -> element.property(key, value(key)));
        return element;
    }

    Object value(String key) {
        return switch (key) {
            case "text" -> word() + " " + word() + " " + word();
            case "place" -> "POINT(" + random.nextDouble(-180, 180) + " " + random.nextDouble(-90, 90) + ")";
            default -> List.of(random.nextFloat(), random.nextFloat(), random.nextFloat());
        };
    }

    private String word() {
        return WORDS.get(random.nextInt(WORDS.size()));
    }

    void check(Graph graph) {
        check(graph, "doc", IteratorUtils.list(graph.vertices()));
        check(graph, "link", IteratorUtils.list(graph.edges()));
    }

    @SuppressWarnings("unchecked")
    private void check(Graph graph, String label, List<? extends Element> all) {
        String word = word();
        assertThat(WithGraph.ids(
                        Search.text(label + "-text", word).limit(100_000).in(graph)))
                .containsExactlyInAnyOrderElementsOf(
                        withText(all, text -> List.of(text.split(" ", -1)).contains(word)));

        String piece = ((String) value("text")).substring(2, random.nextInt(3, 9));
        GraphTraversalSource g = graph.traversal();
        assertThat((label.equals("doc") ? g.V() : g.E())
                        .has(label, "text", containing(piece))
                        .id()
                        .toList())
                .containsExactlyInAnyOrderElementsOf(withText(all, text -> text.contains(piece)));

        String place = (String) value("place");
        assertNearest(
                Search.geo(label + "-place").near(place).limit(40).in(graph),
                all,
                "place",
                other -> point(place).getDistance(point((String) other), 6_371_008.8));

        List<Float> vector = (List<Float>) value("vector");
        assertNearest(
                Search.vector(label + "-vector", vector).limit(40).exact(true).in(graph),
                all,
                "vector",
                other -> Math.sqrt(IntStream.range(0, 3)
                        .mapToDouble(i -> Math.pow(vector.get(i) - ((List<Float>) other).get(i), 2))
                        .sum()));
    }

    private static S2LatLng point(String wkt) {
        String[] parts = wkt.split("[( )]", -1);
        return S2LatLng.fromDegrees(Double.parseDouble(parts[2]), Double.parseDouble(parts[1]));
    }

    private static List<Object> withText(List<? extends Element> all, Predicate<String> test) {
        return all.stream()
                .filter(element -> test.test(element.<String>property("text").orElse("")))
                .map(Element::id)
                .toList();
    }

    /** By distances, since rounding may order two that are nearly equal either way. */
    private static void assertNearest(
            List<Hit> hits, List<? extends Element> all, String key, ToDoubleFunction<Object> distance) {
        double[] least = all.stream()
                .filter(element -> element.property(key).isPresent())
                .mapToDouble(element -> distance.applyAsDouble(element.value(key)))
                .sorted()
                .limit(40)
                .toArray();
        assertThat(WithGraph.ids(hits)).doesNotHaveDuplicates().hasSize(least.length);
        for (int i = 0; i < least.length; i++) {
            assertThat(hits.get(i).distance())
                    .isCloseTo(least[i], withinPercentage(0.0001))
                    .isCloseTo(distance.applyAsDouble(hits.get(i).element().value(key)), withinPercentage(0.0001));
        }
    }
}
