package io.cairngraph.engine.cache;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntIntHashMap;
import io.cairngraph.catalog.Ordinals;
import io.cairngraph.codec.Keys;
import io.cairngraph.store.KeyRange;
import io.cairngraph.store.Snapshot;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A transaction's snapshot of a remote store, which fetches a frontier in batches. It is told which vertices the
 * transaction has reached. When the row or the edges of one must be read from the store, it fetches the same for those
 * that were reached after it. So operators and stock steps go on reading one vertex at a time, and a hop still takes a
 * round trip for each batch. Batches grow, so a traversal that stops early wastes little. Safe for many threads.
 */
public final class Lookahead implements Snapshot {
    private static final int FIRST_BATCH = 64;
    private static final int LARGEST_BATCH = 4096;
    private static final int MAX_RUNS = 1 << 16;
    private static final int MAX_VERTICES = 1 << 20;

    /** What is read of a vertex; any other value is a signed edge type. */
    private static final int ROW = 0;

    private static final int ALL_EDGES = Integer.MIN_VALUE;

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Run(int[] vertices, int from, int to) {}

    /** For one kind of read, the positions that have been fetched. */
    private static final class Progress {
        final BitSet fetched = new BitSet();
        int batch = FIRST_BATCH;
    }

    private final Snapshot remote;
    private final GraphCache cache;
    private final Keys keys;

    /** Not looked into until a read misses the cache, so that a warm traversal pays for each list and not each edge. */
    private final List<Run> runs = new ArrayList<>();

    private final IntArrayList reached = new IntArrayList(0);
    private final IntIntHashMap positions = new IntIntHashMap(0);
    private final Map<Integer, Progress> progress = new HashMap<>();

    public Lookahead(Snapshot remote, GraphCache cache) {
        this.remote = remote;
        this.cache = cache;
        this.keys = cache.catalog.keys();
    }

    /** The array must not change at these positions. */
    public synchronized void reached(int[] vertices, int from, int to) {
        if (runs.size() == MAX_RUNS) {
            if (!progress.isEmpty()) {
                takeInRuns();
            }
            runs.clear();
        }
        if (from < to) {
            runs.add(new Run(vertices, from, to));
        }
    }

    private void takeInRuns() {
        if (reached.size() >= MAX_VERTICES) {
            reached.clear();
            positions.clear();
            progress.values().forEach(each -> each.fetched.clear());
        }
        for (Run run : runs) {
            for (int at = run.from(); at < run.to() && reached.size() < MAX_VERTICES; at++) {
                if (positions.putIfAbsent(run.vertices()[at], reached.size())) {
                    reached.add(run.vertices()[at]);
                }
            }
        }
        runs.clear();
    }

    /** Holds the lock while it fetches, since the other threads of a hop would only miss the same pages. */
    private synchronized void beforeReading(byte[] key) {
        int type = key.length < Keys.VERTEX_PREFIX_LENGTH ? 0 : Keys.type(key);
        if (type != Keys.TAG && type != Keys.EDGE) {
            return;
        }
        int kind = type == Keys.TAG ? ROW : key.length > Keys.VERTEX_PREFIX_LENGTH ? Keys.labelId(key) : ALL_EDGES;
        takeInRuns();
        Progress done = progress.computeIfAbsent(kind, any -> new Progress());
        int at = positions.getOrDefault(Keys.vertex(key), -1);
        if (at < 0 || done.fetched.get(at)) {
            return;
        }
        // If the bare list is at hand, this read must be for the edges' rows.
        boolean withRows = isCached(Keys.vertex(key), kind, false);
        List<KeyRange> ranges = new ArrayList<>();
        int end = (int) Math.min(reached.size(), at + 16L * done.batch);
        for (; at < end && ranges.size() < done.batch; at = done.fetched.nextClearBit(at)) {
            done.fetched.set(at);
            if (!isCached(reached.get(at), kind, withRows)) {
                ranges.add(KeyRange.withPrefix(prefix(reached.get(at), kind)));
            }
        }
        done.batch = Math.min(LARGEST_BATCH, done.batch * 4);
        remote.prefetch(ranges);
    }

    private byte[] prefix(int vertex, int kind) {
        return kind == ROW || kind == ALL_EDGES
                ? keys.vertexPrefix(kind == ROW ? Keys.TAG : Keys.EDGE, vertex)
                : keys.edgePrefix(vertex, kind);
    }

    private boolean isCached(int vertex, int kind, boolean withRows) {
        return switch (kind) {
            case ROW -> holds(cache.vertices, vertex);
            case ALL_EDGES -> holds(cache.edgeTypes, vertex);
            default -> holds(cache.adjacency(kind, withRows), vertex);
        };
    }

    private boolean holds(Table<?> table, int vertex) {
        Block<?> block = table.block(vertex >>> Ordinals.EXTENT_BITS);
        return block != null && block.at(vertex & Block.SLOT_MASK, number()) != null;
    }

    @Override
    public long number() {
        return remote.number();
    }

    @Override
    public byte @Nullable [] get(byte[] key) {
        beforeReading(key);
        return remote.get(key);
    }

    @Override
    public List<byte @Nullable []> getAll(List<byte[]> wanted) {
        return remote.getAll(wanted);
    }

    @Override
    public boolean scan(KeyRange range, Visitor visitor) {
        beforeReading(range.from());
        return remote.scan(range, visitor);
    }

    @Override
    public boolean scanBackward(KeyRange range, Visitor visitor) {
        return remote.scanBackward(range, visitor);
    }

    @Override
    public void prefetch(List<KeyRange> ranges) {
        remote.prefetch(ranges);
    }

    @Override
    public void close() {
        remote.close();
    }
}
