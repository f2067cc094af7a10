package io.cairngraph.ignite.store;

import io.cairngraph.OutcomeUnknownException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Lets concurrent callers share a round trip. One of them does the work for all who came before it began, and a failure
 * is thrown to each of those. Nobody waits for more than two rounds.
 */
final class Rounds<T> {
    private static final class Round<T> {
        final List<T> items = new ArrayList<>();
        boolean done;

        @Nullable
        RuntimeException failure;
    }

    private final Consumer<List<T>> work;
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition roundEnded = lock.newCondition();
    private Round<T> gathering = new Round<>();
    private boolean busy;

    Rounds(Consumer<List<T>> work) {
        this.work = work;
    }

    /** Returns once a round that began after this call has dealt with the item. */
    void join(T item) {
        Round<T> round;
        boolean leads;
        lock.lock();
        try {
            round = gathering;
            round.items.add(item);
            while (busy && !round.done) {
                roundEnded.awaitUninterruptibly();
            }
            leads = !round.done;
            if (leads) {
                busy = true;
                gathering = new Round<>();
            }
        } finally {
            lock.unlock();
        }
        if (leads) {
            lead(round);
        }
        if (round.failure != null) {
            throw round.failure;
        }
    }

    private void lead(Round<T> round) {
        try {
            work.accept(round.items);
        } catch (RuntimeException e) {
            round.failure = e;
        } catch (Error e) {
            round.failure = new OutcomeUnknownException("A call to the cluster was cut short by " + e, e);
            throw e;
        } finally {
            lock.lock();
            try {
                round.done = true;
                busy = false;
                roundEnded.signalAll();
            } finally {
                lock.unlock();
            }
        }
    }
}
