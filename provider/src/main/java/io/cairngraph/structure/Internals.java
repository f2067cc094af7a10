package io.cairngraph.structure;

import io.cairngraph.codec.EdgeKey;
import io.cairngraph.engine.Engine;
import io.cairngraph.engine.tx.Access;
import io.cairngraph.engine.tx.Transaction;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.structure.Vertex;

/** The one way from a graph to its engine, for Cairn's own packages and modules. It is no part of the public API. */
public final class Internals {
    private final BaseGraph graph;

    Internals(BaseGraph graph) {
        this.graph = graph;
    }

    public static Internals of(BaseGraph graph) {
        return graph.internals;
    }

    public Engine engine() {
        return graph.engine();
    }

    /** The calling thread's transaction, opened if need be. */
    public Transaction current() {
        return graph.current();
    }

    /** As {@link #current}, but quicker, and only for the calling thread. */
    public Supplier<Transaction> currentOfThisThread() {
        return graph.currentOfThisThread();
    }

    /** For a worker: the elements that some work reads by TinkerPop's API are read in its query's transaction. */
    public <R> R within(Transaction transaction, Supplier<R> work) {
        return graph.within(transaction, work);
    }

    /** What the calling thread may see and do. Asking opens no transaction. */
    public Access access() {
        return graph.access();
    }

    public boolean optimizes() {
        return graph.optimizes();
    }

    /** The graph in one transaction, which any thread may use and which ends with the view. */
    public BaseGraph viewOf(Transaction transaction) {
        return graph.viewOf(transaction);
    }

    /** A handle on a vertex that the engine found. */
    public CairnVertex vertex(Transaction transaction, int ordinal) {
        return graph.vertex(transaction, ordinal);
    }

    /** A handle on an edge that the engine found; {@code readAt} is as for {@link Transaction#edgeRow}. */
    public CairnEdge edge(Transaction transaction, EdgeKey key, byte[] row, long readAt) {
        return graph.edge(transaction, key, row, readAt);
    }

    /** The ordinal of a vertex of any kind, such as a detached one, or -1 if this graph has none with its id. */
    public int ordinalOf(Vertex vertex) {
        return graph.ordinalOf(vertex);
    }
}
