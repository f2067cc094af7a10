package io.cairngraph.ignite;

import io.cairngraph.ignite.cell.Address;
import io.cairngraph.ignite.cell.Cells;
import io.cairngraph.ignite.cell.Deadline;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.ignite.table.RecordView;
import org.apache.ignite.table.Table;
import org.apache.ignite.table.Tuple;
import org.apache.ignite.table.partition.Partition;
import org.jspecify.annotations.Nullable;

/**
 * Cells as the rows of one table. Every request stays within one partition, where Ignite needs no second phase
 * and commits in one Raft round. SQL, whose every statement waits for the cluster's clock, only lists cells.
 */
public final class IgniteCells implements Cells {
    private static final String VALUE = "CONTENT";
    private static final int ROWS_PER_REQUEST = 128;
    private static final int BYTES_PER_REQUEST = 1 << 20;
    private static final int REQUESTS_AT_ONCE = 64;
    private static final Duration PROMPTLY = Duration.ofMillis(500);
    private static final Duration PER_REQUEST = Duration.ofMillis(75);
    private static final long SLOWEST_COUNTED = TimeUnit.MILLISECONDS.toNanos(250);

    private final Connection connection;
    private final Table table;
    private final RecordView<Tuple> rows;
    private final Map<Integer, Partition> partitionOfPlace = new ConcurrentHashMap<>();

    /** A running mean over the writes that are no pages. A lost update of it does no harm. */
    private volatile long writeNanos;

    private IgniteCells(Connection connection, Table table) {
        this.connection = connection;
        this.table = table;
        this.rows = table.recordView();
    }

    /** Makes the zone and the table if the cluster has none. */
    public static IgniteCells connect(IgniteSettings settings) {
        Connection connection = new Connection(settings);
        try {
            return new IgniteCells(connection, new Zone(connection).table(settings));
        } catch (RuntimeException e) {
            connection.close();
            throw e;
        }
    }

    @Override
    public byte @Nullable [] get(Address address) {
        Tuple row = connection.retrying(() -> rows.getAsync(null, key(address)), firstAttempt(1));
        return row == null ? null : row.value(VALUE);
    }

    @Override
    public Map<Address, byte[]> getAll(Collection<Address> addresses) {
        if (addresses.size() == 1) {
            Address only = addresses.iterator().next();
            byte[] value = get(only);
            return value == null ? Map.of() : Map.of(only, value);
        }
        Map<Address, byte[]> found = new ConcurrentHashMap<>();
        if (addresses.stream().anyMatch(Address::isMutable)) {
            // A client's batch locks its rows, which would get in a writer's way. A single read takes no lock.
            inWaves(
                    List.copyOf(addresses),
                    address -> rows.getAsync(null, key(address))
                            .thenAccept(row ->
                                    found.compute(address, (same, any) -> row == null ? null : row.value(VALUE))));
            return found;
        }
        inRequests(
                addresses,
                address -> 0,
                request -> rows.getAllAsync(null, keys(request))
                        .thenAccept(answer -> answer.stream()
                                .filter(Objects::nonNull)
                                .forEach(row -> found.put(addressOf(row), row.value(VALUE)))));
        return found;
    }

    @Override
    public void putAll(Map<Address, byte[]> values) {
        long start = System.nanoTime();
        Function<Address, byte[]> valueOf = address -> Objects.requireNonNull(values.get(address));
        inRequests(
                values.keySet(),
                address -> valueOf.apply(address).length,
                request -> rows.upsertAllAsync(
                        null,
                        request.stream()
                                .map(address -> row(address, valueOf.apply(address)))
                                .toList()));
        if (values.keySet().stream().anyMatch(Address::isMutable)) {
            noteWrite(start);
        }
    }

    private void noteWrite(long start) {
        long mean = writeNanos;
        writeNanos = mean + (Math.min(System.nanoTime() - start, SLOWEST_COUNTED) - mean) / 8;
    }

