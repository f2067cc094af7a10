package io.cairngraph.engine.bulk;

import com.carrotsearch.hppc.IntHashSet;
import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.catalog.Indexes;
import io.cairngraph.codec.Counters;
import io.cairngraph.codec.Keys;
import io.cairngraph.engine.commit.ExpiredKeys;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.store.KeyRange;
import io.cairngraph.store.Snapshot;
import java.util.List;

/** Holds a load to the unique indexes: knows which values it has taken, and which its updates have set free. */
final class UniqueEntries {
    private static final long RELEASED = 0;
    private static final long TAKEN = 1;

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Entry(IndexDefinition index, byte[] key) {
        byte[] prefix(int partition) {
            return Claims.valuesPrefix(partition, index, key);
        }
    }

    private final Transaction existing;
    private final Catalog catalog;
    private final Snapshot start;
    private final Claims claims;
    private final KeyTable states;
    private final IntHashSet emptyAtStart = new IntHashSet();

    UniqueEntries(Transaction existing, Indexes indexes, Snapshot start, Scratch scratch, Claims claims) {
        this.existing = existing;
        this.catalog = existing.catalog();
        this.start = start;
        this.claims = claims;
        this.states = new KeyTable(scratch);
        for (IndexDefinition index : indexes.all()) {
            if (Counters.decode(start.get(Keys.counter(Counters.entries(index.id())))) == 0) {
                emptyAtStart.add(index.id());
            }
        }
    }

    /** Makes one element's changes, or throws {@link RejectedException} and makes none. */
    void change(List<Entry> released, List<Entry> taken) {
        taken.forEach(this::checkFree);
        released.forEach(entry -> states.put(entry.prefix(0), RELEASED));
        for (Entry entry : taken) {
            byte[] name = entry.prefix(0);
            states.put(name, TAKEN);
            for (int partition = 1; partition <= catalog.keys().partitions(); partition++) {
                claims.untaken(entry.prefix(partition), name);
            }
        }
    }

    private void checkFree(Entry wanted) {
        long state = states.get(wanted.prefix(0));
        if (state == TAKEN || (state != RELEASED && isStored(wanted))) {
            IndexDefinition index = wanted.index();
            List<String> keys = catalog.keyNames(index);
            String rule = index.isInternal() ? "its declared multiplicity" : "the unique index " + index.name();
            throw new RejectedException(
                    keys.get(0),
                    "another " + index.label() + (state == TAKEN ? " in this load" : " in the graph") + " has the same "
                            + String.join(" and ", keys) + ", which " + rule + " forbids");
        }
    }

    private boolean isStored(Entry wanted) {
        if (emptyAtStart.contains(wanted.index().id())) {
            return false;
        }
        for (int partition = 1; partition <= catalog.keys().partitions(); partition++) {
            if (!start.scan(
                    KeyRange.withPrefix(wanted.prefix(partition)),
                    holder -> givesWay(wanted.index(), holder.copyKey()))) {
                return true;
            }
        }
        return false;
    }

    private boolean givesWay(IndexDefinition index, byte[] entry) {
        boolean expired = existing.isFiltered(index.label()) && !ExpiredKeys.isAlive(existing, entry);
        if (expired) {
            claims.vacated(entry);
        }
        return expired;
    }
}
