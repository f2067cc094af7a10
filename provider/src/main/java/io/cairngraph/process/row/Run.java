package io.cairngraph.process.row;

import io.cairngraph.QueryTooLargeException;
import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.Ordinals;
import io.cairngraph.concurrent.Workers;
import io.cairngraph.engine.record.EdgeRows;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.process.logical.Query;
import io.cairngraph.process.logical.Trait;
import io.cairngraph.process.logical.Traits;
import io.cairngraph.structure.BaseGraph;
import io.cairngraph.structure.CairnEdge;
import io.cairngraph.structure.CairnVertex;
import io.cairngraph.structure.Internals;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalSideEffects;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.util.Attachable;
import org.jspecify.annotations.Nullable;

/** What the operators of one thread share: the parameters, the transaction, the memory allowance, the watch for interrupts. */
public final class Run implements Supplier<Transaction> {
    private static final int TICKS_PER_CHECK = 512;

    /** What is read of fewer vertices mostly stays in the processor's caches. */
    private static final int WORTH_PREFETCHING = 1 << 16;

    public final BaseGraph graph;
    public final Internals internals;
    public final Catalog catalog;
    public final Supplier<TraversalSideEffects> sideEffects;
    public final Tuning tuning;
    public final boolean isWorker;
    public final boolean prefetches;

    final PlanBuilder builder;
    final Layout.History history;
    final @Nullable Slot initialSack;

    /** Set before each pull, since a caller may commit between two results. */
    @SuppressWarnings("NullAway.Init")
    public Transaction transaction;

    private final Query query;
    private final List<@Nullable Object> parameters;

    /** Shared with the query's workers. */
    private final AtomicLong heldBytes;

    private @Nullable Thread caller;
    private @Nullable Supplier<Transaction> current;
    private @Nullable Transaction first;
    private @Nullable VertexHandles handles;
    private long ownBytes;
    private int ticks;

    /** One operator's share of the allowance, which stays taken at its high-water mark. */
    public final class Holding {
        private static final int STEP = 1 << 12;

        private long most;

        public void reach(long bytes) {
            if (bytes > most + STEP) {
                long allowance = internals.engine().memory().queryBytes();
                long taken = bytes - most;
                if (heldBytes.addAndGet(taken) > allowance) {
                    throw new QueryTooLargeException(allowance);
                }
                most = bytes;
                ownBytes += taken;
            }
        }

        /** For an operator that lets go of everything. */
        public void release() {
            heldBytes.addAndGet(-most);
            ownBytes -= most;
            most = 0;
        }
    }

    public Run(
            BaseGraph graph,
            Supplier<TraversalSideEffects> sideEffects,
            Query query,
            List<@Nullable Object> parameters,
            Tuning tuning,
            PlanBuilder builder) {
        this(graph, sideEffects, query, parameters, tuning, builder, null);
    }

    private Run(
            BaseGraph graph,
            Supplier<TraversalSideEffects> sideEffects,
            Query query,
            List<@Nullable Object> parameters,
            Tuning tuning,
            PlanBuilder builder,
            @Nullable Run owner) {
        this.tuning = tuning;
        this.isWorker = owner != null;
        this.graph = graph;
        this.internals = Internals.of(graph);
        this.catalog = internals.engine().catalog();
        this.prefetches = tuning.isLarge(catalog.ordinals().limit(), WORTH_PREFETCHING);
        this.sideEffects = sideEffects;
        this.query = query;
        this.parameters = parameters;
        this.builder = builder;
        this.heldBytes = owner != null ? owner.heldBytes : new AtomicLong();
        Traits identity = query.identity();
        this.history = identity.has(Trait.WHOLE_PATH)
                ? Layout.History.WHOLE
                : identity.has(Trait.ALL_LABELS) ? Layout.History.LABELLED : Layout.History.NONE;
        this.initialSack = identity.has(Trait.SACK) ? sackOf(sideEffects.get().getSackInitialValue()) : null;
    }

    private static Slot sackOf(@Nullable Supplier<?> initial) {
        return Slot.of(initial == null ? null : initial.get());
    }

    /** For another thread, in the same transaction. */
    public Run forWorker(PlanBuilder itsBuilder) {
        Run other = new Run(graph, sideEffects, query, parameters, tuning, itsBuilder, this);
        other.transaction = transaction;
        return other;
    }

    public Run forWorker() {
        return forWorker(builder);
    }

    public boolean isWatched() {
        return builder.isWatched();
    }

    /** Gives back the memory of a worker that has finished. */
    public void release() {
        heldBytes.addAndGet(-ownBytes);
        ownBytes = 0;
    }

    @Override
    public Transaction get() {
        return transaction;
    }

    /** Takes up the calling thread's transaction, which other code may have ended since the last time. */
    public void resume() {
        if (current == null || caller != Thread.currentThread()) {
            caller = Thread.currentThread();
            current = internals.currentOfThisThread();
        }
        transaction = current.get();
        first = first == null ? transaction : first;
    }

    /** Whether TinkerPop's traversers would have a path, if only of their labelled objects. */
    public boolean keepsHistory() {
        return history != Layout.History.NONE;
    }

    /** Whether what was read in a transaction is sure to hold still. */
    public boolean isUnchangedSince(@Nullable Transaction readIn) {
        return readIn == transaction && !transaction.hasWrites();
    }

    public void restart() {
        first = null;
    }

    /** Whether an element that was read ahead before a commit is now gone, and its id with it. */
    public boolean isGone(Slot slot) {
        return first != null
                && first.isEnded()
                && switch (slot.kind) {
                    case VERTEX -> transaction.vertex(slot.vertex) == null;
                    case EDGE -> transaction.edgeRow(slot.edgeKey(), slot.row, slot.readAt) == null;
                    case VALUE -> false;
                };
    }

    public @Nullable Object parameter(int number) {
        return parameters.get(number);
    }

    public <V> V parameter(int number, Class<V> type) {
        return type.cast(Objects.requireNonNull(parameters.get(number)));
    }

    public P<?> predicate(io.cairngraph.process.logical.Predicate predicate) {
        return parameter(predicate.parameter(), P.class);
    }

    public CairnVertex vertex(int ordinal) {
        if (handles == null) {
            handles = new VertexHandles(internals);
        }
        return handles.of(transaction, ordinal);
    }

    public Object edgeId(Slot edge) {
        return EdgeRows.id(catalog.ids(), catalog.label(edge.type), edge.edgeKey(), edge.row);
    }

    /** -1 for anything but a vertex of this graph. */
    public int ordinalOf(@Nullable Object object) {
        return object instanceof CairnVertex vertex && vertex.graph() == graph && vertex.ordinal() != Ordinals.NONE
                ? vertex.ordinal()
                : -1;
    }

    CairnVertex own(@Nullable Vertex vertex) {
        return (CairnVertex) checkOwn(vertex);
    }

    CairnEdge own(@Nullable Edge edge) {
        return (CairnEdge) checkOwn(edge);
    }

    private Element checkOwn(@Nullable Element element) {
        Objects.requireNonNull(element, "A step that moves through the graph was given null");
        if (element instanceof Attachable || element.graph() != graph) {
            throw new IllegalArgumentException(
                    element + " is not an element of this graph. Find it by its id with V() or E().");
        }
        return element;
    }

    /** To be called in every loop that may be long. Timeouts arrive as interrupts. */
    public void tick() {
        if (++ticks == TICKS_PER_CHECK) {
            ticks = 0;
            Workers.checkCurrent();
        }
    }
}
