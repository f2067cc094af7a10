package io.cairngraph.engine.tx;

import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.codec.Keys;
import io.cairngraph.engine.record.IndexEntries.Entry;
import io.cairngraph.engine.tx.WriteBuffer.Change;
import io.cairngraph.store.KeyRange;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;

/** One index over a transaction's own changes, so that many upserts in one transaction do not take quadratic time. */
final class PendingEntries {
    private final Keys keys;
    private final IndexDefinition index;
    private final NavigableSet<byte[]> entries = new TreeSet<>(IndexCursor.ACROSS_PARTITIONS);
    private final Map<Change, List<Entry>> entriesOf = new HashMap<>();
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
            List<Entry> now = change.entries(keys, index);
            entriesOf.getOrDefault(change, List.of()).forEach(entry -> entries.remove(entry.key()));
            now.forEach(entry -> entries.add(entry.key()));
            entriesOf.put(change, now);
        }
        return List.copyOf(entries.subSet(
                Keys.indexPrefix(0, index.id(), values.from()), Keys.indexPrefix(0, index.id(), values.to())));
    }
}
