package io.cairngraph.store;

import io.cairngraph.OutcomeUnknownException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Group commit: lets concurrent callers share a sync or a round trip. One of them does the work for all who came before it
 * began, and a failure is thrown to each of those. Nobody waits for more than two rounds.
 */
public final class Rounds<T> {
    private static final class Round<T> {
        final List<T> items = new ArrayList<>();
        boolean done;

        @Nullable
        RuntimeException failure;
    }

    private final Consumer<List<T>> work;
    private final Predicate<T> isServed;
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition roundEnded = lock.newCondition();
    private Round<T> gathering = new Round<>();
    private boolean busy;

    public Rounds(Consumer<List<T>> work) {
        this(work, item -> false);
    }

    /** @param isServed whether an earlier round happens to have done what an item needs. It must be quick, and stay true */
    public Rounds(Consumer<List<T>> work, Predicate<T> isServed) {
        this.work = work;
        this.isServed = isServed;
    }

    /** Returns once the item is served, or a round that began after this call has dealt with it. */
    @SuppressWarnings("ReferenceEquality")
    public void join(T item) {
        if (isServed.test(item)) {
            return;
        }
        Round<T> round;
        boolean leads;
        lock.lock();
        try {
            round = gathering;
            round.items.add(item);
            while (busy && !round.done && !isServed.test(item)) {
                roundEnded.awaitUninterruptibly();
            }
            if (isServed.test(item)) {
                if (round == gathering) {
                    round.items.remove(item);
                }
                return;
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
            round.failure = new OutcomeUnknownException("A write that this one shared was cut short by " + e, e);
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
