package io.cairngraph.ignite.cell;

import io.cairngraph.UnavailableException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Durable, replicated values. Safe for many threads. A call ignores interrupts, and throws {@link UnavailableException} once it has
 * tried for the {@link #timeout}.
 *
 * <p>A write that has returned or been read is there for every later read. But <em>any write may be applied again, at any later
 * time, without its comparison</em>, and one that failed may be applied for the first time. Ignite compares on the primary under a
 * lock, and replicates only the new row. It gives the lock up when replication times out, and sends the row again when an answer
 * is slow. {@link Consensus} builds on what is left.
 */
public interface Cells extends AutoCloseable {
    byte @Nullable [] get(Address address);

    /** One batch of concurrent requests. The result leaves out what is missing. */
    Map<Address, byte[]> getAll(Collection<Address> addresses);

    void putAll(Map<Address, byte[]> values);

    /** One attempt at a compare-and-set. Of all that expect a cell to be absent, at most one returns true until it is removed. */
    boolean replace(Address address, byte @Nullable [] expected, byte[] value);

    void removeAll(Collection<Address> addresses);

    /**
     * Hands over every address of a space as it is read, in any order. It may leave out what was written in the last
     * moments. The receiver may change cells.
     */
    void list(long space, Consumer<Address> receiver);

    /** The state of each partition, as maps of standard types. */
    List<Map<String, Object>> health();

    Duration timeout();

    /** How long another process's write is waited for at first, before that process is taken to have stalled. */
    default Duration patience() {
        return Duration.ofMillis(50);
    }

    /** How often a caller has waited for the cluster. */
    long roundTrips();

    @Override
    void close();
}
