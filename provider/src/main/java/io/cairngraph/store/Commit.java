package io.cairngraph.store;

import com.carrotsearch.hppc.LongLongHashMap;
import com.carrotsearch.hppc.cursors.LongLongCursor;
import io.cairngraph.codec.Counters;
import io.cairngraph.codec.Keys;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.LongUnaryOperator;

/** All that one commit does: ranges to delete, then writes, then counter changes, and the guards that must hold. */
public final class Commit {
    /** How a guard treats the commits that took the same guard after its {@code since}. */
    public enum Mode {
        /** Fails on an exclusive one, and leaves no trace for later commits. */
        CHECK,
        /** Fails on an exclusive one. */
        SHARED,
        /** Fails on an exclusive or a shared one. */
        EXCLUSIVE
    }

    /** A claim on a name that the caller makes up; it need not stand for a key. */
    public record Guard(long name, Mode mode, long since) {}

    private final UUID id = new UUID(
            ThreadLocalRandom.current().nextLong(), ThreadLocalRandom.current().nextLong());
    private final Writes writes = new Writes();
    private final List<KeyRange> deletedRanges = new ArrayList<>(0);
    private final LongLongHashMap counters = new LongLongHashMap();
    private final List<byte[]> records = new ArrayList<>(0);
    private final List<Guard> guards = new ArrayList<>();

    /** Lets a store that lost the answer find out whether it applied this commit. */
    public UUID id() {
        return id;
    }

    public Writes writes() {
        return writes;
    }

    /** Makes the commit's changes unknown, which empties every cache: for large deletions only. */
    public void deleteRange(KeyRange range) {
        deletedRanges.add(range);
    }

    /** Adds to one of {@link Counters}. Counters never conflict. */
    public void count(long counter, long delta) {
        counters.addTo(counter, delta);
    }

    /** Adds a value that the store keeps under the commit's number and its own position, as {@link Keys#feed} has it. */
    public void record(byte[] value) {
        records.add(value);
    }

    public List<byte[]> records() {
        return records;
    }

    /**
     * The counters as this commit leaves them, and its records, for a store to write after all else.
     *
     * @param stored gives a counter's value before the commit
     */
    public Writes totals(long number, LongUnaryOperator stored) {
        Writes totals = new Writes();
        for (LongLongCursor delta : counters) {
            if (delta.value == 0) {
                continue;
            }
            long total = stored.applyAsLong(delta.key) + delta.value;
            if (total == 0) {
                totals.delete(Keys.counter(delta.key));
            } else {
                totals.put(Keys.counter(delta.key), Counters.encode(total));
            }
        }
        for (int i = 0; i < records.size(); i++) {
            totals.put(Keys.feed(number, i), records.get(i));
        }
        return totals;
    }

    public void guard(long name, Mode mode, long since) {
        guards.add(new Guard(name, mode, since));
    }

    public List<KeyRange> deletedRanges() {
        return deletedRanges;
    }

    public LongLongHashMap counters() {
        return counters;
    }

    public List<Guard> guards() {
        return guards;
    }
}
