package io.cairngraph.server.execution;

import com.sun.management.ThreadMXBean;
import io.cairngraph.server.query.RequestException;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode;

/**
 * Stops a query that holds too much of the heap. The JVM does not say what a thread keeps alive, so two upper bounds
 * stand in: the bytes that the thread has allocated, and the growth of the live heap while it ran. A query is stopped
 * when both pass its limit, or when it has allocated the most and the heap is nearly full. Short queries are never
 * looked at, and so pay nothing. Used by one thread.
 */
final class MemoryGuard {
    private static final double NEARLY_FULL = 0.85;
    /** Collections that the guard asks for take at most a tenth of the time. */
    private static final int REST_PER_COLLECTION = 9;

    private record Baseline(long allocated, long liveHeap) {}

    private final ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
    private final List<GarbageCollectorMXBean> collectors = ManagementFactory.getGarbageCollectorMXBeans();
    private final Runtime runtime = Runtime.getRuntime();
    private final long limit;
    private Map<RunningQuery, Baseline> baselines = Map.of();
    private long collections;
    /** The heap in use just after the last collection, which may still include garbage of the old generation. */
    private long liveHeap = usedHeap();

    private long nextCollection = System.nanoTime();

    MemoryGuard(long limit) {
        this.limit = limit;
    }

    void check(Collection<RunningQuery> running) {
        long count = collectors.stream()
                .mapToLong(GarbageCollectorMXBean::getCollectionCount)
                .sum();
        long before = liveHeap;
        if (count != collections) {
            collections = count;
            liveHeap = usedHeap();
        }
        Map<RunningQuery, Baseline> next = new HashMap<>();
        RunningQuery largest = null;
        long most = 0;
        boolean releasing = false;
        for (RunningQuery query : running) {
            if (query.isSending()) {
                continue;
            }
            long allocated = threads.getThreadAllocatedBytes(query.thread().getId());
            Baseline baseline = baselines.getOrDefault(query, new Baseline(allocated, before));
            next.put(query, new Baseline(baseline.allocated(), Math.min(baseline.liveHeap(), liveHeap)));
            if (allocated - baseline.allocated() > most) {
                most = allocated - baseline.allocated();
                largest = query;
                releasing = query.isCancelled();
            }
        }
        baselines = next;
        if (largest != null && !releasing) {
            judge(
                    largest,
                    most,
                    next.getOrDefault(largest, new Baseline(0, before)).liveHeap());
        }
    }

    private void judge(RunningQuery query, long allocated, long heapBefore) {
        if (!isOver(allocated, heapBefore)) {
            return;
        }
        long start = System.nanoTime();
        if (start - nextCollection < 0) {
            return;
        }
        // Only a full collection tells garbage from what is held.
        System.gc();
        liveHeap = usedHeap();
        long end = System.nanoTime();
        if (isOver(allocated, heapBefore)) {
            if (liveHeap <= runtime.maxMemory() * NEARLY_FULL || !stopStalled()) {
                query.cancel(outOfMemory(limit));
            }
        } else {
            nextCollection = end + REST_PER_COLLECTION * (end - start);
        }
    }

    /** What fills the heap may be many queries that each hold a little, and wait for clients that do not read. */
    private boolean stopStalled() {
        List<RunningQuery> stalled = baselines.keySet().stream()
                .filter(query -> !query.isCancelled() && query.caller().link().isStalled())
                .toList();
        stalled.forEach(query -> query.cancel(outOfMemory(limit)));
        return !stalled.isEmpty();
    }

    private boolean isOver(long allocated, long heapBefore) {
        long held = Math.min(allocated, liveHeap - heapBefore);
        return held > limit || (liveHeap > runtime.maxMemory() * NEARLY_FULL && held > runtime.maxMemory() / 100);
    }

    static RequestException outOfMemory(long limit) {
        return RequestException.overLimit(
                ResponseStatusCode.SERVER_ERROR,
                "The query needs more memory than is free, or more than " + (limit >> 20) + " MiB",
                "queryMemory");
    }

    private long usedHeap() {
        return runtime.totalMemory() - runtime.freeMemory();
    }
}
