package io.cairngraph.ignite.cell;

import io.cairngraph.UnavailableException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Durable, replicated values. Each cell is linearizable, and nothing is promised across cells. Safe for many threads.
 * A call ignores interrupts, and throws {@link UnavailableException} once it has tried for the {@link #timeout}.
 */
public interface Cells extends AutoCloseable {
    byte @Nullable [] get(Address address);

    /** One batch of concurrent requests. The result leaves out what is missing. */
    Map<Address, byte[]> getAll(Collection<Address> addresses);

    void putAll(Map<Address, byte[]> values);

    /** One attempt at a compare-and-set. If it throws, it may have been applied, or may still be. */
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

    /** How often a caller has waited for the cluster. */
    long roundTrips();

    @Override
    void close();
}
