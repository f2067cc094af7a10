package io.cairngraph.catalog;

import java.security.SecureRandom;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Numbers from 1 that ascend and are never reused. They are leased in blocks, so drawing one rarely writes.
 *
 * <p>Where processes share a store, each gives up its lease once it sees a later one. So a number is above all those in
 * the snapshot of the transaction that draws it, and edges and list values keep their order.
 */
public final class Sequence {
    private static final long FIRST_LEASE = 1 << 10;
    private static final long LARGEST_LEASE = 1 << 24;

    private final Journal journal;
    private final AtomicLong leasedUpTo = new AtomicLong(1);
    private long next;
    private long end;
    private long leaseSize = FIRST_LEASE;

    Sequence(Journal journal) {
        this.journal = journal;
    }

    public long next() {
        return reserve(1);
    }

    /** The first of {@code count} consecutive numbers. */
    public synchronized long reserve(long count) {
        dropIfOvertaken();
        if (end - next < count) {
            long size = Math.max(count, leaseSize);
            end = journal.append(() ->
                            List.of(new CatalogRow(CatalogRow.SEQUENCE, 0, 0, Map.of("end", leasedUpTo.get() + size))))
                    .get(0)
                    .get("end", Long.class);
            next = end - size;
            leaseSize = Math.min(LARGEST_LEASE, leaseSize * 4);
        }
        next += count;
        return next - count;
    }

    /** Above every number drawn so far, and not above any that this process will draw. */
    public synchronized long mark() {
        long limit = dropIfOvertaken();
        return next == end ? limit : next;
    }

    /** Above every number that is leased. Unlike {@link #mark} it never waits, so it may be asked while commits are held up. */
    public long limit() {
        return leasedUpTo.get();
    }

    /** Makes every process leave its lease, so that whatever is drawn from now on is not below {@link #mark}. */
    public synchronized void overtake() {
        next = end;
        leaseSize = FIRST_LEASE;
        next();
    }

    /** The row that passes over a great and random many numbers, yet leaves room to do so thousands of times. */
    CatalogRow leap() {
        long room = (1L << 52) - limit();
        return new CatalogRow(
                CatalogRow.SEQUENCE, 0, 0, Map.of("end", limit() + new SecureRandom().nextLong(room >> 14, room >> 9)));
    }

    /** Returns the end of the newest lease. */
    private long dropIfOvertaken() {
        long limit = leasedUpTo.get();
        if (limit > end) {
            next = end;
            leaseSize = FIRST_LEASE;
        }
        return limit;
    }

    void apply(CatalogRow row) {
        leasedUpTo.accumulateAndGet(row.get("end", Long.class), Math::max);
    }
}
