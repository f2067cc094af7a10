package io.cairngraph.ignite;

import io.cairngraph.Settings;
import io.cairngraph.TestHome;
import io.cairngraph.ignite.cell.Address;
import io.cairngraph.ignite.cell.Cells;
import io.cairngraph.ignite.store.CellCluster;
import io.cairngraph.ignite.store.Tuning;
import io.cairngraph.store.Cluster;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.apache.commons.configuration2.Configuration;

/**
 * Puts the tests' graphs on a cluster: the nodes that {@code -Dcairn.test.nodes} names, or else cells in the heap. Pages
 * and the log are tiny, so that a small graph has a deep tree, many checkpoints and sweeps.
 */
public final class TestCluster implements TestHome, Cluster.Connector {
    public static final String NODES = System.getProperty("cairn.test.nodes", "");

    /** The long timeout outlasts a machine so slow that a node is given up and starts again. */
    private static final Map<String, String> SETTINGS =
            Map.of(IgniteSettings.NODES, NODES.isEmpty() ? "heap:1" : NODES, IgniteSettings.TIMEOUT, "180");

    private static final Map<String, Cells> HEAPS = new ConcurrentHashMap<>();
    private static final Map<IgniteSettings, Queue<Cells>> IDLE = new ConcurrentHashMap<>();
    private static final Map<Path, String> SPACES = new ConcurrentHashMap<>();
    private static final AtomicReference<Link> LAST_LINK = new AtomicReference<>();

    public static final Tuning TUNING = NODES.isEmpty()
            ? new Tuning(
                    64,
                    200,
                    16 << 10,
                    64 << 10,
                    512,
                    Duration.ofMillis(20),
                    Duration.ofSeconds(1),
                    Duration.ofSeconds(1))
            : new Tuning(
                    512,
                    1024,
                    64 << 10,
                    1 << 20,
                    512,
                    Duration.ofMillis(500),
                    Duration.ofSeconds(8),
                    Duration.ofSeconds(10));

    /** The caller closes it. */
    public static Cluster connect(Path scratch) {
        return new TestCluster().connect(SETTINGS, scratch, 4 << 20);
    }

    /** That of the connection that was made last. */
    static Link lastLink() {
        return LAST_LINK.get();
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
        Cells cells = borrow(checked);
        Link link = new Link(cells, () -> idle(checked).add(cells));
        LAST_LINK.set(link);
        return new CellCluster(link, scratch, cacheBytes, checked.staleness(), TUNING);
    }

    @Override
    public void configure(Configuration configuration, Path folder) {
        configuration.setProperty(Settings.STORE, name());
        SETTINGS.forEach(configuration::setProperty);
        configuration.setProperty(Settings.SPACE, SPACES.computeIfAbsent(folder, any -> newSpaceName()));
    }

    @Override
    public void delete(Path folder) {
        String space = SPACES.get(folder);
        if (space != null) {
            IgniteSettings settings = IgniteSettings.of(SETTINGS);
            Cells cells = borrow(settings);
            Link link = new Link(cells, () -> idle(settings).add(cells)) {
                /** Listing a space's cells takes half a second, so they are left behind. */
                @Override
                public void list(long any, Consumer<Address> receiver) {}
            };
            try (Cluster cluster = new CellCluster(link, folder, 0, Duration.ZERO, TUNING)) {
                if (cluster.spaceNames().contains(space)) {
                    cluster.drop(space);
                }
            }
        }
    }

    /** Connecting takes longer than most tests, so a client that was closed serves the next graph. */
    private static Cells borrow(IgniteSettings settings) {
        return Objects.requireNonNullElseGet(
                idle(settings).poll(), () -> NODES.isEmpty() ? heap(settings) : IgniteCells.connect(settings));
    }

    /** Each list of nodes stands for a cluster of its own. */
    static Cells heap(IgniteSettings settings) {
        return HEAPS.computeIfAbsent(settings.nodes().toString(), any -> new MemoryCells());
    }

    private static Queue<Cells> idle(IgniteSettings settings) {
        return IDLE.computeIfAbsent(settings, any -> new ConcurrentLinkedQueue<>());
    }
}
