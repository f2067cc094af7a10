package io.cairngraph.engine.tx;

import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.codec.Keys;
import io.cairngraph.engine.record.IndexEntries;
import io.cairngraph.engine.record.IndexEntries.Entry;
import io.cairngraph.engine.record.VertexRecord;
import io.cairngraph.engine.tx.WriteBuffer.Change;
import io.cairngraph.store.KeyRange;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** One index over a transaction's own changes, so that many upserts in one transaction do not take quadratic time. */
final class PendingEntries {
    private final Keys keys;
    private final IndexDefinition index;
    private final NavigableSet<byte[]> entries = new TreeSet<>(IndexCursor.ACROSS_PARTITIONS);
    private final Map<Change, List<Entry>> entriesOfEdges = new HashMap<>();
    private final Map<Change, @Nullable VertexRecord> listedVersions = new HashMap<>();
    /** Linked, since walking a plain set costs as much as the most that it ever held. */
    private final Set<Change> stale = new LinkedHashSet<>();

    PendingEntries(Keys keys, IndexDefinition index, List<Change> changes) {
        this.keys = keys;
        this.index = index;
        changes.forEach(this::noteChanged);
    }

    void noteChanged(Change change) {
        if (change.label.equals(index.label())) {
            stale.add(change);
        }
    }

    List<byte[]> within(KeyRange values) {
        for (Iterator<Change> changes = stale.iterator(); changes.hasNext(); changes.remove()) {
            Change change = changes.next();
            IndexEntries.Difference difference = catchUp(change);
            difference.before().forEach(entry -> entries.remove(entry.key()));
            difference.after().forEach(entry -> entries.add(entry.key()));
        }
        return List.copyOf(entries.subSet(
                Keys.indexPrefix(0, index.id(), values.from()), Keys.indexPrefix(0, index.id(), values.to())));
    }

    private IndexEntries.Difference catchUp(Change change) {
        if (change instanceof WriteBuffer.VertexChange vertex) {
            VertexRecord now = vertex.after;
            return IndexEntries.between(keys, index, listedVersions.put(change, now), now);
        }
        WriteBuffer.EdgeChange edge = (WriteBuffer.EdgeChange) change;
        List<Entry> now = IndexEntries.of(keys, index, edge.key, edge.after);
        return new IndexEntries.Difference(Objects.requireNonNullElse(entriesOfEdges.put(change, now), List.of()), now);
    }
}
