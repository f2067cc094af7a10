package io.cairngraph.process.algorithm;

import com.carrotsearch.hppc.IntDoubleHashMap;
import com.carrotsearch.hppc.IntIntHashMap;
import io.cairngraph.process.algorithm.kernel.DistanceHeap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import org.apache.tinkerpop.gremlin.structure.Direction;

/**
 * A shortest path between two vertices, searched from both ends until they meet. It reads the blocks directly, and only
 * around those ends, so its cost does not depend on the size of the graph.
 */
final class PairSearch {
    private static final int BYTES_PER_VISIT = 64;
    private static final int VISITS_TO_A_REPORT = 1 << 12;

    /** The ordinals along a path, and its hops or total weight. */
    record Found(List<Integer> vertices, double length) {}

    private final Analysis analysis;
    private final IntUnaryOperator ifSelected;
    private final Side forward;
    private final Side backward;
    private double best = Double.POSITIVE_INFINITY;
    private int meeting = -1;
    private int visits;

    private PairSearch(Analysis analysis, Selection selection, Direction direction) {
        this.analysis = analysis;
        IntPredicate selected = selection.vertexTest(analysis.view());
        this.ifSelected =
                selection.takesAllVertices() ? ordinal -> ordinal : ordinal -> selected.test(ordinal) ? ordinal : -1;
        this.forward = new Side(new EdgeReader(analysis.view(), selection, direction));
        this.backward = new Side(new EdgeReader(analysis.view(), selection, direction.opposite()));
    }

    static Optional<Found> find(Analysis analysis, Selection selection, Direction direction, int source, int target) {
        PairSearch search = new PairSearch(analysis, selection, direction);
        search.forward.reach(source, source, 0);
        search.backward.reach(target, target, 0);
        if (selection.weight() == null) {
            search.byLevels();
        } else {
            search.byDistance();
        }
        if (search.meeting < 0) {
            return Optional.empty();
        }
        List<Integer> path = search.forward.wayBack(search.meeting);
        Collections.reverse(path);
        path.remove(path.size() - 1);
        path.addAll(search.backward.wayBack(search.meeting));
        return Optional.of(new Found(path, search.best));
    }

    private Side smallerSide() {
        return forward.queue.size() <= backward.queue.size() ? forward : backward;
    }

    /** While each side has whole levels only, the first vertex that both reach lies on a shortest path. */
    private void byLevels() {
        while (meeting < 0 && smallerSide().queue.size() > 0) {
            Side side = smallerSide();
            double level = side.queue.nearest();
            while (meeting < 0 && side.queue.nearest() == level) {
                side.expand();
            }
        }
    }

    private void byDistance() {
        while (forward.queue.nearest() + backward.queue.nearest() < best) {
            smallerSide().expand();
        }
    }

    private final class Side implements EdgeReader.Sink {
        final DistanceHeap queue = new DistanceHeap();
        private final EdgeReader reader;
        private final IntDoubleHashMap distances = new IntDoubleHashMap(64);
        private final IntIntHashMap parents = new IntIntHashMap(64);
        private int expanding;
        private double expandingAt;

        Side(EdgeReader reader) {
            this.reader = reader;
        }

        void expand() {
            analysis.workers().check();
            expandingAt = queue.nearest();
            expanding = queue.take();
            if (expandingAt == distances.get(expanding)) {
                reader.read(expanding, ifSelected, this);
            }
        }

        @Override
        public void edge(int other, double weight) {
            reach(other, expanding, expandingAt + weight);
        }

        void reach(int vertex, int parent, double distance) {
            if (distance >= distances.getOrDefault(vertex, Double.POSITIVE_INFINITY)) {
                return;
            }
            analysis.reserveGradually(BYTES_PER_VISIT);
            if (++visits % VISITS_TO_A_REPORT == 0) {
                analysis.workers().progress(visits, 0);
            }
            distances.put(vertex, distance);
            parents.put(vertex, parent);
            queue.add(vertex, distance);
            Side opposite = this == forward ? backward : forward;
            double through = distance + opposite.distances.getOrDefault(vertex, Double.POSITIVE_INFINITY);
            if (through < best) {
                best = through;
                meeting = vertex;
            }
        }

        List<Integer> wayBack(int start) {
            List<Integer> way = new ArrayList<>(List.of(start));
            for (int vertex = start; parents.get(vertex) != vertex; vertex = parents.get(vertex)) {
                way.add(parents.get(vertex));
            }
            return way;
        }
    }
}
