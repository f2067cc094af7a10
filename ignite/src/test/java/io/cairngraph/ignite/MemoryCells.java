package io.cairngraph.ignite;

import io.cairngraph.UnavailableException;
import io.cairngraph.ignite.cell.Address;
import io.cairngraph.ignite.cell.Cells;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** Cells in the heap, as one process sees them. A test can cut that process off, or lose its answers. */
public final class MemoryCells implements Cells {
    /** What becomes of a compare-and-set. */
    public enum Fate {
        ANSWERED,
        LOST_ON_THE_WAY,
        APPLIED_BUT_NOT_ANSWERED,
        /** It is applied, if it still can be, during some later call. */
        DELAYED
    }

    private static final ThreadLocal<Long> OF_THREAD = ThreadLocal.withInitial(() -> 0L);

    public volatile boolean cutOff;
    public volatile Supplier<Fate> fates = () -> Fate.ANSWERED;

    private final Map<Address, byte[]> values;
    private final Duration timeout;
    private final Queue<Runnable> delayed = new ConcurrentLinkedQueue<>();
    private final AtomicLong roundTrips = new AtomicLong();

    /** @param values a concurrent map, which all processes of the cluster share */
    public MemoryCells(Map<Address, byte[]> values, Duration timeout) {
        this.values = values;
        this.timeout = timeout;
    }

    static long roundTripsOfThisThread() {
        return OF_THREAD.get();
    }

    private void travel() {
        OF_THREAD.set(OF_THREAD.get() + 1);
        if (cutOff) {
            throw new UnavailableException("cut off");
        }
        Runnable late = roundTrips.incrementAndGet() % 3 == 0 ? delayed.poll() : null;
        if (late != null) {
            late.run();
        }
    }

    @Override
    public byte[] get(Address address) {
        travel();
        return values.get(address);
    }

    @Override
    public Map<Address, byte[]> getAll(Collection<Address> addresses) {
        travel();
        Map<Address, byte[]> found = new HashMap<>();
        addresses.forEach(address -> found.compute(address, (same, absent) -> values.get(address)));
        return found;
    }

    @Override
    public void putAll(Map<Address, byte[]> more) {
        travel();
        values.putAll(more);
    }

    @Override
    public boolean replace(Address address, byte[] expected, byte[] value) {
        travel();

        switch (fates.get()) {
            case ANSWERED -> {
                return swap(address, expected, value);
            }
            case APPLIED_BUT_NOT_ANSWERED -> swap(address, expected, value);
            case DELAYED -> delayed.add(() -> swap(address, expected, value));
            case LOST_ON_THE_WAY -> {}
        }
        throw new UnavailableException("no answer");
    }

    private boolean swap(Address address, byte[] expected, byte[] value) {
        byte[] found = values.get(address);
        return Arrays.equals(found, expected)
                && (found == null ? values.putIfAbsent(address, value) == null : values.replace(address, found, value));
    }

    @Override
    public void removeAll(Collection<Address> addresses) {
        travel();
        addresses.forEach(values::remove);
    }

    @Override
    public List<Address> list(long space) {
        travel();
        return values.keySet().stream()
                .filter(address -> address.space() == space)
                .toList();
    }

    @Override
    public List<Map<String, Object>> health() {
        return List.of();
    }

    @Override
    public Duration timeout() {
        return timeout;
    }

    @Override
    public long roundTrips() {
        return roundTrips.get();
    }

    @Override
    public void close() {
        cutOff = true;
    }
}
