package io.cairngraph.structure;

import io.cairngraph.concurrent.Daemons;
import io.cairngraph.engine.tx.Access;
import io.cairngraph.engine.tx.Transaction;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.rocksdb.Status;

/** A transaction for each thread, opened at its first read or write. */
final class ThreadBoundTransactions extends Transactions {
    private static final ScheduledThreadPoolExecutor REAPER = Daemons.scheduler("cairn-transaction-reaper", 1);

    /** Static, and emptied at the end, so that a pooled thread does not keep a closed graph alive. */
    private static final class State {
        final List<Consumer<Status>> listeners = new CopyOnWriteArrayList<>();
        volatile @Nullable Transaction open;
        Access access = Access.UNRESTRICTED;
        Consumer<org.apache.tinkerpop.gremlin.structure.Transaction> onReadWrite = READ_WRITE_BEHAVIOR.AUTO;
        Consumer<org.apache.tinkerpop.gremlin.structure.Transaction> onClose = CLOSE_BEHAVIOR.ROLLBACK;

        void abandon() {
            Transaction transaction = open;
            open = null;
            if (transaction != null) {
                transaction.close();
            }
        }
    }

    private final Map<Thread, State> states = new ConcurrentHashMap<>();

    @SuppressWarnings("ThreadLocalUsage") // Each graph has its own transactions.
    private final ThreadLocal<State> local =
            ThreadLocal.withInitial(() -> states.computeIfAbsent(Thread.currentThread(), thread -> new State()));

    private final ScheduledFuture<?> reaping =
            REAPER.scheduleWithFixedDelay(this::reapAbandoned, 1, 1, TimeUnit.SECONDS);

    private volatile boolean shutDown;

    ThreadBoundTransactions(BaseGraph graph) {
        super(graph);
    }

    @Override
    Transaction current() {
        return current(local.get());
    }

    @Override
    Supplier<Transaction> currentOfThisThread() {
        State state = local.get();
        return () -> current(state);
    }

    private Transaction current(State state) {
        Transaction transaction = state.open;
        if (transaction == null || state.onReadWrite != READ_WRITE_BEHAVIOR.AUTO) {
            state.onReadWrite.accept(this);
            transaction = state.open;
            if (transaction == null) {
                throw noneIsOpen();
            }
        }
        return transaction;
    }

    @Override
    Access access() {
        return local.get().access;
    }

    @Override
    List<Consumer<Status>> listeners() {
        return local.get().listeners;
    }

    @Override
    Transaction take() {
        State state = local.get();
        Transaction transaction = state.open;
        if (transaction == null) {
            throw noneIsOpen();
        }
        state.open = null;
        return transaction;
    }

    /** Closing the graph can take a thread's transaction away between any two of its steps. */
    private IllegalStateException noneIsOpen() {
        return shutDown
                ? new IllegalStateException("The graph is closed")
                : Exceptions.transactionMustBeOpenToReadWrite();
    }

    @Override
    public void restrict(Access access) {
        State state = local.get();
        state.abandon();
        state.access = access;
    }

    @Override
    public <R> R runAs(Access access, Supplier<R> work) {
        State state = local.get();
        Transaction own = state.open;
        Access ownAccess = state.access;
        state.open = null;
        state.access = access;
        try {
            return work.get();
        } finally {
            restrict(ownAccess);
            state.open = own;
        }
    }

    @Override
    <R> R within(Transaction transaction, Supplier<R> work) {
        State state = local.get();
        Transaction own = state.open;
        Access ownAccess = state.access;
        state.open = transaction;
        state.access = transaction.access();
        try {
            return work.get();
        } finally {
            state.access = ownAccess;
            state.open = own;
        }
    }

    @Override
    public void adoptNewIndexes() {
        State state = local.get();
        Transaction older = state.open;
        if (older != null && !older.hasWrites()) {
            Transaction newer = graph.engine().begin(state.access);
            boolean same = graph.engine().lastDataChange() <= older.number();
            state.open = same ? newer : older;
            (same ? older : newer).close();
        }
    }

    @Override
    public boolean renew() {
        State state = local.get();
        Transaction older = state.open;
        if (older != null && !older.hasWrites()) {
            state.open = graph.engine().begin(state.access);
            older.close();
        }
        return older == null || !older.hasWrites();
    }

    @Override
    public void reapAbandoned() {
        states.forEach((thread, state) -> {
            if (!thread.isAlive()) {
                states.remove(thread);
                state.abandon();
            }
        });
    }

    @Override
    public void shutDown() {
        // First: a thread whose transaction is taken away must not open another and commit that in its place.
        shutDown = true;
        reaping.cancel(false);
        states.values().forEach(state -> {
            state.abandon();
            state.listeners.clear();
        });
    }

    @Override
    public boolean isOpen() {
        return local.get().open != null;
    }

    @Override
    protected void doOpen() {
        if (shutDown) {
            throw new IllegalStateException("The graph is closed");
        }
        State state = local.get();
        state.open = graph.engine().begin(state.access);
    }

    /** TinkerPop would open a transaction only to end it, which fails just when a cluster is away. */
    @Override
    public void rollback() {
        State state = local.get();
        if (state.open == null && state.onReadWrite == READ_WRITE_BEHAVIOR.AUTO) {
            fireOnRollback();
        } else {
            super.rollback();
        }
    }

    @Override
    protected void doReadWrite() {
        local.get().onReadWrite.accept(this);
    }

    @Override
    protected void doClose() {
        State state = local.get();
        state.onClose.accept(this);
        state.onClose = CLOSE_BEHAVIOR.ROLLBACK;
        state.onReadWrite = READ_WRITE_BEHAVIOR.AUTO;
    }

    @Override
    public Transactions onReadWrite(@Nullable Consumer<org.apache.tinkerpop.gremlin.structure.Transaction> behavior) {
        local.get().onReadWrite =
                Optional.ofNullable(behavior).orElseThrow(Exceptions::onReadWriteBehaviorCannotBeNull);
        return this;
    }

    @Override
    public Transactions onClose(@Nullable Consumer<org.apache.tinkerpop.gremlin.structure.Transaction> behavior) {
        local.get().onClose = Optional.ofNullable(behavior).orElseThrow(Exceptions::onCloseBehaviorCannotBeNull);
        return this;
    }
}
