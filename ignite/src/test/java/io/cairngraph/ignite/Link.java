package io.cairngraph.ignite;

import io.cairngraph.UnavailableException;
import io.cairngraph.ignite.cell.Address;
import io.cairngraph.ignite.cell.Cells;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** One process's way to a cluster, in the heap or of real nodes. A test can cut it, or lose answers on it. */
class Link implements Cells {
    /** What becomes of an attempt to write cells that are no pages. */
    enum Fate {
        ANSWERED,
        LOST_ON_THE_WAY,
        APPLIED_BUT_NOT_ANSWERED,
        /** It is compared now, times out, and is applied during some later call whatever the cell then holds. */
        DELAYED
    }

    private static final ThreadLocal<Long> OF_THREAD = ThreadLocal.withInitial(() -> 0L);

    volatile boolean cutOff;
    volatile boolean losesRemovals;
    volatile Supplier<Fate> fates = () -> Fate.ANSWERED;

    volatile Address lastWritten;

    private final Cells cluster;
    private final Runnable onClose;
    private final Queue<Runnable> delayed = new ConcurrentLinkedQueue<>();
    private final AtomicLong roundTrips = new AtomicLong();
    private final AtomicBoolean closed = new AtomicBoolean();

    Link(Cells cluster, Runnable onClose) {
        this.cluster = cluster;
        this.onClose = onClose;
    }

    static long roundTripsOfThisThread() {
        return OF_THREAD.get();
    }

    private Cells travel() {
        OF_THREAD.set(OF_THREAD.get() + 1);
        if (closed.get()) {
            throw new IllegalStateException("The graph is closed");
        }
        if (cutOff) {
            throw new UnavailableException("cut off");
        }
        Runnable late = roundTrips.incrementAndGet() % 3 == 0 ? delayed.poll() : null;
        if (late != null) {
            late.run();
        }
        return cluster;
    }

    @Override
    public byte[] get(Address address) {
        return travel().get(address);
    }

    @Override
    public Map<Address, byte[]> getAll(Collection<Address> addresses) {
        return travel().getAll(addresses);
    }

    @Override
    public void putAll(Map<Address, byte[]> more) {
        if (more.isEmpty() || !more.keySet().stream().allMatch(Address::isMutable)) {
            travel().putAll(more);
            return;
        }
        BooleanSupplier put = () -> {
            cluster.putAll(more);
            return true;
        };
        while (attempt(more, put, () -> true).isEmpty()) {
            // As the real client, it tries again.
        }
    }

    @Override
    public boolean replace(Address address, byte[] expected, byte[] value) {
        return attempt(
                        Map.of(address, value),
                        () -> cluster.replace(address, expected, value),
                        () -> Arrays.equals(cluster.get(address), expected))
                .orElseThrow(() -> new UnavailableException("no answer"));
    }

    private Optional<Boolean> attempt(Map<Address, byte[]> values, BooleanSupplier write, BooleanSupplier compare) {
        travel();
        lastWritten = values.keySet().iterator().next();
        switch (fates.get()) {
            case ANSWERED -> {
                return Optional.of(write.getAsBoolean());
            }
            case APPLIED_BUT_NOT_ANSWERED -> {
                boolean unused = write.getAsBoolean();
            }
            case DELAYED -> {
                if (compare.getAsBoolean()) {
                    delayed.add(() -> cluster.putAll(values));
                }
            }
            case LOST_ON_THE_WAY -> {}
        }
        return Optional.empty();
    }

    /** Returns how many writes were still on their way. */
    int applyDelayed() {
        int count = 0;
        for (Runnable late; (late = delayed.poll()) != null; count++) {
            late.run();
        }
        return count;
    }

    @Override
    public void removeAll(Collection<Address> addresses) {
        travel().removeAll(losesRemovals ? List.of() : addresses);
    }

    @Override
    public void list(long space, Consumer<Address> receiver) {
        travel().list(space, receiver);
    }

    @Override
    public List<Map<String, Object>> health() {
        return cluster.health();
    }

    @Override
    public Duration timeout() {
        return cluster.timeout();
    }

    @Override
    public Duration patience() {
        return cluster.patience();
    }

    @Override
    public long roundTrips() {
        return roundTrips.get();
    }

    @Override
    public void close() {
        if (!closed.getAndSet(true)) {
            onClose.run();
        }
    }
}
