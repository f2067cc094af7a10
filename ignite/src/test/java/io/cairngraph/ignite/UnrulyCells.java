package io.cairngraph.ignite;

import io.cairngraph.Threads;
import io.cairngraph.UnavailableException;
import io.cairngraph.ignite.cell.Address;
import io.cairngraph.ignite.cell.Cells;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Semaphore;
import java.util.function.IntConsumer;
import java.util.stream.Stream;

/**
 * Does the worst that {@link Cells} allows: writes time out, and every write that passed its comparison is applied blindly at
 * later times. Processes run one at a time, and a seed decides before each cell which goes on, so some sleep through much.
 */
final class UnrulyCells extends MemoryCells {
    final Random random;

    private final List<Runnable> writes = new ArrayList<>();
    private final List<Semaphore> running = new ArrayList<>();
    private int stepsPerTurn;
    private Semaphore current;

    UnrulyCells(long seed) {
        this.random = new Random(seed);
    }

    /** Afterwards the cells behave. */
    void run(int count, IntConsumer process) {
        List<Semaphore> turns =
                Stream.generate(() -> new Semaphore(0)).limit(count).toList();
        running.addAll(turns);
        handOver();
        Threads.race(count, index -> {
            turns.get(index).acquireUninterruptibly();
            try {
                process.accept(index);
            } finally {
                running.remove(current);
                handOver();
            }
        });
    }

    private void handOver() {
        if (!running.isEmpty()) {
            current = running.get(random.nextInt(running.size()));
            // Nobody has patience, so it takes a long turn to end a duel.
            stepsPerTurn = 2 << (2 * random.nextInt(4));
            current.release();
        }
    }

    private boolean chance(int oneIn) {
        return !running.isEmpty() && random.nextInt(oneIn) == 0;
    }

    private void step() {
        if (chance(stepsPerTurn)) {
            Semaphore own = current;
            handOver();
            own.acquireUninterruptibly();
        }
        if (!writes.isEmpty() && chance(3)) {
            int age = random.nextInt(random.nextBoolean() ? writes.size() : Math.min(8, writes.size()));
            writes.get(writes.size() - 1 - age).run();
        }
    }

    private void write(Address address, byte[] value) {
        Runnable write = () -> super.putAll(Map.of(address, value));
        writes.add(write);
        if (chance(8)) {
            throw new UnavailableException("Replication timed out");
        }
        write.run();
    }

    @Override
    public byte[] get(Address address) {
        step();
        return super.get(address);
    }

    @Override
    public Map<Address, byte[]> getAll(Collection<Address> addresses) {
        Map<Address, byte[]> found = new HashMap<>();
        inAnyOrder(addresses).forEach(address -> found.compute(address, (same, absent) -> get(address)));
        return found;
    }

    @Override
    public void putAll(Map<Address, byte[]> values) {
        for (Address address : inAnyOrder(values.keySet())) {
            step();
            write(address, values.get(address));
        }
    }

    @Override
    public boolean replace(Address address, byte[] expected, byte[] value) {
        boolean matches = Arrays.equals(get(address), expected);
        if (matches) {
            write(address, value);
        }
        return matches;
    }

    @Override
    public void removeAll(Collection<Address> addresses) {
        for (Address address : inAnyOrder(addresses)) {
            step();
            Runnable removal = () -> super.removeAll(List.of(address));
            writes.add(removal);
            removal.run();
        }
    }

    private List<Address> inAnyOrder(Collection<Address> addresses) {
        List<Address> order = new ArrayList<>(addresses);
        order.sort(Comparator.comparing(Address::serial));
        Collections.shuffle(order, random);
        return order;
    }

    @Override
    public Duration patience() {
        return Duration.ZERO;
    }
}
