package io.cairngraph.process.algorithm;

import com.carrotsearch.hppc.sorting.IndirectSort;
import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.Ids;
import io.cairngraph.catalog.Ordinals;
import io.cairngraph.catalog.Reserved;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.util.GremlinValueComparator;

/** The ids of a set of vertices, and their places in an order. They stay readable when the snapshot is gone. */
public final class VertexIds {
    /** How ids are compared. */
    public enum Order {
        /** As {@code order()} does. */
        GREMLIN,
        /** By their texts, as TinkerPop's vertex programs do. */
        TEXT
    }

    /** For ids that must be read and sorted: a modest id, and the arrays. */
    private static final int BYTES_PER_VERTEX = 96;

    private final IntFunction<Object> ids;

    /** Vertices by rank, and ranks by vertex. Both are empty where each vertex is its own rank. */
    private final int[] vertices;

    private final int[] ranks;

    private VertexIds(IntFunction<Object> ids, int[] vertices) {
        this.ids = ids;
        this.vertices = vertices;
        this.ranks = new int[vertices.length];
        for (int rank = 0; rank < vertices.length; rank++) {
            ranks[vertices[rank]] = rank;
        }
    }

    static VertexIds read(Analysis analysis, VertexSet set, Order order) {
        Ids ids = analysis.transaction().catalog().ids();
        boolean sameLength = Long.toString(ids.ofVertex(0)).length()
                == Long.toString(ids.ofVertex(Integer.MAX_VALUE)).length();
        if (ids.followOrdinals() && areGenerated(analysis) && (order == Order.GREMLIN || sameLength)) {
            return new VertexIds(index -> ids.ofVertex(set.ordinal(index)), new int[0]);
        }
        return order == Order.TEXT
                ? sorted(analysis, set, Object::toString, Comparator.<String>naturalOrder())
                : sorted(analysis, set, id -> id, VertexIds::compare);
    }

    /** Gremlin's own comparison is slow to find out the types. */
    private static int compare(Object one, Object other) {
        if (one instanceof String text && other instanceof String otherText) {
            return text.compareTo(otherText);
        }
        return one instanceof Number number && other instanceof Number otherNumber
                ? Long.compare(number.longValue(), otherNumber.longValue())
                : GremlinValueComparator.ORDERABILITY.compare(one, other);
    }

    private static boolean areGenerated(Analysis analysis) {
        return analysis.transaction().catalog().labels(ElementKind.VERTEX).stream()
                .noneMatch(label -> label.rows().has(Reserved.ID));
    }

    private static <K> VertexIds sorted(
            Analysis analysis, VertexSet set, Function<Object, K> keyOf, Comparator<K> order) {
        analysis.reserve((long) BYTES_PER_VERTEX * set.size());
        Object[] ids = new Object[set.size()];
        analysis.workers().run(ids.length, 8 * Ordinals.EXTENT_SIZE, (worker, from, to) -> {
            for (int index = from; index < to; index++) {
                ids[index] = analysis.transaction().idOf(set.ordinal(index));
            }
        });
        List<K> keys = Arrays.stream(ids).map(keyOf).toList();
        int[] vertices =
                IndirectSort.mergesort(0, ids.length, (one, other) -> order.compare(keys.get(one), keys.get(other)));
        return new VertexIds(index -> ids[index], vertices);
    }

    long bytes() {
        return (long) BYTES_PER_VERTEX * vertices.length;
    }

    /** By vertex, and not to be changed. */
    public int[] ranks(int size) {
        return ranks.length > 0 ? ranks : IntStream.range(0, size).toArray();
    }

    public Object idAtRank(int rank) {
        return ids.apply(vertices.length == 0 ? rank : vertices[rank]);
    }

    /**
     * Names each vertex's group after the member whose id comes first.
     *
     * @param groups for each vertex, a number below the number of vertices
     */
    public IntFunction<Object> nameGroups(int[] groups) {
        IntUnaryOperator names = rankGroups(groups);
        return vertex -> idAtRank(names.applyAsInt(vertex));
    }

    /** As {@link #nameGroups}, but gives each name's rank. */
    IntUnaryOperator rankGroups(int[] groups) {
        int[] firstRanks = new int[groups.length];
        for (int rank = groups.length - 1; rank >= 0; rank--) {
            firstRanks[groups[vertices.length == 0 ? rank : vertices[rank]]] = rank;
        }
        return vertex -> firstRanks[groups[vertex]];
    }
}
