package io.cairngraph.store;

import io.cairngraph.store.Store.Change;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The most recent commits' writes, with no gaps. */
public final class ChangeLog {
    private static final int MAX_COMMITS = 4096;

    private final AtomicLong bytesOfAll;
    private final LongUnaryOperator maxBytes;
    private final ArrayDeque<Change> changes = new ArrayDeque<>();
    private long bytes;

    public ChangeLog(LongSupplier maxBytes) {
        this(new AtomicLong(), heldByOthers -> maxBytes.getAsLong());
    }

    /**
     * One of several that share an allowance.
     *
     * @param maxBytes its limit, given what the others hold
     */
    public ChangeLog(AtomicLong bytesOfAll, LongUnaryOperator maxBytes) {
        this.bytesOfAll = bytesOfAll;
        this.maxBytes = maxBytes;
    }

    public synchronized void add(long number, Writes writes, long oldestSnapshot) {
        changes.addLast(new Change(number, writes));
        grow(writes.bytes());
        trim(oldestSnapshot);
    }

    public synchronized void trim(long oldestSnapshot) {
        while (!changes.isEmpty()
                && (bytes > maxBytes.applyAsLong(bytesOfAll.get() - bytes)
                        || changes.size() > MAX_COMMITS
                        || changes.getFirst().number() <= oldestSnapshot)) {
            grow(-changes.removeFirst().writes().bytes());
        }
    }

    /** For a commit whose writes cannot be listed. */
    public synchronized void forget() {
        changes.clear();
        grow(-bytes);
    }

    private void grow(long delta) {
        bytes += delta;
        bytesOfAll.addAndGet(delta);
    }

    public synchronized @Nullable List<Change> between(long after, long upTo) {
        if (after >= upTo) {
            return List.of();
        }
        if (changes.isEmpty() || changes.getFirst().number() > after + 1) {
            return null;
        }
        List<Change> found = new ArrayList<>();
        for (Iterator<Change> newestFirst = changes.descendingIterator(); newestFirst.hasNext(); ) {
            Change change = newestFirst.next();
            if (change.number() <= after) {
                break;
            }
            if (change.number() <= upTo) {
                found.add(change);
            }
        }
        Collections.reverse(found);
        return found;
    }
}
