package io.cairngraph.structure;

import io.cairngraph.engine.tx.Access;
import io.cairngraph.engine.tx.Transaction;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.util.AbstractTransaction;
import org.rocksdb.Status;

/** TinkerPop's transaction object, with what Cairn adds to it. A commit that fails has rolled back. */
public abstract class Transactions extends AbstractTransaction {
    final BaseGraph graph;

    Transactions(BaseGraph graph) {
        super(graph);
        this.graph = graph;
    }

    abstract Transaction current();

    /** As {@link #current}, but quicker, and only for the calling thread. */
    Supplier<Transaction> currentOfThisThread() {
        return this::current;
    }

    /** Does work with a transaction as the calling thread's own, and leaves it open. */
    <R> R within(Transaction transaction, Supplier<R> work) {
        return work.get();
    }

    abstract Access access();

    abstract List<Consumer<Status>> listeners();

    /** Detaches the open transaction, for the caller to end. */
    abstract Transaction take();

    /** Sets what the calling thread's transactions may see and do from now on. One that is open is rolled back. */
    public abstract void restrict(Access access);

    /** Does work with other rights, on a thread that is lent to it. A transaction that it opens ends with it. */
    public abstract <R> R runAs(Access access, Supplier<R> work);

    /**
     * Lets an open transaction use an index that was made after it began, if that changes nothing else: it has no writes,
     * and no data has changed since.
     */
    public abstract void adoptNewIndexes();

    /**
     * Moves the calling thread's open transaction to the newest commit, telling no listener. False if that cannot be done,
     * because it has writes or is threaded.
     */
    public abstract boolean renew();

    /** Rolls back the transactions of threads that have died. This happens by itself every second. */
    public abstract void reapAbandoned();

    /** Whether it is one transaction for any number of threads. */
    public final boolean isThreaded() {
        return this instanceof SharedTransaction;
    }

    /** With the graph. */
    public abstract void shutDown();

    @Override
    protected final void doCommit() {
        try {
            take().commit();
        } catch (RuntimeException e) {
            fireOnRollback();
            throw e;
        }
    }

    @Override
    protected final void doRollback() {
        take().close();
    }

    @Override
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    public final <G extends Graph> G createThreadedTx() {
        return (G) graph.viewOf(graph.engine().begin(access()));
    }

    @Override
    protected final void fireOnCommit() {
        listeners().forEach(listener -> listener.accept(Status.COMMIT));
    }

    @Override
    protected final void fireOnRollback() {
        listeners().forEach(listener -> listener.accept(Status.ROLLBACK));
    }

    @Override
    public final void addTransactionListener(Consumer<Status> listener) {
        listeners().add(listener);
    }

    @Override
    public final void removeTransactionListener(Consumer<Status> listener) {
        listeners().remove(listener);
    }

    @Override
    public final void clearTransactionListeners() {
        listeners().clear();
    }
}
