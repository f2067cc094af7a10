package io.cairngraph.server.monitor;

import io.cairngraph.CairnGraph;
import io.cairngraph.engine.cache.Memory;
import io.cairngraph.store.Store;
import io.cairngraph.structure.Internals;
import io.prometheus.metrics.model.snapshots.Labels;
import java.lang.management.ManagementFactory;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** The figures of the spaces and of the process. None of them reads any data. */
public final class GraphMetrics {
    private static final Set<String> COUNTERS = Set.of(
            "commits", "conflicts", "syncs", "gets", "scans", "roundTrips", "pagesRead", "checkpoints", "pagesSwept");

    /** Figures that do not depend on the kind of store. */
    private static final Pattern OF_THE_GRAPH = Pattern.compile("commits|conflicts|archive.*|standby.*");

    private GraphMetrics() {}

    public static void addTo(Readings page, Map<String, CairnGraph> graphs) {
        graphs.forEach((space, graph) -> addStore(
                page, Labels.of("space", space), Internals.of(graph).engine().store()));
        graphs.values().stream().findAny().ifPresent(graph -> {
            // All spaces share one budget.
            Memory memory = Internals.of(graph).engine().memory();
            addCache(page, "heap", memory.heapUsed(), memory.heapBytes());
            addCache(
                    page,
                    "rocksdb",
                    memory.nativeMemory().used(),
                    memory.nativeMemory().capacity());
        });
        page.gauge(
                "jvm_heap_used_bytes",
                Labels.EMPTY,
                ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
        page.gauge(
                "jvm_threads", Labels.EMPTY, ManagementFactory.getThreadMXBean().getThreadCount());
    }

    private static void addStore(Readings page, Labels space, Store store) {
        String kind = "cairn_" + store.upkeep().kind() + "_";
        store.upkeep().statistics().forEach((statistic, value) -> {
            String name = (OF_THE_GRAPH.matcher(statistic).matches() ? "cairn_" : kind)
                    + statistic.replaceAll("([A-Z])", "_$1").toLowerCase(Locale.ROOT);
            if (COUNTERS.contains(statistic)) {
                page.counter(name + "_total", space, value);
            } else {
                page.gauge(name, space, value);
            }
        });
    }

    private static void addCache(Readings page, String cache, long used, long limit) {
        page.gauge("cairn_cache_used_bytes", Labels.of("cache", cache), used);
        page.gauge("cairn_cache_limit_bytes", Labels.of("cache", cache), limit);
    }
}
