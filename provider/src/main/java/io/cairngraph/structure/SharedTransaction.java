package io.cairngraph.structure;

import io.cairngraph.engine.tx.Access;
import io.cairngraph.engine.tx.Transaction;
import java.lang.ref.Cleaner;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.rocksdb.Status;

/** What TinkerPop calls a threaded transaction: one, open from the start, for any number of threads, and never reopened. */
final class SharedTransaction extends Transactions {
    private static final Cleaner ABANDONED = Cleaner.create();

    private final Transaction transaction;
    private final List<Consumer<Status>> listeners = new CopyOnWriteArrayList<>();

    SharedTransaction(BaseGraph graph, Transaction transaction) {
        super(graph);
        this.transaction = transaction;
        ABANDONED.register(this, transaction::close);
    }

    @Override
    Transaction current() {
        doReadWrite();
        return transaction;
    }

    @Override
    Access access() {
        return transaction.access();
    }

    @Override
    List<Consumer<Status>> listeners() {
        return listeners;
    }

    @Override
    Transaction take() {
        return transaction;
    }

    @Override
    public void restrict(Access access) {
        throw fixed();
    }

    @Override
    public <R> R runAs(Access access, Supplier<R> work) {
        // It has the same rules on every thread.
        return work.get();
    }

    @Override
    public void adoptNewIndexes() {
        // Other threads may be reading through the transaction, so it cannot be swapped.
    }

    @Override
    public boolean renew() {
        return false;
    }

    @Override
    public void reapAbandoned() {
        // It belongs to no thread: the cleaner ends it once nobody refers to it.
    }

    @Override
    public void shutDown() {
        close();
    }

    @Override
    public boolean isOpen() {
        return !transaction.isEnded() && !graph.engine().isClosed();
    }

    @Override
    protected void doOpen() {
        doReadWrite();
    }

    @Override
    protected void doReadWrite() {
        if (!isOpen()) {
            throw new IllegalStateException("The threaded transaction has ended");
        }
    }

    /** Does nothing once it has ended, so that a handler's rollback does not hide why a commit failed. */
    @Override
    public void rollback() {
        boolean wasOpen = isOpen();
        transaction.close();
        if (wasOpen) {
            fireOnRollback();
        }
    }

    @Override
    protected void doClose() {
        rollback();
        listeners.clear();
    }

    @Override
    public Transactions onReadWrite(Consumer<org.apache.tinkerpop.gremlin.structure.Transaction> behavior) {
        throw fixed();
    }

    @Override
    public Transactions onClose(Consumer<org.apache.tinkerpop.gremlin.structure.Transaction> behavior) {
        throw fixed();
    }

    private static UnsupportedOperationException fixed() {
        return new UnsupportedOperationException(
                "A threaded transaction is open from the start, and its behaviour is fixed");
    }
}
