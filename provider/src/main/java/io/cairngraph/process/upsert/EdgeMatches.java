package io.cairngraph.process.upsert;

import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.Ids;
import io.cairngraph.catalog.Label;
import io.cairngraph.codec.ValueType;
import io.cairngraph.engine.tx.EdgeCursor;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.structure.BaseGraph;
import io.cairngraph.structure.Internals;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.HasContainer;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.T;
import org.jspecify.annotations.Nullable;

/**
 * The search of {@code mergeE()} between two vertices. It reads the edges of both by turns until one list ends, so it
 * costs the smaller degree, where TinkerPop's always reads all edges of the source.
 */
public final class EdgeMatches {
    private EdgeMatches() {}

    /** Null unless the search has a label and both ends, and otherwise only values that can be stored. */
    public static @Nullable Iterator<Edge> of(BaseGraph graph, Map<?, ?> search) {
        Internals internals = Internals.of(graph);
        if (!internals.optimizes()
                || search.containsKey(T.id)
                || !(search.get(T.label) instanceof String label)
                || !Ids.canBeSupplied(search.get(Direction.OUT))
                || !Ids.canBeSupplied(search.get(Direction.IN))) {
            return null;
        }
        List<HasContainer> tests = new ArrayList<>();
        for (Map.Entry<?, ?> entry : search.entrySet()) {
            if (entry.getKey() instanceof String key) {
                Object value = entry.getValue();
                if (value == null || ValueType.ofClass(value.getClass()) == null) {
                    return null;
                }
                tests.add(new HasContainer(key, P.eq(value)));
            }
        }
        Transaction transaction = internals.current();
        Label type = transaction.catalog().label(ElementKind.EDGE, label);
        int source = transaction.findVertex(search.get(Direction.OUT));
        int target = transaction.findVertex(search.get(Direction.IN));
        if (type == null || source < 0 || target < 0) {
            return Collections.emptyIterator();
        }
        Side out = new Side(internals, source, type.id(), target);
        Side in = null;
        // Most sources have few edges, and then the target's are not even opened.
        while (out.readSome()) {
            in = in == null ? new Side(internals, target, -type.id(), source) : in;
            if (!in.readSome()) {
                return matching(in.found, tests);
            }
        }
        return matching(out.found, tests);
    }

    private static Iterator<Edge> matching(List<Edge> edges, List<HasContainer> tests) {
        edges.removeIf(edge -> !HasContainer.testAll(edge, tests));
        return edges.iterator();
    }

    private static final class Side {
        private static final int EDGES_IN_A_TURN = 32;

        final List<Edge> found = new ArrayList<>(1);
        private final Internals internals;
        private final EdgeCursor cursor;
        private final int otherEnd;

        Side(Internals internals, int vertex, int signedType, int otherEnd) {
            this.internals = internals;
            this.otherEnd = otherEnd;
            this.cursor = new EdgeCursor(internals::current, true);
            cursor.open(vertex, signedType);
        }

        /** False at the end of the list. */
        boolean readSome() {
            for (int read = 0; read < EDGES_IN_A_TURN; read++) {
                int at = cursor.next();
                if (at < 0) {
                    return false;
                }
                if (cursor.targets[at] == otherEnd) {
                    found.add(internals.edge(internals.current(), cursor.keyAt(at), cursor.rows[at], cursor.readAt));
                }
            }
            return true;
        }
    }
}
