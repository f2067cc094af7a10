package io.cairngraph.ignite.log;

import io.cairngraph.OutcomeUnknownException;
import io.cairngraph.codec.Bytes;
import io.cairngraph.ignite.cell.Address;
import io.cairngraph.ignite.cell.Cells;
import io.cairngraph.ignite.cell.Consensus;
import io.cairngraph.ignite.cell.Deadline;
import io.cairngraph.ignite.cell.Register;
import io.cairngraph.ignite.cell.Removal;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The entries of one space, each agreed on by {@link Consensus}.
 *
 * <p>Old entries are deleted a segment at a time, after which their cells look unused, and a process that has slept could fill them
 * again. So a segment first gets a tombstone, which stays for good, and whatever is read or written counts only if the tombstone is
 * absent afterwards.
 */
public final class Log {
    static final int SERIES = 2;

    /** The last entry of a space that was dropped, and its last tombstones. */
    static final byte[] END = new Bytes(Long.BYTES).putLongBig(Long.MAX_VALUE).finish();

    /** The serial of the first segment's tombstone. */
    private static final long TOMBSTONES = 1L << 59;

    /**
     * Consecutive entries, and what follows them.
     *
     * @param complete whether they reach the log's end
     * @param trimmed whether the next entry is gone
     * @param ended whether that is because the space has been dropped
     */
    public record Reading(List<Entry> entries, boolean complete, boolean trimmed, boolean ended) {}

    /** A segment had no tombstone at some time after this one. */
    private record Sighting(long segment, long nanoTime) {}

    private final Cells cells;
    private final long space;
    private final int segmentSize;
    private final Duration notice;
    private final Consensus entries;
    private final Register saved;

    /** The entry after this object's last, until it is proposed. */
    private final AtomicLong owned = new AtomicLong();

    private volatile Sighting sighting = new Sighting(-1, 0);

    /**
     * @param segmentSize in entries. All processes must agree on it
     * @param notice how long a tombstone stands before cells are deleted. It spares most readers a look at it, and no commit depends
     *     on it
     */
    public Log(Cells cells, long space, int segmentSize, Duration notice) {
        this.cells = cells;
        this.space = space;
        this.segmentSize = segmentSize;
        this.notice = notice;
        this.entries = new Consensus(cells, space, SERIES);
        this.saved = new Register(space, Ring.savedCheckpoint(cells, space));
    }

    /** Where a reader starts. */
    public Checkpoint savedCheckpoint() {
        return Checkpoint.decode(saved.read());
    }

    /** Lets readers start at a checkpoint of the log, unless a later one is saved. Returns the later of the two. */
    public Checkpoint save(Checkpoint checkpoint) {
        return Checkpoint.decode(saved.update(
                stored -> stored.length > 0 && Checkpoint.decode(stored).sequence() >= checkpoint.sequence()
                        ? stored
                        : checkpoint.writeTo(new Bytes(64)).finish()));
    }

    /** Up to so many entries from one on. If there are none, it mostly takes one read. */
    public Reading read(long first, int count) {
        List<byte[]> values = entries.read(first, count);
        // Tombstones are written in order, so the first entry's answers for the rest.
        byte[] tombstone = values.isEmpty() ? recentTombstone(first) : tombstone(first);
        if (tombstone != null) {
            return new Reading(List.of(), false, true, Arrays.equals(tombstone, END));
        }
        List<Entry> read = values.stream()
                .takeWhile(value -> !Arrays.equals(value, END))
                .map(Entry::decode)
                .toList();
        boolean ended = read.size() < values.size();
        return new Reading(read, !ended && read.size() < count, ended, ended);
    }

    /**
     * False if another entry took the place. The entry before must have been read or appended.
     *
     * @throws OutcomeUnknownException if the cluster stays away
     */
    public boolean append(Entry entry) {
        long sequence = entry.sequence();
        if (recentTombstone(sequence) != null) {
            return false;
        }
        byte[] value = entry.encode();
        boolean won = Arrays.equals(entries.propose(sequence, value, owned.getAndSet(0) == sequence), value);
        try {
            byte[] tombstone = tombstone(sequence);
            if (tombstone != null && (won || !Arrays.equals(tombstone, END))) {
                throw new IllegalStateException("The log has been trimmed past entry " + entry.id());
            }
        } catch (IllegalStateException closedOrUnavailable) {
            throw Consensus.unknownOutcome(closedOrUnavailable);
        }
        owned.set(won ? sequence + 1 : 0);
        return won;
    }

    private byte @Nullable [] recentTombstone(long sequence) {
        Sighting last = sighting;
        return last.segment() == sequence / segmentSize && System.nanoTime() - last.nanoTime() < notice.toNanos()
                ? null
                : tombstone(sequence);
    }

    private byte @Nullable [] tombstone(long sequence) {
        Sighting now = new Sighting(sequence / segmentSize, System.nanoTime());
        byte[] tombstone = cells.get(tombstoneOf(now.segment()));
        if (tombstone == null) {
            sighting = now;
        }
        return tombstone;
    }

    /**
     * Gives up the segments that lie more than a segment before the saved checkpoint.
     *
     * @return whether a cell may be deleted now. It waits out the notice
     */
    public Predicate<Address> trim() {
        return bury(savedCheckpoint().sequence() / segmentSize - 1, Bytes.EMPTY);
    }

    private Predicate<Address> bury(long segments, byte[] tombstone) {
        long next = segments;
        while (next > 0 && cells.get(tombstoneOf(next - 1)) == null) {
            next--;
        }
        for (; next < segments; next++) {
            cells.putAll(Map.of(tombstoneOf(next), tombstone));
        }
        Deadline noticed = new Deadline(notice);
        return address -> {
            long sequence = entries.numberOf(address);
            boolean buried = sequence >= 0 && sequence < segments * segmentSize;
            while (buried && noticed.nanosLeft() > 0) {
                noticed.pause();
            }
            return buried;
        };
    }

    /**
     * Makes every later read and write fail, in every process. May be called twice.
     *
     * @return the place of the end, or an earlier one if the space is being erased
     */
    public long end() {
        long next = savedCheckpoint().sequence() + 1;
        while (true) {
            Reading reading = read(next, 64);
            next += reading.entries().size();
            if (reading.ended()) {
                return next;
            } else if (reading.trimmed()) {
                next = savedCheckpoint().sequence() + 1;
            } else if (reading.complete()) {
                entries.propose(next, END, false);
            }
        }
    }

    /** {@linkplain #end Ends} the space and frees its cells, but for the few bytes that tell a late process so. */
    public void erase() {
        Checkpoint last = savedCheckpoint();
        // Readers start at the end from now on, and so does an erasure that is tried again.
        long end =
                save(new Checkpoint(last.root(), last.number(), end() - 1, 0)).sequence() + 1;
        Predicate<Address> isBuried = bury(end / segmentSize + 1, END);
        Removal removal = new Removal(cells);
        Map<Address, byte[]> slots = new HashMap<>();
        cells.list(space, address -> {
            if (!address.isMutable() || isBuried.test(address)) {
                removal.add(address);
            } else if (Ring.isSlot(address)) {
                slots.put(address, END);
            }
        });
        cells.putAll(slots);
        removal.flush();
    }

    private Address tombstoneOf(long segment) {
        return Address.mutable(space, TOMBSTONES + segment);
    }
}
