package io.cairngraph.engine.tx;

import io.cairngraph.TransactionTooLargeException;
import java.util.concurrent.atomic.AtomicLong;

/** One transaction's part of the heap that all uncommitted changes in this process may take. */
public final class WriteBudget implements AutoCloseable {
    public static final long LIMIT = Runtime.getRuntime().maxMemory() / 5 * 2;

    /** Every transaction has this much without asking, so small ones share nothing and are never refused. */
    private static final long STEP = 1 << 20;

    /** Those that stay within this may together pass the limit by as much, so that large ones never shut them out. */
    private static final long RESERVE = LIMIT / 4;

    private static final AtomicLong TAKEN = new AtomicLong();

    /** What the same transaction holds through another budget. */
    private final long besides;

    private long used;
    private long taken;
    private boolean closed;

    WriteBudget() {
        this(0);
    }

    private WriteBudget(long besides) {
        this.besides = besides;
    }

    /** For what one attempt at a commit takes on top of its buffer. */
    public synchronized WriteBudget forCommit() {
        return new WriteBudget(taken);
    }

    /** What a change to an edge takes at the height of its commit: in the buffer, the writes, the guards and the batch. */
    public static long ofEdge(byte[] row, int indexes) {
        return ofElement(7L * row.length, row, indexes);
    }

    /** As {@link #ofEdge}, from the weights of a vertex as it is stored and as it will be. */
    static long ofVertex(long before, long after, byte[] row, int indexes) {
        return ofElement(Math.max(before, after) + 3 * Math.max(row.length, after - before), row, indexes);
    }

    private static long ofElement(long values, byte[] row, int indexes) {
        return 500 + values + indexes * (250 + 3L * Math.min(row.length, 1024));
    }

    /** Throws, and takes nothing, if there is no room. Negative bytes give room back. */
    public synchronized void charge(long bytes) {
        long wanted = used + bytes - STEP - taken;
        if (wanted > 0 && !closed) {
            long more = wanted + STEP;
            long own = besides + taken + more;
            if (own > LIMIT) {
                throw tooLarge();
            }
            if (TAKEN.addAndGet(more) > (own <= RESERVE ? LIMIT + RESERVE : LIMIT)) {
                throw heldByOthers(TAKEN.addAndGet(-more) - taken - besides);
            }
            taken += more;
        }
        used += bytes;
    }

    private static TransactionTooLargeException heldByOthers(long bytes) {
        return new TransactionTooLargeException.ForNow(
                "The transaction's changes do not fit for now: uncommitted changes may take " + (LIMIT >> 20)
                        + " MB of this heap, of which other transactions hold " + (bytes >> 20)
                        + " MB. Roll back and run it again, or commit in smaller batches.");
    }

    private static TransactionTooLargeException tooLarge() {
        return new TransactionTooLargeException("The transaction is too big for memory: uncommitted changes may take "
                + (LIMIT >> 20)
                + " MB of this heap. Commit in smaller batches. To remove many elements use a job (cairn.label.empty, cairn.label.drop"
                + " or cairn.clear), and to add many use the bulk loader (cairn load).");
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (taken > 0) {
            TAKEN.addAndGet(-taken);
            taken = 0;
        }
    }
}
