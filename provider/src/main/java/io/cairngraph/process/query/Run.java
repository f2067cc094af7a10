package io.cairngraph.process.query;

import io.cairngraph.QueryTooLargeException;
import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.Ordinals;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.structure.BaseGraph;
import io.cairngraph.structure.Internals;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalSideEffects;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;
import org.jspecify.annotations.Nullable;

/** What the operators of one pipeline share: the transaction, the memory allowance, and the watch for interrupts. */
final class Run implements Supplier<Transaction> {
    private static final int TICKS_PER_CHECK = 512;

    final BaseGraph graph;
    final Catalog catalog;
    final Supplier<TraversalSideEffects> sideEffects;
    /** The operators that can say how they read. */
    final List<Reader> readers = new ArrayList<>(2);

    /** The kinds of object that a path can hold so far. */
    final Set<Slot.Kind> kindsInPaths = EnumSet.noneOf(Slot.Kind.class);

    /** Set before each pull, since a caller may commit between two results. */
    @SuppressWarnings("NullAway.Init")
    Transaction transaction;

    /** The transaction of the first pull since the start. */
    @Nullable
    Transaction first;

    /** The operator that can divide the pipeline's scan among twins. */
    @Nullable
    Gathering<?> gathering;

    final List<Run> twins = new ArrayList<>(0);
    /** In a twin, the part of that scan which is its own. */
    @Nullable
    List<Ordinals.Range> share;

    /** Set for a user's own predicate, which may not expect another thread, and for an element's methods, which use the thread's transaction. */
    boolean staysOnItsThread;

    /** Compiles this pipeline's steps again, for another run. */
    private final Consumer<Run> compile;

    private boolean worker;
    private volatile boolean stopped;
    private int ticks;
    private long heldBytes;

    /** An operator that chooses between indexes and scans. */
    interface Reader {
        /** How it would read now. */
        String plan();

        /** How it last read, or null if it never has. */
        @Nullable
        String lastPlan();

        long keysRead();
    }

    /** One operator's share of the allowance, which stays taken at its high-water mark. */
    final class Holding {
        private long most;

        void reach(long bytes) {
            if (bytes > most) {
                heldBytes += bytes - most;
                most = bytes;
                long allowance = Internals.of(graph).engine().memory().queryBytes() / (worker ? Workers.COUNT : 1);
                if (heldBytes > allowance) {
                    throw new QueryTooLargeException(allowance);
                }
            }
        }
    }

    Run(BaseGraph graph, Supplier<TraversalSideEffects> sideEffects, Consumer<Run> compile) {
        this.compile = compile;
        this.graph = graph;
        this.catalog = Internals.of(graph).engine().catalog();
        this.sideEffects = sideEffects;
    }

    @Override
    public Transaction get() {
        return transaction;
    }

    /** Whether an element that was read ahead before a commit is now gone, and its id with it. */
    boolean isGone(Slot slot) {
        return first != null
                && first.isEnded()
                && switch (slot.kind) {
                    case VERTEX -> transaction.vertex(slot.vertex) == null;
                    case EDGE -> transaction.edgeRow(slot.edgeKey(), slot.row, slot.readAt) == null;
                    case VALUE -> false;
                };
    }

    /** For another thread, in the same transaction. */
    Run forWorker() {
        Run other = new Run(graph, sideEffects, compile);
        other.transaction = transaction;
        other.worker = true;
        return other;
    }

    /** A worker's copy of the whole pipeline, whose scan reads only some ranges. */
    Run twin(List<Ordinals.Range> ranges) {
        Run twin = forWorker();
        twin.share = ranges;
        compile.accept(twin);
        twins.add(twin);
        return twin;
    }

    boolean isWorker() {
        return worker;
    }

    /** Makes a worker give up soon. */
    void stop() {
        stopped = true;
    }

    /** To be called in every loop that may be long. Timeouts arrive as interrupts. */
    void tick() {
        if (++ticks == TICKS_PER_CHECK) {
            ticks = 0;
            checkStopped();
        }
    }

    void checkStopped() {
        if (stopped || Thread.interrupted()) {
            throw new TraversalInterruptedException();
        }
    }
}
