package io.cairngraph.engine.cache;

import com.carrotsearch.hppc.IntArrayList;
import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.Keys;
import io.cairngraph.store.KeyRange;
import io.cairngraph.store.Snapshot;
import io.cairngraph.store.Writes;
import java.util.Arrays;

/** Caches under which signed types a vertex may have edges, so that a hop with no label need not try every one. */
public final class EdgeTypeTable extends Table<int[]> {
    public EdgeTypeTable(GraphCache cache) {
        super(cache);
    }

    /** Ascending, and not to be changed. It may name types whose last edge is gone. */
    public int[] types(Snapshot snapshot, int vertex) {
        Block<int[]> block = blockOf(vertex);
        int[] cached = block == null ? null : block.at(vertex & Block.SLOT_MASK, snapshot.number());
        if (cached != null) {
            return cached;
        }
        IntArrayList found = new IntArrayList();
        snapshot.scan(KeyRange.withPrefix(keys.vertexPrefix(Keys.EDGE, vertex)), entry -> {
            int type = Keys.labelId(entry.key());
            if (found.isEmpty() || found.get(found.size() - 1) != type) {
                found.add(type);
            } else {
                entry.skipTo(Bytes.after(keys.edgePrefix(vertex, type)));
            }
            return true;
        });
        int[] types = found.toArray();
        Arrays.sort(types);
        cache.install(this, vertex, types, snapshot.number());
        return types;
    }

    /** The same array if it has the type already. */
    public static int[] with(int[] types, int type) {
        if (Arrays.binarySearch(types, type) >= 0) {
            return types;
        }
        int[] more = Arrays.copyOf(types, types.length + 1);
        more[types.length] = type;
        Arrays.sort(more);
        return more;
    }

    @Override
    int keyType() {
        return Keys.EDGE;
    }

    @Override
    int[] patch(int[] before, int vertex, Writes writes) {
        byte[] prefix = keys.vertexPrefix(Keys.EDGE, vertex);
        int[] types = before;
        for (int at = writes.find(prefix); writes.startsWith(at, prefix); at++) {
            types = with(types, Keys.labelId(writes.key(at)));
        }
        return types;
    }

    @Override
    long weigh(int[] types) {
        return 16 + 4L * types.length;
    }
}
