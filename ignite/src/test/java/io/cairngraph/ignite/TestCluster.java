package io.cairngraph.ignite;

import io.cairngraph.Settings;
import io.cairngraph.TestHome;
import io.cairngraph.ignite.cell.Address;
import io.cairngraph.ignite.cell.Cells;
import io.cairngraph.ignite.store.CellCluster;
import io.cairngraph.ignite.store.Tuning;
import io.cairngraph.store.Cluster;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.apache.commons.configuration2.Configuration;

/**
 * Puts the tests' graphs on a cluster: the nodes that {@code -Dcairn.test.nodes} names, or else cells in the heap. Pages
 * and the log are tiny, so that a small graph has a deep tree, many checkpoints and sweeps.
 */
public final class TestCluster implements TestHome, Cluster.Connector {
    public static final String NODES = System.getProperty("cairn.test.nodes", "");

    private static final String ADDRESSES = NODES.isEmpty() ? "heap:1" : NODES;
    private static final Map<Address, byte[]> HEAP = new ConcurrentHashMap<>();
    private static final Map<IgniteSettings, Queue<Cells>> IDLE = new ConcurrentHashMap<>();
    private static final Map<Path, String> SPACES = new ConcurrentHashMap<>();
    private static final AtomicReference<MemoryCells> LAST_CELLS = new AtomicReference<>();

    public static final Tuning TUNING = NODES.isEmpty()
            ? new Tuning(
                    64, 200, 16 << 10, 64 << 10, Duration.ofMillis(20), Duration.ofSeconds(1), Duration.ofSeconds(1))
            : new Tuning(
                    512,
                    1024,
                    64 << 10,
                    1 << 20,
                    Duration.ofMillis(500),
                    Duration.ofSeconds(8),
                    Duration.ofSeconds(10));

    /** The caller closes it. */
    public static Cluster connect(Path scratch) {
        return new TestCluster().connect(Map.of(IgniteSettings.NODES, ADDRESSES), scratch, 4 << 20);
    }

    /** The cells of the connection that was made last, unless there are real nodes. */
    public static MemoryCells lastCells() {
        return LAST_CELLS.get();
    }

    public static String newSpaceName() {
        return "test" + UUID.randomUUID().toString().replace("-", "");
    }

    @Override
    public String name() {
        return "ignite";
    }

    @Override
    public Cluster connect(Map<String, String> settings, Path scratch, long cacheBytes) {
        IgniteSettings checked = IgniteSettings.of(settings);
        return new CellCluster(cellsFor(checked), scratch, cacheBytes, checked.staleness(), TUNING);
    }

    @Override
    public void configure(Configuration configuration, Path folder) {
        configuration.setProperty(Settings.STORE, name());
        configuration.setProperty(IgniteSettings.NODES, ADDRESSES);
        configuration.setProperty(Settings.SPACE, SPACES.computeIfAbsent(folder, any -> newSpaceName()));
    }

    @Override
    public void delete(Path folder) {
        String space = SPACES.get(folder);
        if (space != null) {
            // Listing a space's cells takes half a second, so they are left behind.
            Cells cells =
                    overriding(cellsFor(IgniteSettings.of(Map.of(IgniteSettings.NODES, ADDRESSES))), "list", List::of);
            try (Cluster cluster = new CellCluster(cells, folder, 0, Duration.ZERO, TUNING)) {
                if (cluster.spaceNames().contains(space)) {
                    cluster.drop(space);
                }
            }
        }
    }

    private static Cells cellsFor(IgniteSettings settings) {
        return NODES.isEmpty()
                ? LAST_CELLS.updateAndGet(any -> new MemoryCells(HEAP, Duration.ofSeconds(10)))
                : borrow(settings);
    }

    /** Connecting takes longer than most tests, so a client that was closed serves the next graph. */
    private static Cells borrow(IgniteSettings settings) {
        Queue<Cells> idle = IDLE.computeIfAbsent(settings, any -> new ConcurrentLinkedQueue<>());
        Cells cells = Objects.requireNonNullElseGet(idle.poll(), () -> IgniteCells.connect(settings));
        return overriding(cells, "close", () -> idle.add(cells));
    }

    private static Cells overriding(Cells cells, String name, Supplier<Object> instead) {
        return (Cells) Proxy.newProxyInstance(
                Cells.class.getClassLoader(), new Class<?>[] {Cells.class}, (proxy, method, arguments) -> {
                    try {
                        return method.getName().equals(name) ? instead.get() : method.invoke(cells, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
    }
}
