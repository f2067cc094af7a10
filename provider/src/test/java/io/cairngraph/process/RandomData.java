package io.cairngraph.process;

import io.cairngraph.Index;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.Property;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty.Cardinality;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;

/** Values and writes for the differential test, drawn from small pools so that they meet often. */
final class RandomData {
    static final List<String> VERTEX_LABELS = List.of("a", "b", "c");
    static final List<String> EDGE_LABELS = List.of("x", "y", "z", "w");
    /** An int, an exact number of any class, a text, anything at all, and a key with several values. */
    static final List<String> KEYS = List.of("i", "n", "s", "any", "many");

    private static final List<Object> NUMBERS =
            List.of(0, 1, 2, 3, -1, 1L, 2L, 4L, (short) 3, (byte) 2, 1.0, 2.5, -0.5, 7);
    private static final List<Object> TEXTS = List.of("", "a", "ab", "abc", "b", "a\0", "\uFFFD", "\uD83D\uDE00", "1");
    private static final OffsetDateTime NOON = OffsetDateTime.parse("2020-01-01T12:00Z");
    private static final List<Object> ODDITIES = List.of(
            Double.NaN,
            Float.NaN,
            Double.POSITIVE_INFINITY,
            Double.NEGATIVE_INFINITY,
            -0.0,
            0.0,
            0.1,
            0.1f,
            1f,
            16777216f,
            16777217,
            16777217L,
            (1L << 53) + 1,
            1L << 53,
            0x1p53,
            Long.MAX_VALUE,
            Long.MIN_VALUE,
            new BigDecimal("0.1"),
            new BigDecimal("1.00"),
            BigDecimal.ZERO,
            new BigDecimal("1e400"),
            BigInteger.TWO.pow(70),
            true,
            false,
            'a',
            NOON,
            NOON.withOffsetSameInstant(ZoneOffset.ofHours(2)),
            NOON.plusNanos(1),
            Date.from(NOON.toInstant()),
            Date.from(NOON.plusNanos(5_000_000).toInstant()),
            NOON.toLocalDate(),
            Duration.ofMillis(1500),
            new UUID(-1, 0),
            new UUID(0, -1),
            List.of(1, 2),
            List.of(1L, 2.0),
            Set.of("a"),
            Map.of("k", 1));

    private final SplittableRandom random;
    private final int vertices;

    RandomData(SplittableRandom random, int vertices) {
        this.random = random;
        this.vertices = vertices;
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    boolean oneIn(int chances) {
        return below(chances) == 0;
    }

    <E> E of(List<E> choices) {
        return choices.get(below(choices.size()));
    }

    /** Vertex 0 is a hub, so that lists longer than one piece occur. */
    Object vertexId() {
        int number = oneIn(4) ? 0 : below(vertices);
        return number % 3 == 0 ? "v" + number : number % 3 == 1 ? (Object) number : (Object) (long) number;
    }

    Object edgeId() {
        return "e" + below(6 * vertices);
    }

    String edgeLabel() {
        return oneIn(2) ? "x" : of(EDGE_LABELS);
    }

    /** Whether an id is one of those above, and not one that a graph made up. */
    static boolean isSupplied(Object id) {
        return id instanceof Number number
                ? number.longValue() < 1000
                : id.toString().length() < 6;
    }

    Object value(String key) {
        return switch (key) {
            case "i", "many" -> below(8);
            case "n" -> of(NUMBERS);
            case "s" -> of(TEXTS);
            default -> of(of(List.of(NUMBERS, TEXTS, ODDITIES, ODDITIES)));
        };
    }

    /** One write that does the same on any graph with the same content. */
    Consumer<Graph> write(long serial) {
        Object id = vertexId();
        Object other = oneIn(12) ? id : vertexId();
        String edgeId = "e" + below((int) serial + 1);
        String key = of(KEYS);
        Object value = value(key);
        List<Object> pairs = new ArrayList<>();
        KEYS.stream().filter(each -> !oneIn(4)).forEach(each -> pairs.addAll(List.of(each, value(each))));
        String vertexLabel = of(VERTEX_LABELS);
        String edgeLabel = edgeLabel();
        Cardinality cardinality = key.equals("many") ? of(List.of(Cardinality.values())) : Cardinality.single;
        int choice = below(40);
        return graph -> {
            Optional<Vertex> found = IteratorUtils.findFirst(graph.vertices(id));
            if (found.isEmpty()) {
                graph.addVertex(Stream.concat(Stream.of(T.id, id, T.label, vertexLabel), pairs.stream())
                        .toArray());
                return;
            }
            Vertex vertex = found.get();
            if (choice < 20) {
                graph.vertices(other)
                        .forEachRemaining(target -> vertex.addEdge(
                                edgeLabel,
                                target,
                                Stream.concat(Stream.of(T.id, "e" + serial), pairs.stream())
                                        .toArray()));
            } else if (choice < 28) {
                vertex.property(cardinality, key, value);
            } else if (choice < 30) {
                IteratorUtils.list(vertex.properties(key)).stream()
                        .filter(property ->
                                !key.equals("many") || property.value().equals(value))
                        .forEach(Property::remove);
            } else if (choice < 31) {
                vertex.properties(key).forEachRemaining(property -> property.property("meta", value));
            } else if (choice < 35) {
                graph.edges(edgeId).forEachRemaining(edge -> edge.property(key, value));
            } else if (choice < 36) {
                graph.edges(edgeId).forEachRemaining(edge -> edge.property(key).remove());
            } else if (choice < 39 || id.equals("v0")) {
                graph.edges(edgeId).forEachRemaining(Edge::remove);
            } else {
                vertex.remove();
            }
        };
    }

    Index index() {
        List<String> keys = new ArrayList<>(KEYS);
        Collections.shuffle(keys, new Random(random.nextLong()));
        keys = new ArrayList<>(keys.subList(0, oneIn(3) ? 2 : 1));
        boolean onEdges = oneIn(2);
        if (onEdges && oneIn(2)) {
            keys.addAll(0, of(List.of(List.of("~from"), List.of("~to"), List.of("~from", "~to"))));
        }
        return new Index(onEdges, onEdges ? edgeLabel() : of(VERTEX_LABELS), keys, false, null);
    }
}
