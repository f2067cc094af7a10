package io.cairngraph.process.algorithm;

import com.carrotsearch.hppc.DoubleArrayList;
import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntDoubleHashMap;
import com.carrotsearch.hppc.IntIntHashMap;
import io.cairngraph.codec.EdgeKey;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.process.algorithm.kernel.DistanceHeap;
import io.cairngraph.process.algorithm.paths.Arcs;
import io.cairngraph.process.algorithm.paths.Guide;
import io.cairngraph.process.service.Columns;
import io.cairngraph.structure.BaseGraph;
import io.cairngraph.structure.Internals;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.jspecify.annotations.Nullable;

/**
 * The edges around a source and a target, read outwards from the one and inwards to the other. It holds every path
 * between them that is shorter than its {@link #reach}, so a search for short paths reads no more of the graph.
 */
final class Corridor {
    /** With the vertices' share, and what a search builds on them. */
    private static final int BYTES_PER_ARC = 160;

    private final Analysis analysis;
    private final IntUnaryOperator ifSelected;
    private final boolean weighted;
    private final @Nullable TimeOrder order;
    private final Side forward;
    private final Side backward;

    /** Vertices are numbered as they are met, so the source is 0. */
    private final IntIntHashMap numbers = new IntIntHashMap();

    private final IntArrayList ordinals = new IntArrayList();
    private final IntArrayList tails = new IntArrayList();
    private final IntArrayList heads = new IntArrayList();
    private final DoubleArrayList weights = new DoubleArrayList();
    private final List<Object> times = new ArrayList<>();
    private final List<EdgeKey> keys = new ArrayList<>();
    private final List<byte[]> rows = new ArrayList<>();
    private final Set<EdgeKey> loops = new HashSet<>();
    private final int target;
    private double meeting = Double.POSITIVE_INFINITY;

    Corridor(Analysis analysis, Selection selection, Direction direction, @Nullable TimeOrder order, int from, int to) {
        this.analysis = analysis;
        IntPredicate selected = selection.vertexTest(analysis.view());
        this.ifSelected =
                selection.takesAllVertices() ? ordinal -> ordinal : ordinal -> selected.test(ordinal) ? ordinal : -1;
        this.weighted = selection.weight() != null;
        this.order = order;
        this.forward = new Side(new EdgeReader(analysis.view(), selection, direction, true), number(from));
        this.target = number(to);
        this.backward = new Side(new EdgeReader(analysis.view(), selection, direction.opposite(), true), target);
    }

    private int number(int ordinal) {
        if (numbers.putIfAbsent(ordinal, ordinals.size())) {
            ordinals.add(ordinal);
        }
        return numbers.get(ordinal);
    }

    /** An edge that is not here starts beyond the one side and ends beyond the other. Infinite once either has ended. */
    double reach() {
        return forward.queue.nearest() + backward.queue.nearest() + (weighted ? 0 : 1);
    }

    /** Reads until the shortest paths are here, if time does not matter, or until there can be none. */
    void readUntilSidesMeet() {
        while (Double.isFinite(reach()) && reach() <= Guide.roundedUp(meeting)) {
            readLevel();
        }
    }

    /** Reads until the paths of a length are here, or until it holds so many arcs. It reads something in any case. */
    void readBeyond(double length, long arcs) {
        do {
            readLevel();
        } while (Double.isFinite(reach()) && reach() <= length && size() < arcs);
    }

    private void readLevel() {
        Side side = forward.queue.size() <= backward.queue.size() ? forward : backward;
        double level = side.queue.nearest();
        while (side.queue.size() > 0 && side.queue.nearest() == level) {
            side.expand();
        }
    }

    int size() {
        return tails.size();
    }

    /** Over what has been read so far. Arcs keep their numbers as more is read. */
    Guide guide() {
        int[] ranks = order == null ? new int[size()] : order.ranks(times);
        Arcs arcs = new Arcs(
                ordinals.size(),
                tails.toArray(),
                heads.toArray(),
                weights.toArray(),
                ranks,
                order != null && order.strict() ? 1 : 0);
        return new Guide(arcs, 0, target, analysis.workers()::check);
    }

    EdgeKey key(int arc) {
        return keys.get(arc);
    }

    /** A path as the caller gets it. It needs no snapshot. */
    Map<String, Object> row(BaseGraph graph, int[] arcs) {
        Internals internals = Internals.of(graph);
        Transaction transaction = internals.current();
        List<Integer> vertices = new ArrayList<>(List.of(ordinals.get(0)));
        List<Edge> edges = new ArrayList<>(arcs.length);
        double length = 0;
        for (int arc : arcs) {
            vertices.add(ordinals.get(heads.get(arc)));
            edges.add(internals.edge(transaction, keys.get(arc), rows.get(arc), Transaction.UNCOMMITTED));
            length += weights.get(arc);
        }
        Map<String, Object> fields = new LinkedHashMap<>(4);
        fields.put(Outcome.PATH, Outcome.path(graph, vertices));
        fields.put("edges", edges);
        fields.put(Columns.VALUE, weighted ? (Object) length : (Object) arcs.length);
        return fields;
    }

    private final class Side implements EdgeReader.Sink {
        final DistanceHeap queue = new DistanceHeap();
        private final EdgeReader reader;
        private final IntDoubleHashMap distances = new IntDoubleHashMap();
        private final BitSet expanded = new BitSet();
        private int expanding;
        private double expandingAt;

        Side(EdgeReader reader, int start) {
            this.reader = reader;
            distances.put(start, 0);
            queue.add(start, 0);
        }

        void expand() {
            analysis.workers().check();
            expandingAt = queue.nearest();
            expanding = queue.take();
            if (!expanded.get(expanding)) {
                expanded.set(expanding);
                reader.read(ordinals.get(expanding), ifSelected, this);
            }
        }

        @Override
        public void edge(int ordinal, double weight) {
            int other = number(ordinal);
            Side opposite = this == forward ? backward : forward;
            double distance = expandingAt + weight;
            if (distance < distances.getOrDefault(other, Double.POSITIVE_INFINITY)) {
                distances.put(other, distance);
                queue.add(other, distance);
            }
            meeting = Math.min(meeting, distance + opposite.distances.getOrDefault(other, Double.POSITIVE_INFINITY));
            // The opposite side may have it already, and a walk in both directions meets a loop twice.
            if (opposite.expanded.get(other) || (other == expanding && !loops.add(reader.key()))) {
                return;
            }
            analysis.reserveGradually(BYTES_PER_ARC);
            tails.add(this == forward ? expanding : other);
            heads.add(this == forward ? other : expanding);
            weights.add(weight);
            keys.add(reader.key());
            rows.add(reader.row());
            if (order != null) {
                times.add(order.timeOf(reader, times.isEmpty() ? null : times.get(0)));
            }
        }
    }
}
