package io.cairngraph.server.monitor;

import io.cairngraph.CairnGraph;
import io.cairngraph.engine.cache.Memory;
import io.cairngraph.structure.Internals;
import java.lang.management.ManagementFactory;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The figures of the spaces and of the process. None of them reads any data. */
public final class GraphMetrics {
    private static final Set<String> COUNTERS = Set.of(
            "commits", "conflicts", "syncs", "gets", "scans", "roundTrips", "pagesRead", "checkpoints", "pagesSwept");
    private static final Set<String> OF_TRANSACTIONS = Set.of("commits", "conflicts");

    private GraphMetrics() {}

    public static void addTo(Exposition page, Map<String, CairnGraph> graphs) {
        graphs.forEach((space, graph) -> Internals.of(graph)
                .engine()
                .store()
                .upkeep()
                .statistics()
                .forEach((name, value) -> page.add(metricOf(name, graph), "space", space, value)));
        graphs.values().stream().findAny().ifPresent(graph -> {
            // All spaces share one budget.
            Memory memory = Internals.of(graph).engine().memory();
            page.add("cairn_cache_used_bytes", "cache", "heap", memory.heapUsed());
            page.add("cairn_cache_limit_bytes", "cache", "heap", memory.heapBytes());
            page.add(
                    "cairn_cache_used_bytes",
                    "cache",
                    "rocksdb",
                    memory.nativeMemory().used());
            page.add(
                    "cairn_cache_limit_bytes",
                    "cache",
                    "rocksdb",
                    memory.nativeMemory().capacity());
        });
        page.add(
                "jvm_heap_used_bytes",
                ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
        page.add("jvm_threads", ManagementFactory.getThreadMXBean().getThreadCount());
    }

    private static String metricOf(String statistic, CairnGraph graph) {
        String store = Internals.of(graph).engine().store().isShared() ? "cairn_cluster_" : "cairn_rocksdb_";
        String words = statistic.replaceAll("([A-Z])", "_$1").toLowerCase(Locale.ROOT);
        return (OF_TRANSACTIONS.contains(statistic) ? "cairn_" : store)
                + words
                + (COUNTERS.contains(statistic) ? "_total" : "");
    }
}