    /** A node does not fail a request that it has passed on to one that then died. So what takes this long is sent again. */
    private Duration firstAttempt(int requests) {
        return ObjectUtils.min(
                connection.briefly(),
                PROMPTLY.plus(patience().multipliedBy(2)).plus(PER_REQUEST.multipliedBy(requests)));
    }

    /** Several writes, since a rival may be queueing behind others. */
    @Override
    public Duration patience() {
        return Cells.super.patience().plusNanos(8 * writeNanos);
    }

    @Override
    public boolean replace(Address address, byte @Nullable [] expected, byte[] value) {
        long start = System.nanoTime();
        try {
            return connection.once(
                    () -> expected == null
                            ? rows.insertAsync(null, row(address, value))
                            : rows.replaceAsync(null, row(address, expected), row(address, value)),
                    new Deadline(firstAttempt(1)));
        } finally {
            noteWrite(start);
        }
    }

    @Override
    public void removeAll(Collection<Address> addresses) {
        inRequests(addresses, address -> 0, request -> rows.deleteAllAsync(null, keys(request)));
    }

    private void inRequests(
            Collection<Address> addresses,
            ToIntFunction<Address> bytesOf,
            Function<List<Address>, CompletableFuture<?>> send) {
        List<List<Address>> requests = new ArrayList<>();
        for (List<Address> neighbours : addresses.stream()
                .collect(Collectors.groupingBy(this::partitionOf))
                .values()) {
            List<Address> request = new ArrayList<>();
            int bytes = 0;
            for (Address address : neighbours) {
                if (request.size() == ROWS_PER_REQUEST || bytes >= BYTES_PER_REQUEST) {
                    requests.add(request);
                    request = new ArrayList<>();
                    bytes = 0;
                }
                request.add(address);
                bytes += bytesOf.applyAsInt(address);
            }
            requests.add(request);
        }
        inWaves(requests, send);
    }

    private <T> void inWaves(List<T> requests, Function<T, CompletableFuture<?>> send) {
        for (int from = 0; from < requests.size(); from += REQUESTS_AT_ONCE) {
            List<T> wave = requests.subList(from, Math.min(requests.size(), from + REQUESTS_AT_ONCE));
            connection.retrying(
                    () -> CompletableFuture.allOf(wave.stream().map(send).toArray(CompletableFuture<?>[]::new)),
                    firstAttempt(wave.size()));
        }
    }

    /** The client works it out from a hash, once it knows the number of partitions. */
    private Partition partitionOf(Address address) {
        Partition partition = partitionOfPlace.get(address.place());
        if (partition == null) {
            partition = connection.retrying(() -> table.partitionManager().partitionAsync(key(address)));
            connection.roundTrips.decrement();
            partitionOfPlace.put(address.place(), partition);
        }
        return partition;
    }

    @Override
    public void list(long space, Consumer<Address> receiver) {
        connection.scan(
                "SELECT space, place, writer, serial FROM " + Zone.TABLE + " WHERE space = ?",
                row -> receiver.accept(addressOf(row)),
                space);
    }

    @Override
    public List<Map<String, Object>> health() {
        return new Zone(connection).health();
    }

    @Override
    public Duration timeout() {
        return connection.timeout;
    }

    @Override
    public long roundTrips() {
        return connection.roundTrips.sum();
    }

    static Tuple key(Address address) {
        return Tuple.create()
                .set("SPACE", address.space())
                .set("PLACE", address.place())
                .set("WRITER", address.writer())
                .set("SERIAL", address.serial());
    }

    private static List<Tuple> keys(List<Address> addresses) {
        return addresses.stream().map(IgniteCells::key).toList();
    }

    private static Tuple row(Address address, byte[] value) {
        return key(address).set(VALUE, value);
    }

    private static Address addressOf(Tuple row) {
        return new Address(
                row.longValue("SPACE"), row.intValue("PLACE"), row.longValue("WRITER"), row.longValue("SERIAL"));
    }

    @Override
    public void close() {
        connection.close();
    }
}
