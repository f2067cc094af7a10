package io.cairngraph.engine.cache;

import io.cairngraph.codec.Keys;
import io.cairngraph.engine.record.Occurrences;
import io.cairngraph.store.Snapshot;
import io.cairngraph.store.Writes;

/** Caches the values that vertices have outside their rows, one vertex at a time and only once they are asked for. */
final class OccurrenceTable extends Table<Occurrences> {
    OccurrenceTable(GraphCache cache) {
        super(cache);
    }

    Occurrences of(Snapshot snapshot, int vertex) {
        Block<Occurrences> block = blockOf(vertex);
        Occurrences occurrences = block == null ? null : block.at(vertex & Block.SLOT_MASK, snapshot.number());
        if (occurrences == null) {
            occurrences = Occurrences.read(snapshot, keys, vertex);
            cache.install(this, vertex, occurrences, snapshot.number());
        }
        return occurrences;
    }

    @Override
    int keyType() {
        return Keys.OCCURRENCE;
    }

    @Override
    Occurrences patch(Occurrences before, int vertex, Writes writes) {
        return before.patch(writes, keys.vertexPrefix(Keys.OCCURRENCE, vertex));
    }

    @Override
    long weigh(Occurrences occurrences) {
        return occurrences.weight();
    }

    /** Versions share all but a path of their trees. */
    @Override
    long weighOld(Occurrences before, Occurrences after) {
        return 1024 + Math.max(0, before.weight() - after.weight());
    }
}
