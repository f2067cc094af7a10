package io.cairngraph.engine.commit;

import io.cairngraph.ConflictException;
import io.cairngraph.catalog.Ids;
import io.cairngraph.codec.Keys;
import io.cairngraph.engine.record.EdgeRows;
import io.cairngraph.engine.tx.Guards;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.engine.tx.WriteBuffer;
import io.cairngraph.engine.tx.WriteBuffer.EdgeChange;
import io.cairngraph.engine.tx.WriteBuffer.VertexChange;
import io.cairngraph.store.GuardViolation;
import java.util.function.Supplier;

/** Turns a refused commit into an error. Only a failed commit pays for working out what a guard stood for. */
record Conflicts(Transaction transaction, WriteBuffer buffer, UniqueValues uniqueValues) {
    ConflictException explain(GuardViolation violation) {
        if (violation.tooOld()) {
            return new ConflictException(
                    "The transaction was rolled back: since it began, a bulk load, a new default or"
                            + " a great many other writes took place, and it can no longer be checked against them. Run it again.");
        }
        return ConflictException.over(describe(violation.guard()));
    }

    private String describe(long guard) {
        Supplier<String> claim = buffer.claims.get(guard);
        if (claim != null) {
            return claim.get();
        }
        for (WriteBuffer.Change change : buffer.changes()) {
            if (change instanceof VertexChange vertex && concerns(guard, vertex)) {
                return "vertex " + transaction.idOf(vertex.ordinal);
            }
            if (change instanceof EdgeChange edge && concerns(guard, edge)) {
                return "edge " + idOf(edge);
            }
        }
        if (guard == Guards.existence((int) guard)) {
            // The neighbour of a dropped vertex may be one that this transaction must not learn of.
            return transaction.vertex((int) guard) != null
                    ? "vertex " + transaction.idOf((int) guard)
                    : "a neighbour of a dropped vertex";
        }
        return uniqueValues
                .describe(guard)
                .orElse(
                        guard == Guards.GENERATED_IDS
                                ? "an id of the kind that this graph generates"
                                : "an edge of a dropped vertex");
    }

    private boolean concerns(long guard, VertexChange vertex) {
        return guard == Guards.vertex(vertex.ordinal)
                || guard == Guards.existence(vertex.ordinal)
                || (vertex.suppliedId != null && guard == idGuard(Keys.VERTEX_ID, vertex.suppliedId));
    }

    private boolean concerns(long guard, EdgeChange edge) {
        return guard == Guards.edge(edge.key) || guard == idGuard(Keys.EDGE_ID, idOf(edge));
    }

    private long idGuard(int keyType, Object id) {
        return Guards.named(transaction.catalog().keys().suppliedId(keyType, id));
    }

    private Object idOf(EdgeChange edge) {
        Ids ids = transaction.catalog().ids();
        byte[] row = edge.before != null ? edge.before : edge.after;
        return row == null ? ids.ofEdge(edge.key) : EdgeRows.id(ids, edge.label, edge.key, row);
    }
}
