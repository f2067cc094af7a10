package io.cairngraph.engine.bulk;

import com.carrotsearch.hppc.IntObjectHashMap;
import com.carrotsearch.hppc.LongArrayList;
import com.carrotsearch.hppc.LongLongHashMap;
import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.catalog.Indexes;
import io.cairngraph.catalog.Label;
import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.Counters;
import io.cairngraph.codec.EdgeKey;
import io.cairngraph.codec.Keys;
import io.cairngraph.codec.RowLayout;
import io.cairngraph.engine.Footprint;
import io.cairngraph.engine.VertexRecord;
import io.cairngraph.store.KeyRange;
import io.cairngraph.store.Snapshot;
import io.cairngraph.store.Writes;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Passes the footprint of one element after another to the sort: all of an element's, or none if it is refused. */
final class ElementWrites implements Footprint.Sink {
    private static final long RELEASED = 0;
    private static final long TAKEN = 1;
    private static final int MOST_MARKED_TYPES = 16;
    private static final int MOST_MARKED_SOURCES = 1 << 24;

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record UniqueEntry(IndexDefinition index, byte[] entry) {
        byte[] prefix(int partition) {
            return Claims.valuesPrefix(partition, index, entry);
        }
    }

    private final Catalog catalog;
    private final Indexes indexes;
    private final Snapshot start;
    private final ExternalSort sort;
    private final Claims claims;
    private final Footprint footprint;
    private final long writeTime = ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now());
    private final LongLongHashMap counters = new LongLongHashMap();
    private final KeyTable uniqueValues;
    private final LongLongHashMap entriesAtStart = new LongLongHashMap();
    /** By edge type, the sources whose marker is written. Beyond the limits it is merely written again. */
    private final IntObjectHashMap<BitSet> markedSources = new IntObjectHashMap<>();

    private final LongArrayList pendingCounts = new LongArrayList();
    private final List<UniqueEntry> pendingTaken = new ArrayList<>();
    private final List<UniqueEntry> pendingReleased = new ArrayList<>();
    private int firstWrite;
    private boolean sourceIsMarked;

    ElementWrites(Catalog catalog, Indexes indexes, Snapshot start, Scratch scratch, ExternalSort sort, Claims claims) {
        this.catalog = catalog;
        this.indexes = indexes;
        this.start = start;
        this.sort = sort;
        this.claims = claims;
        this.uniqueValues = new KeyTable(scratch);
        for (IndexDefinition index : indexes.all()) {
            entriesAtStart.put(index.id(), Counters.decode(start.get(Keys.counter(Counters.entries(index.id())))));
        }
        this.footprint = new Footprint(catalog, indexes, this);
    }

    LongLongHashMap counters() {
        return counters;
    }

    void vertex(@Nullable VertexRecord before, VertexRecord after) {
        RowLayout.setWriteTime(after.row(), writeTime);
        begin();
        try {
            footprint.vertex(before, after);
            checkUniqueValues();
        } catch (RuntimeException e) {
            sort.buffer().truncate(firstWrite);
            throw e;
        }
        keep();
    }

    void edge(Label label, EdgeKey edge, byte @Nullable [] before, byte[] after) {
        RowLayout.setWriteTime(after, writeTime);
        BitSet marked = markedSources(edge.type());
        sourceIsMarked = marked != null && edge.source() < MOST_MARKED_SOURCES && marked.get(edge.source());
        begin();
        try {
            footprint.edge(label, edge, before, after);
            checkUniqueValues();
        } catch (RuntimeException e) {
            sort.buffer().truncate(firstWrite);
            throw e;
        }
        if (marked != null && edge.source() < MOST_MARKED_SOURCES) {
            marked.set(edge.source());
        }
        keep();
    }

    private @Nullable BitSet markedSources(int type) {
        BitSet marked = markedSources.get(type);
        if (marked == null && markedSources.size() < MOST_MARKED_TYPES) {
            marked = new BitSet();
            markedSources.put(type, marked);
        }
        return marked;
    }

    private void begin() {
        firstWrite = sort.buffer().size();
        pendingCounts.elementsCount = 0;
        pendingTaken.clear();
        pendingReleased.clear();
    }

    @Override
    public void write(Writes.Kind kind, byte[] key, byte[] value) {
        int type = Keys.type(key);
        if (type == Keys.EDGE_SOURCE && sourceIsMarked) {
            return;
        }
        boolean deleted = kind == Writes.Kind.DELETE;
        sort.buffer().add(key, value, deleted);
        if (type == Keys.VERTEX_ID || type == Keys.EDGE_ID) {
            claims.unchanged(key);
        } else if (type == Keys.INDEX && deleted) {
            indexes.withId(Bytes.intLittle(key, Keys.ITEM_LENGTH))
                    .filter(IndexDefinition::unique)
                    .ifPresent(index -> pendingReleased.add(new UniqueEntry(index, key)));
        }
    }

    @Override
    public void count(long counter, long delta) {
        pendingCounts.add(counter, delta);
    }

    @Override
    public void mustBeUnique(IndexDefinition index, byte[] entry) {
        pendingTaken.add(new UniqueEntry(index, entry));
    }

    private void checkUniqueValues() {
        for (int i = 0; i < pendingTaken.size(); i++) {
            UniqueEntry wanted = pendingTaken.get(i);
            long state = uniqueValues.get(wanted.prefix(0));
            if (state == TAKEN || (state != RELEASED && isStored(wanted))) {
                IndexDefinition index = wanted.index();
                List<String> keys = catalog.keyNames(index);
                throw new RejectedException(
                        keys.get(0),
                        "another " + index.label() + (state == TAKEN ? " in this load" : " in the graph")
                                + " has the same " + String.join(" and ", keys) + ", which the unique index "
                                + index.name() + " forbids");
            }
        }
    }

    private boolean isStored(UniqueEntry wanted) {
        if (entriesAtStart.get(wanted.index().id()) == 0) {
            return false;
        }
        for (int partition = 1; partition <= catalog.keys().partitions(); partition++) {
            if (!start.scan(KeyRange.withPrefix(wanted.prefix(partition)), holder -> false)) {
                return true;
            }
        }
        return false;
    }

    private void keep() {
        for (int i = 0; i < pendingCounts.size(); i += 2) {
            counters.addTo(pendingCounts.buffer[i], pendingCounts.buffer[i + 1]);
        }
        for (int i = 0; i < pendingReleased.size(); i++) {
            uniqueValues.put(pendingReleased.get(i).prefix(0), RELEASED);
        }
        for (int i = 0; i < pendingTaken.size(); i++) {
            UniqueEntry taken = pendingTaken.get(i);
            byte[] name = taken.prefix(0);
            uniqueValues.put(name, TAKEN);
            for (int partition = 1; partition <= catalog.keys().partitions(); partition++) {
                claims.unchanged(taken.prefix(partition), name);
            }
        }
        sort.spillIfFull();
    }
}
