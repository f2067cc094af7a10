package io.cairngraph.ignite;

import io.cairngraph.ignite.cell.Address;
import io.cairngraph.ignite.cell.Cells;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** A cluster in the heap, which never fails. */
class MemoryCells implements Cells {
    private final Map<Address, byte[]> values = new ConcurrentHashMap<>();

    @Override
    public byte[] get(Address address) {
        return values.get(address);
    }

    @Override
    public Map<Address, byte[]> getAll(Collection<Address> addresses) {
        Map<Address, byte[]> found = new HashMap<>();
        addresses.forEach(address -> found.compute(address, (same, absent) -> values.get(address)));
        return found;
    }

    @Override
    public void putAll(Map<Address, byte[]> more) {
        values.putAll(more);
    }

    @Override
    public boolean replace(Address address, byte[] expected, byte[] value) {
        byte[] found = values.get(address);
        return Arrays.equals(found, expected)
                && (found == null ? values.putIfAbsent(address, value) == null : values.replace(address, found, value));
    }

    @Override
    public void removeAll(Collection<Address> addresses) {
        addresses.forEach(values::remove);
    }

    @Override
    public void list(long space, Consumer<Address> receiver) {
        values.keySet().stream().filter(address -> address.space() == space).forEach(receiver);
    }

    long countBesidePages() {
        return values.keySet().stream().filter(Address::isMutable).count();
    }

    long pageBytes() {
        return values.entrySet().stream()
                .filter(cell -> !cell.getKey().isMutable())
                .mapToLong(cell -> cell.getValue().length)
                .sum();
    }

    @Override
    public List<Map<String, Object>> health() {
        return List.of();
    }

    @Override
    public Duration timeout() {
        return Duration.ofMinutes(2);
    }

    @Override
    public long roundTrips() {
        return 0;
    }

    @Override
    public void close() {}
}
